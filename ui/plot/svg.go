package plot

import (
	"bytes"
	"image/color"
	"slices"

	gonumplot "gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"overlook/ui/canvas"
)

// Figure is a grid of plots.
type Figure struct {
	Name        string // of its file, without the extension
	Caption     string
	ColumnCount int
	Plots       []Plot
	Legend      []Layer // for all plots together; only the marks, styles and labels count
	IsCompact   bool    // gives many simple plots less height
	Footnote    string  // in small print, in a corner
}

var svgTheme = canvas.NewTheme(false, canvas.TrueColor, true)

// sheetPadding is the margin of a figure, and the gap between its plots.
const sheetPadding = 3 * vg.Millimeter

// figureLayout holds the measures of a figure.
type figureLayout struct {
	size            vg.Point
	tiles           draw.Tiles
	legendPositions []vg.Point
}

func (f Figure) layOut() figureLayout {
	const namedRowHeight = 10 * vg.Inch / 72
	columnCount := min(f.ColumnCount, len(f.Plots))
	rowCount := (len(f.Plots) + columnCount - 1) / columnCount
	width, height := 7.2*vg.Inch/vg.Length(max(2, columnCount)), 2.5*vg.Inch
	if columnCount == 1 {
		width, height = 5.4*vg.Inch, 3.6*vg.Inch
	}
	if f.IsCompact {
		height = 1.7 * vg.Inch
	}
	for _, p := range f.Plots {
		height = max(height, vg.Inch+namedRowHeight*vg.Length(len(p.Y.Names)))
	}
	legendPositions, legendHeight := layOutLegend(f.Legend, width*vg.Length(columnCount)-2*sheetPadding)
	if f.Legend != nil {
		legendHeight += titleGap
	}
	return figureLayout{
		size: vg.Point{X: width * vg.Length(columnCount), Y: height*vg.Length(rowCount) + legendHeight + sheetPadding},
		tiles: draw.Tiles{
			Rows: rowCount, Cols: columnCount, PadX: 2 * sheetPadding, PadY: sheetPadding,
			PadTop: sheetPadding + legendHeight, PadBottom: 2 * sheetPadding,
			PadLeft: sheetPadding, PadRight: sheetPadding,
		},
		legendPositions: legendPositions,
	}
}

func (f Figure) drawSheet(sheet draw.Canvas, layout figureLayout) {
	sheet.SetColor(color.White)
	sheet.Fill(sheet.Path())
	drawLegend(sheet, f.Legend, layout.legendPositions, vg.Point{X: sheetPadding, Y: sheet.Max.Y - sheetPadding})
	for i, p := range f.Plots {
		p.drawVector(layout.tiles.At(sheet, i%layout.tiles.Cols, i/layout.tiles.Cols))
	}
	drawFootnote(sheet, f.Footnote)
}

func drawFootnote(sheet draw.Canvas, footnote string) {
	const fontSize, bottomMargin = 7, 3
	style := gonumplot.New().Legend.TextStyle
	style.Font = newFont(fontSize)
	style.XAlign = draw.XRight
	sheet.FillText(style, vg.Point{X: sheet.Max.X - sheetPadding, Y: sheet.Min.Y + bottomMargin}, footnote)
}

// RenderSVG draws the figure for print, without its caption.
func (f Figure) RenderSVG() []byte {
	layout := f.layOut()
	return renderSVG(layout.size, func(sheet draw.Canvas) { f.drawSheet(sheet, layout) })
}

func renderSVG(size vg.Point, drawAll func(draw.Canvas)) []byte {
	// Arial has the same widths, for readers who lack Liberation.
	const family = "font-family:Liberation Sans;"
	const familyWithFallbacks = "font-family:Liberation Sans,Arial,Helvetica,sans-serif;"
	page := vgsvg.New(size.X, size.Y)
	drawAll(draw.New(page))
	var buffer bytes.Buffer
	_, _ = page.WriteTo(&buffer) // a buffer does not fail
	return bytes.ReplaceAll(buffer.Bytes(), []byte(family), []byte(familyWithFallbacks))
}

func newFont(points vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: points}
}

// Normalize implements gonumplot.Normalizer.
func (a Axis) Normalize(_, _, x float64) float64 { return a.Position(x) }

