package explore

import (
	"strconv"
	"strings"

	"overlook/model/display"
	"overlook/ui/canvas"
	"overlook/ui/screen"
	"overlook/ui/widget"
)

var shapeFigures = [display.ShapeCount]canvas.Figure{
	display.Bar: canvas.BarFigure, display.Circle: canvas.DiscFigure,
	display.Diamond: canvas.DiamondFigure, display.Cross: canvas.CrossFigure,
}

// minLabeledItemHeight is the height, in rows, from which an item's square has room for labels.
const minLabeledItemHeight = 1.9

// drawItems draws the distractors first, because small items share characters, which have one color each.
func drawItems(field canvas.Canvas, d display.Display) {
	for _, isDistractor := range []bool{true, false} {
		for i := range d.Items {
			if item := &d.Items[i]; (item.Role == display.Distractor) == isDistractor {
				field.DrawShape(canvas.Shape{
					Figure: shapeFigures[item.Shape], Center: locateItem(d, i), Size: measureItem(d),
					Angle: item.Angle, Color: selectItemColor(field.Theme, item.Color),
				})
			}
		}
	}
}

// drawItemLabels writes the number of the item's first fixation unless that is zero, its role, and its color's letter.
func drawItemLabels(field canvas.Canvas, d display.Display, index, rank int, letter string, style canvas.Style) {
	const minFullLabelWidth = 6
	item := &d.Items[index]
	c := cropCell(field, d, item.Cell)
	label := screen.RoleMarks[item.Role]
	letterStyle := canvas.Style{Fg: selectItemColor(c.Theme, item.Color)}
	if countItemRows(field, d) < minLabeledItemHeight { // any label inside the square would hide the item
		printBesideCell(field, d, item.Cell, style, label)
		if c.Depth == canvas.NoColor {
			c.Print(c.W-1, c.H-1, letterStyle, letter)
		}
		return
	}
	if rank > 0 && (c.W >= minFullLabelWidth || label == "") {
		label = strconv.Itoa(rank) + label
	}
	labelX, letterX := screen.LocateItemLabels(item.Appearance, label, c.W)
	c.Print(letterX, c.H-1, letterStyle, letter)
	c.Print(labelX, 0, style, label)
}

// printBesideCell writes a label of one character left of cell or, at the field's edge, right of it, where a
// pointer is mirrored.
func printBesideCell(field canvas.Canvas, d display.Display, cell display.Cell, style canvas.Style, label string) {
	bounds := findCellBounds(field, d, cell)
	x := bounds.Min.X - 1
	if x < 0 {
		x = bounds.Max.X
		label = strings.Replace(label, "▸", "◂", 1)
	}
	field.Print(x, bounds.Min.Y, style, label)
}

// makeItemsClickable opens the inspector on a click on an item of field. In the editor the mouse selects and drags.
func (s *Screen) makeItemsClickable(regions *widget.Regions, field canvas.Canvas) {
	if s.editor.isOpen {
		s.makeItemsDraggable(regions, field)
		return
	}
	d := s.search.State.Display
	for i := range d.Items {
		regions.OnClick(cropCell(field, d, d.Items[i].Cell), func() { s.inspectItem(i) })
	}
}
