package explore

import (
	"fmt"

	"overlook/model/display"
	"overlook/ui/canvas"
	"overlook/ui/widget"
	"overlook/ui/workspace"
)

// minEditorWidth is the width of the editor's pane that fits its longest row, in cells.
const minEditorWidth = 42

// editorControl is a key of the editor, as its pane shows it.
type editorControl struct {
	binding widget.Binding
	name    string
	value   string // empty for an action, which shares a row with others
}

func (s *Screen) listEditorControls() []editorControl {
	const notApplicable = "–"
	item, hasItem := s.findCursorItem()
	color := notApplicable
	angle := notApplicable
	shape := notApplicable
	if hasItem {
		color = item.Color.String()
		shape = item.Shape.String()
	}
	if hasItem && item.Shape == display.Bar {
		angle = fmt.Sprintf("%g°", item.Angle)
	}
	return []editorControl{
		{editorKeys.scope.BindDirection(s.changeScope), "changes", s.describeScope()},
		{editorKeys.color.BindDirection(s.bindAppearanceStep(newColorStep(editorColors))), "color", color},
		{editorKeys.shape.BindDirection(s.bindAppearanceStep(stepShape)), "shape", shape},
		{editorKeys.angle.BindDirection(s.bindAppearanceStep(stepAngle)), "angle", angle},
		{editorKeys.layout.Bind(s.pickLayout), "layout", describeLayout(s.search.Display.Layout)},
		{binding: editorKeys.add.Bind(s.addItem), name: "add"},
		{binding: editorKeys.remove.Bind(s.deleteItem), name: "delete"},
		{binding: editorKeys.target.Bind(func() { s.toggleRole(display.Target) }), name: "target"},
		{binding: editorKeys.singleton.Bind(func() { s.toggleRole(display.Singleton) }), name: "singleton"},
	}
}

func (s *Screen) describeScope() string {
	if s.editor.scope == workspace.DisplayScope {
		return "this display only"
	}
	if s.editor.scope == workspace.ItemScope {
		return "scene: this item"
	}
	item, hasItem := s.findCursorItem()
	if count := len(workspace.ListKindIndices(s.search.Display, item)); hasItem && count > 1 {
		return fmt.Sprintf("scene: all %d like it", count)
	}
	if hasItem && item.Role != display.Distractor {
		return "scene: its " + item.Role.String()
	}
	return "scene: all like it"
}

func describeLayout(layout display.Layout) string {
	if layout.IsRing {
		return fmt.Sprintf("ring of %d", layout.CellCount())
	}
	return fmt.Sprintf("%d × %d grid", layout.RowCount, layout.ColumnCount)
}

func (s *Screen) drawEditor(f widget.Frame) {
	cursor := s.findCursor()
	subject := "empty cell"
	if item, hasItem := s.findCursorItem(); hasItem {
		subject = item.Role.String()
	}
	f.DrawBorder(fmt.Sprintf("Edit the %s at %s", subject, formatCell(s.search.Display.Layout, cursor)))
	if s.search.IsBusy() {
		f.DrawCaption("simulating…")
	}
	c := f.Inset(1)
	x, y := 0, 0
	for _, control := range s.listEditorControls() {
		if control.value == "" {
			x = drawEditorAction(f.Regions, c.Row(y), x, control)
			continue
		}
		drawEditorValue(f.Regions, c.Row(y), control)
		y++
	}
	x = c.Print(0, y+1, c.BoldStyle(), "shift+arrows")
	c.Print(x+1, y+1, c.DimStyle(), "or a drag: move the item")
	y += 2
	if c.H-y > 2 {
		y++
	}
	s.drawEditorNote(c, y)
}

// drawEditorNote says why an edit was rejected or, otherwise, what the scope means for the curves.
func (s *Screen) drawEditorNote(c canvas.Canvas, y int) {
	switch {
	case s.editor.errorMessage != "":
		c.PrintParagraph(y, canvas.Style{Fg: c.Warning, Bold: true}, s.editor.errorMessage)
	case s.editor.scope == workspace.DisplayScope:
		c.PrintParagraph(y, c.DimStyle(), "The curves and the posterior stay. They belong to the scene.")
	default:
		c.PrintParagraph(y, c.DimStyle(), "The curves and the posterior follow. Tab goes to their sliders.")
	}
}

// drawEditorValue draws a control between two arrows, each of which runs one group of its keys.
func drawEditorValue(regions *widget.Regions, row canvas.Canvas, control editorControl) {
	const nameX, arrowX = 4, 12
	binding := control.binding
	row.Print(0, 0, row.BoldStyle(), binding.Label)
	row.Print(nameX, 0, row.DimStyle(), control.name)
	x := row.Print(arrowX, 0, row.AccentStyle(), "◂ ")
	x = row.Print(x, 0, row.TextStyle(), control.value)
	row.Print(x, 0, row.AccentStyle(), " ▸")
	regions.OnClick(row, func() { binding.Run(len(binding.Groups) - 1) })
	regions.OnClick(row.SubCanvas(arrowX-1, 0, 3, 1), func() { binding.Run(0) })
}

// drawEditorAction draws a control at start, and returns the x of the next one.
func drawEditorAction(regions *widget.Regions, row canvas.Canvas, start int, control editorControl) int {
	x := row.Print(start, 0, row.BoldStyle(), control.binding.Label)
	x = row.Print(x+1, 0, row.DimStyle(), control.name)
	regions.OnClick(row.SubCanvas(start, 0, x-start, 1), func() { control.binding.Run(0) })
	return x + 2
}

// formatCell returns a 1-based row and column, or a ring's position.
func formatCell(layout display.Layout, cell display.Cell) string {
	if layout.IsRing {
		return fmt.Sprintf("#%d", cell.Column+1)
	}
	return fmt.Sprintf("r%d c%d", cell.Row+1, cell.Column+1)
}
