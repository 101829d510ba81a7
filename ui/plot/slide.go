package plot

import (
	"image/color"
	"image/png"
	"io"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

// Slide is a figure with its caption, which can be shown by itself.
type Slide struct {
	Name    string // of its files, without the extension
	Caption string

	size        vg.Point // without the caption
	drawContent func(draw.Canvas)
}

// ToSlide returns the figure above its caption.
func (f Figure) ToSlide() Slide {
	layout := f.layOut()
	drawContent := func(c draw.Canvas) { f.drawSheet(c, layout) }
	return Slide{Name: f.Name, Caption: f.Caption, size: layout.size, drawContent: drawContent}
}

// Sizes of a caption, in points.
const captionFontSize, captionLineHeight = 9, 12

// wrapCaption breaks the caption into lines that fit the slide's width.
func (s Slide) wrapCaption(style text.Style) []string {
	var lines []string
	for word := range strings.FieldsSeq(s.Caption) {
		last := len(lines) - 1
		if last >= 0 && style.Width(lines[last]+" "+word) <= s.size.X-2*sheetPadding {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// layOut returns the size with the caption, and a function that draws on a canvas of that size.
func (s Slide) layOut() (vg.Point, func(draw.Canvas)) {
	style := newTextStyle(captionFontSize)
	lines := s.wrapCaption(style)
	captionHeight := captionLineHeight*vg.Length(len(lines)) + sheetPadding
	return vg.Point{X: s.size.X, Y: s.size.Y + captionHeight}, func(c draw.Canvas) {
		c.SetColor(color.White)
		c.Fill(c.Path())
		s.drawContent(draw.Crop(c, 0, 0, captionHeight, 0))
		for i, line := range lines {
			c.FillText(style, vg.Point{X: sheetPadding, Y: captionHeight - (vg.Length(i)+0.5)*captionLineHeight}, line)
		}
	}
}

// RenderSVG returns the slide as an SVG document.
func (s Slide) RenderSVG() []byte { return renderSVG(s.layOut()) }

// WritePNG writes the slide at about the resolution of a projector.
func (s Slide) WritePNG(w io.Writer) error {
	const pixelCount = 1920 // along the longer side
	size, drawAll := s.layOut()
	dotsPerInch := max(1, int(pixelCount*vg.Inch/max(size.X, size.Y)))
	page := vgimg.NewWith(vgimg.UseWH(size.X, size.Y), vgimg.UseDPI(dotsPerInch))
	drawAll(draw.New(page))
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	return encoder.Encode(w, page.Image())
}
