package plot

import (
	"overlook/ui/canvas"
)

// MinRowsForLabels is the height from which labels get rows of their own.
const MinRowsForLabels = 8

// Draw draws the plot with its legend and axes, but not its title, and returns the field within
// the axes. Text is always drawn in cells.
func (p Plot) Draw(c canvas.Canvas) canvas.Canvas {
	const minRowsForLegend = 6
	top, bottom := 0, c.H-1
	if c.H >= MinRowsForLabels || c.H >= minRowsForLegend && !p.Y.HideTicks {
		top = p.drawHeading(c.SubCanvas(0, 0, c.W, max(1, c.H/3)))
	}
	hasLabelRow := c.H >= MinRowsForLabels && p.X.Label != ""
	if hasLabelRow {
		bottom--
	}
	ticks := p.Y.selectRowTicks(bottom - top)
	left := 0
	for _, tick := range ticks {
		left = max(left, min(canvas.Width(tick.Label), c.W/3)+1)
	}
	field := c.SubCanvas(left, top, c.W-left, bottom-top)
	for _, tick := range ticks {
		c.SubCanvas(0, top+p.findRow(field, tick.Value), left-1, 1).PrintRight(left-1, 0, c.DimStyle(), tick.Label)
	}
	p.DrawField(field)
	tickRow := c.SubCanvas(left, bottom, field.W, 1)
	labelWidth := canvas.Width(p.X.Label)
	if hasLabelRow {
		c.Print(max(0, min(left+(field.W-labelWidth)/2, c.W-labelWidth)), c.H-1, c.DimStyle(), p.X.Label)
	} else if labelWidth <= field.W/3 {
		tickRow.PrintRight(tickRow.W, 0, c.DimStyle(), p.X.Label)
	}
	p.X.DrawTicks(tickRow, c.DimStyle())
	return field
}

// selectRowTicks returns ticks for a vertical axis. Labels sit on whole rows, so where ticks are
// close it takes only those that are equally many rows apart.
func (a Axis) selectRowTicks(rowCount int) []Tick {
	const rowsPerTick, minUnevenGap = 3, 4
	if a.Names != nil {
		if len(a.Names) > rowCount {
			return nil
		}
		return a.Ticks(rowCount)
	}
	for maxCount := (rowCount + 2) / rowsPerTick; maxCount > 2; maxCount-- {
		ticks := a.Ticks(maxCount)
		minGap, maxGap := a.measureRowGaps(ticks, rowCount)
		if minGap == maxGap || minGap >= minUnevenGap {
			return ticks
		}
	}
	ticks := a.Ticks(2)
	if len(ticks) > 2 {
		return []Tick{ticks[0], ticks[len(ticks)-1]}
	}
	return ticks
}

// measureRowGaps returns the smallest and the largest number of rows between neighboring ticks.
func (a Axis) measureRowGaps(ticks []Tick, rowCount int) (minGap, maxGap int) {
	findRow := func(tick Tick) int { return findCellIndex(1-a.Position(tick.Value), rowCount) }
	minGap = rowCount
	for i := 1; i < len(ticks); i++ {
		gap := findRow(ticks[i-1]) - findRow(ticks[i])
		minGap, maxGap = min(minGap, gap), max(maxGap, gap)
	}
	return minGap, maxGap
}

// drawHeading draws the y label and the legend, and returns the number of rows that they took.
func (p Plot) drawHeading(c canvas.Canvas) (rowCount int) {
	const gap = 2
	x, y := 0, 0
	if p.Y.Label != "" && !p.Y.HideTicks {
		x = c.Print(0, 0, c.DimStyle(), p.Y.Label) + gap
	}
	for _, l := range p.Layers {
		if !l.isInLegend() {
			continue
		}
		entry := string(l.selectLegendGlyph(c.Theme)) + " " + l.Label
		if x > 0 && x+canvas.Width(entry) > c.W && y+1 < c.H {
			x, y = 0, y+1
		}
		x = c.Print(x, y, l.Style.NewTextStyle(c.Theme), entry) + gap
	}
	return y + min(x, 1)
}

func (l Layer) selectLegendGlyph(theme *canvas.Theme) rune {
	switch {
	case l.Mark == Shade:
		return '░'
	case l.Mark == Contour:
		return '┄'
	case l.Mark != Line && l.Mark != Chain:
		return l.Style.Marker()
	case l.isDashedIn(theme):
		return '┄'
	default:
		return '─'
	}
}

// isDashedIn also dashes named lines after the first where there is no color to tell them apart.
func (l Layer) isDashedIn(theme *canvas.Theme) bool {
	return l.IsDashed ||
		theme.Depth == canvas.NoColor && l.Mark != Chain && l.Label != "" && l.Style.selectShape() != disc
}

// DrawTicks labels a row with the densest ticks that neither touch each other nor leave a gap in
// their sequence. Ticks that would touch what the row already holds are left out.
func (a Axis) DrawTicks(row canvas.Canvas, style canvas.Style) {
	const cellsPerTick = 7
	findStart := func(tick Tick) int {
		width := canvas.Width(tick.Label)
		return max(0, min(a.Column(tick.Value, row.W)-width/2, row.W-width))
	}
	ticks := a.Ticks(max(2, row.W/cellsPerTick))
	areSeparate := func(stride int) bool {
		for i := stride; i < len(ticks); i += stride {
			if findStart(ticks[i]) <= findStart(ticks[i-stride])+canvas.Width(ticks[i-stride].Label) {
				return false
			}
		}
		return true
	}
	stride := 1
	for !areSeparate(stride) {
		stride++
	}
	for i := 0; i < len(ticks); i += stride {
		x := findStart(ticks[i])
		width := canvas.Width(ticks[i].Label)
		start := max(0, x-1)
		if width <= row.W && row.IsBlank(start, 0, min(x+width+1, row.W)-start) {
			row.Print(x, 0, style, ticks[i].Label)
		}
	}
}

func findCellIndex(position float64, cellCount int) int {
	return max(0, min(cellCount-1, int(position*float64(cellCount))))
}

// Column returns the index of the cell, among cellCount, in which a value falls.
func (a Axis) Column(value float64, cellCount int) int {
	return findCellIndex(a.Position(value), cellCount)
}
