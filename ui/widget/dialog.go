package widget

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"overlook/ui/canvas"
)

// Dialog is a modal box over the screen, with text to read or choices to pick from.
type Dialog struct {
	Title, Text string
	Choices     []string
	OnChoose    func(index int)
	// OnKey, if not nil, gets each key first, with the cursor, and reports whether it handled the key.
	OnKey func(key string, cursor int) bool
	// OnCancel, if not nil, is called when the dialog is dismissed by esc or by a click outside it.
	OnCancel func()
	Hint     string // replaces the default list of keys in the border
	// Cursor is the index of the highlighted choice or, without choices, of the first visible line.
	Cursor   int
	isClosed bool
}

// IsOpen reports whether d is not nil and has not been closed.
func (d *Dialog) IsOpen() bool { return d != nil && !d.isClosed }

// AddAction appends a choice that calls action instead of OnChoose.
func (d *Dialog) AddAction(label string, action func()) {
	actionIndex := len(d.Choices)
	chooseOther := d.OnChoose
	d.Choices = append(d.Choices, label)
	d.OnChoose = func(index int) {
		if index == actionIndex {
			action()
		} else {
			chooseOther(index)
		}
	}
}

// BorderSize is the number of cells that a box's border and margin add to its content.
var BorderSize = image.Pt(4, 2)

// layOut returns the dialog's size within a window, and its wrapped text.
func (d *Dialog) layOut(window image.Point) (size image.Point, lines []string) {
	const minWidth, maxWidth, markerWidth = 36, 78, 2
	width := max(minWidth, canvas.Width(d.Hint)+BorderSize.X, canvas.Width(d.Title)+BorderSize.X)
	for _, line := range slices.Concat(strings.Split(d.Text, "\n"), d.Choices) {
		width = max(width, canvas.Width(line)+BorderSize.X+markerWidth)
	}
	width = min(width, maxWidth, window.X)
	if d.Text != "" {
		lines = canvas.Wrap(d.Text, width-BorderSize.X)
	}
	return image.Pt(width, min(window.Y, len(lines)+len(d.Choices)+BorderSize.Y)), lines
}

// clampCursor returns the valid cursor that is nearest to cursor.
func (d *Dialog) clampCursor(cursor int, window image.Point) int {
	if d.Choices != nil {
		return Clamp(cursor, 0, len(d.Choices)-1)
	}
	size, lines := d.layOut(window)
	return Clamp(cursor, 0, len(lines)-max(1, size.Y-BorderSize.Y))
}

// HandleKey takes a key, as Bubble Tea names it, and the size of the window.
func (d *Dialog) HandleKey(key string, window image.Point) {
	cursor := d.clampCursor(d.Cursor, window)
	if d.OnKey != nil && d.OnKey(key, cursor) {
		return
	}
	pageSize := max(1, window.Y-2*BorderSize.Y)
	switch key {
	case "pgup":
		d.Cursor = d.clampCursor(cursor-pageSize, window)
	case "pgdown":
		d.Cursor = d.clampCursor(cursor+pageSize, window)
	case "up", "k", "shift+tab":
		d.Cursor = d.clampCursor(cursor-1, window)
	case "down", "j", "tab":
		d.Cursor = d.clampCursor(cursor+1, window)
	case "enter", "space":
		d.choose(cursor)
	case "esc", "q", "?":
		d.cancel()
	}
}

// Close closes the dialog without calling OnCancel.
func (d *Dialog) Close() { d.isClosed = true }

func (d *Dialog) cancel() {
	d.Close()
	if d.OnCancel != nil {
		d.OnCancel()
	}
}

func (d *Dialog) choose(index int) {
	d.Close()
	if index < len(d.Choices) {
		d.OnChoose(index)
	}
}

// DrawBox draws an empty box over what c holds, and returns its inside.
func DrawBox(c canvas.Canvas, title, hint string) canvas.Canvas {
	c.Clear(c.Panel)
	c.DrawFrame(title, canvas.Style{Fg: c.Accent}, c.AccentStyle())
	Frame{Canvas: c}.DrawCaption(hint)
	return c.Inset(1)
}

// Draw draws the dialog in the middle of the window, and replaces all mouse regions with its own.
func (d *Dialog) Draw(window canvas.Canvas, regions *Regions) {
	const minVisibleChoiceCount = 3
	windowSize := image.Pt(window.W, window.H)
	size, lines := d.layOut(windowSize)
	cursor := d.clampCursor(d.Cursor, windowSize)
	rowCount := size.Y - BorderSize.Y
	hint := "esc closes"
	switch {
	case d.Choices != nil:
		hint = "↑↓ choose · enter picks · esc"
		lines = lines[:Clamp(rowCount-min(minVisibleChoiceCount, len(d.Choices)), 0, len(lines))]
	case len(lines) > rowCount:
		hint = "↑↓ more · esc closes"
		lines = lines[cursor:]
	}
	regions.Clear()
	regions.OnClick(window, d.cancel)
	box := window.SubCanvas((window.W-size.X)/2, (window.H-size.Y)/2, size.X, size.Y)
	c := DrawBox(box, d.Title, cmp.Or(d.Hint, hint))
	if len(d.Choices) > max(0, c.H-len(lines)) {
		box.PrintRight(box.W-1, 0, box.DimStyle(), fmt.Sprintf(" %d of %d ", cursor+1, len(d.Choices)))
	}
	regions.OnClick(c, func() {}) // a click inside the box does not close it
	for y, line := range lines {
		c.Print(0, y, c.TextStyle(), line)
	}
	firstChoice := max(0, cursor-(c.H-len(lines))+1)
	for i := firstChoice; i < len(d.Choices); i++ {
		row := c.Row(len(lines) + i - firstChoice)
		row.Print(2, 0, c.TextStyle(), d.Choices[i])
		if i == cursor {
			row.Print(0, 0, c.AccentStyle(), "▸ "+d.Choices[i])
		}
		regions.OnClick(row, func() { d.choose(i) })
	}
}