func (a Axis) configure(axis *gonumplot.Axis, length vg.Length) {
	const padding, tickLength, labelFontSize, tickFontSize, minTickSpacing = 3, 3, 9, 8, 28 // in points
	const minTickLimit, maxTickLimit = 3, 7
	axis.Min = a.Min
	axis.Max = a.Max
	axis.Scale = a
	axis.Padding = padding
	axis.Label.Text = a.Label
	axis.Label.TextStyle.Font = newFont(labelFontSize)
	axis.Tick.Label.Font = newFont(tickFontSize)
	axis.Tick.Length = tickLength
	maxTickCount := min(maxTickLimit, max(minTickLimit, int(length/minTickSpacing)))
	var ticks gonumplot.ConstantTicks
	for _, tick := range a.Ticks(maxTickCount) {
		ticks = append(ticks, gonumplot.Tick{Value: min(max(tick.Value, a.Min), a.Max), Label: tick.Label})
	}
	axis.Tick.Marker = ticks
}

// Sizes in points.
const (
	titleFontSize   = 10
	legendFontSize  = 8
	titleHeight     = 14
	titleGap        = 4
	legendRowHeight = 10
	legendKeyWidth  = 8
	legendTextStart = 11
	legendPadding   = 20
)

// newTextStyle returns a style that is aligned left, and centered vertically.
func newTextStyle(points vg.Length) draw.TextStyle {
	style := gonumplot.New().Legend.TextStyle
	style.Font = newFont(points)
	style.YAlign = draw.YCenter
	return style
}

func newLegendStyle() draw.TextStyle { return newTextStyle(legendFontSize) }

// layOutLegend flows the entries into rows, and returns their positions from the top left corner.
func layOutLegend(entries []Layer, width vg.Length) (positions []vg.Point, height vg.Length) {
	style := newLegendStyle()
	position := vg.Point{Y: -legendRowHeight / 2}
	for _, entry := range entries {
		entryWidth := style.Width(entry.Label) + legendPadding
		if position.X > 0 && position.X+entryWidth > width {
			position = vg.Point{Y: position.Y - legendRowHeight}
		}
		positions = append(positions, position)
		position.X += entryWidth
		height = legendRowHeight/2 - position.Y
	}
	return positions, height
}

func drawLegend(c draw.Canvas, entries []Layer, positions []vg.Point, topLeft vg.Point) {
	style := newLegendStyle()
	for i, entry := range entries {
		position := topLeft.Add(positions[i])
		if entry.Mark == Line || entry.Mark == Chain || entry.Mark == Area {
			line := newLineStyle(entry.Style, lineWidth, entry.IsDashed)
			c.StrokeLine2(line, position.X, position.Y, position.X+legendKeyWidth, position.Y)
		} else {
			c.DrawGlyphNoClip(newGlyphStyle(entry.Style, markerRadius), position.Add(vg.Point{X: legendKeyWidth / 2}))
		}
		c.FillText(style, position.Add(vg.Point{X: legendTextStart}), entry.Label)
	}
}

func (p Plot) drawVector(c draw.Canvas) {
	out := gonumplot.New()
	title := out.Title.TextStyle
	title.Font = newFont(titleFontSize)
	title.XAlign = draw.XLeft
	c.FillText(title, vg.Point{X: c.Min.X, Y: c.Max.Y}, p.Title)
	c.Max.Y -= titleHeight
	// The legend stands above the axes, where it can hide no data. It may take half of the height.
	legend := slices.DeleteFunc(slices.Clone(p.Layers), func(l Layer) bool { return !l.isInLegend() })
	positions, legendHeight := layOutLegend(legend, c.Size().X)
	if legendHeight < c.Size().Y/2 {
		drawLegend(c, legend, positions, vg.Point{X: c.Min.X, Y: c.Max.Y})
		c.Max.Y -= legendHeight
	}
	c.Max.Y -= titleGap
	out.BackgroundColor = nil
	out.Add(fieldPlotter{p})
	p.X.configure(&out.X, c.Size().X)
	p.Y.configure(&out.Y, c.Size().Y)
	out.Draw(c)
}
