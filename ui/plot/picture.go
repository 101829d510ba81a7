package plot

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"overlook/ui/canvas"
)

// Picture is a display, a photograph or a heatmap, with annotations. Its coordinates are pixels from the
// top left corner.
type Picture struct {
	Title string
	Size  image.Point
	// Raster, unless nil, is stretched over Size. Otherwise Background fills it.
	Raster     image.Image
	Background color.Color
	Polygons   []Polygon
	Labels     []Label
	Scanpath   []image.Point
	Box        image.Rectangle // is outlined, unless it is empty
}

// Polygon is a filled shape.
type Polygon struct {
	X, Y  []float64
	Color color.Color
}

// Label is black text above a point.
type Label struct {
	Position image.Point
	Text     string
}

// Sizes of a slide of pictures, in points.
const (
	maxPictureSide = 250
	colorBarWidth  = 9
	colorBarMargin = 44
	footnoteHeight = 18
)

// NewPictureSlide returns pictures of one size side by side, with the color bar of the last one.
func NewPictureSlide(name, caption, footnote string, pictures ...Picture) Slide {
	const minWidth, minHeight = 360, 60
	pixelSize := pictures[0].Size
	scale := maxPictureSide / vg.Length(max(pixelSize.X, pixelSize.Y))
	size := vg.Point{X: scale * vg.Length(pixelSize.X), Y: scale * vg.Length(pixelSize.Y)}
	rowWidth := vg.Length(len(pictures)) * (size.X + sheetPadding)
	rowHeight := max(size.Y, minHeight)
	drawContent := func(c draw.Canvas) {
		top := c.Max.Y - sheetPadding - titleHeight
		for i, picture := range pictures {
			left := c.Min.X + sheetPadding + vg.Length(i)*(size.X+sheetPadding)
			c.FillText(newTextStyle(titleFontSize), vg.Point{X: left, Y: top + titleHeight/2}, picture.Title)
			bounds := vg.Rectangle{Min: vg.Point{X: left, Y: top - size.Y}, Max: vg.Point{X: left + size.X, Y: top}}
			picture.draw(draw.Canvas{Canvas: c.Canvas, Rectangle: bounds})
		}
		barLeft := c.Min.X + sheetPadding + rowWidth
		drawColorBar(c, vg.Rectangle{
			Min: vg.Point{X: barLeft, Y: top - rowHeight}, Max: vg.Point{X: barLeft + colorBarWidth, Y: top},
		})
		drawFootnote(c, footnote)
	}
	total := vg.Point{
		X: max(minWidth, sheetPadding+rowWidth+colorBarMargin),
		Y: sheetPadding + titleHeight + rowHeight + footnoteHeight,
	}
	return Slide{Name: name, Caption: caption, size: total, drawContent: drawContent}
}

func (p Picture) project(c draw.Canvas, x, y float64) vg.Point {
	return vg.Point{X: c.X(x / float64(p.Size.X)), Y: c.Y(1 - y/float64(p.Size.Y))}
}

func (p Picture) projectPixel(c draw.Canvas, pixel image.Point) vg.Point {
	return p.project(c, float64(pixel.X), float64(pixel.Y))
}

func (p Picture) draw(c draw.Canvas) {
	const labelFontSize, boxLineWidth = 7, 1.5
	if p.Raster != nil {
		c.DrawImage(c.Rectangle, p.Raster)
	} else {
		c.SetColor(p.Background)
		c.Fill(c.Path())
	}
	strokeRectangle(c, c.Rectangle, newLineStyle(Neutral, hairlineWidth, false))
	for _, polygon := range p.Polygons {
		var corners []vg.Point
		for i, x := range polygon.X {
			corners = append(corners, p.project(c, x, polygon.Y[i]))
		}
		c.FillPolygon(polygon.Color, corners)
	}
	if !p.Box.Empty() {
		box := vg.Rectangle{Min: p.projectPixel(c, p.Box.Min), Max: p.projectPixel(c, p.Box.Max)}
		brightTheme := canvas.NewTheme(true, canvas.TrueColor, true)
		strokeRectangle(c, box, draw.LineStyle{Color: brightTheme.Task.RGBA(), Width: boxLineWidth})
	}
	style := newTextStyle(labelFontSize)
	style.XAlign, style.YAlign = draw.XCenter, draw.YBottom
	for _, label := range p.Labels {
		c.FillText(style, p.projectPixel(c, label.Position), label.Text)
	}
	p.drawScanpath(c)
}

func strokeRectangle(c draw.Canvas, bounds vg.Rectangle, style draw.LineStyle) {
	c.SetLineStyle(style)
	c.Stroke(bounds.Path())
}

// drawScanpath joins and numbers the fixations, with the first on top.
func (p Picture) drawScanpath(c draw.Canvas) {
	const radius, fontSize = 4.5, 6
	var points []vg.Point
	for _, pixel := range p.Scanpath {
		points = append(points, p.projectPixel(c, pixel))
	}
	c.StrokeLines(draw.LineStyle{Color: color.White, Width: 1}, points)
	style := newTextStyle(fontSize)
	style.XAlign = draw.XCenter
	for i, point := range slices.Backward(points) {
		c.DrawGlyphNoClip(draw.GlyphStyle{Color: color.White, Radius: radius, Shape: draw.CircleGlyph{}}, point)
		c.FillText(style, point, strconv.Itoa(i+1))
	}
}

// drawColorBar draws the heatmaps' color scale, from 0 at the bottom to 1 at the top.
func drawColorBar(c draw.Canvas, bounds vg.Rectangle) {
	const levelCount, fontSize, labelGap, titleOffset = 256, 8, 3, 24
	gradient := image.NewRGBA(image.Rect(0, 0, 1, levelCount))
	for y := range levelCount {
		gradient.SetRGBA(0, y, canvas.Inferno(1-float64(y)/(levelCount-1)).RGBA())
	}
	c.DrawImage(bounds, gradient)
	style := newTextStyle(fontSize)
	for _, level := range []float64{0, 0.5, 1} {
		position := vg.Point{X: bounds.Max.X + labelGap, Y: bounds.Min.Y + vg.Length(level)*bounds.Size().Y}
		c.FillText(style, position, strconv.FormatFloat(level, 'g', -1, 64))
	}
	style.Rotation = math.Pi / 2
	style.XAlign = draw.XCenter
	titlePosition := vg.Point{X: bounds.Max.X + titleOffset, Y: (bounds.Min.Y + bounds.Max.Y) / 2}
	c.FillText(style, titlePosition, "relative saliency")
}
