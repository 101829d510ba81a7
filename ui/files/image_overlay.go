package files

import (
	"image"
	"image/color"
	"image/png"
	"io"
	"slices"
	"strconv"

	"git.sr.ht/~sbinet/gg"

	"overlook/model/display"
	"overlook/model/saliency"
	"overlook/ui/canvas"
	"overlook/ui/figure"
)

// drawScanpath draws numbered fixations, with the first on top.
func drawScanpath(drawing *gg.Context, scanpath []image.Point) {
	const (
		minRadius        = 2
		minLabeledRadius = 7
		maxRadius        = 9
		lineWidth        = 1.5
		radiiPerSide     = 10 // the shorter side of the image, in radii
		labelAnchorX     = 0.5
		labelAnchorY     = 0.4
	)
	radius := max(minRadius, min(maxRadius, min(drawing.Width(), drawing.Height())/radiiPerSide))
	clampCenter := func(point image.Point) (x, y float64) {
		x = float64(max(radius, min(point.X, drawing.Width()-radius)))
		y = float64(max(radius, min(point.Y, drawing.Height()-radius)))
		return x, y
	}
	for _, point := range scanpath {
		drawing.LineTo(clampCenter(point))
	}
	drawing.SetColor(color.White)
	drawing.SetLineWidth(lineWidth)
	drawing.Stroke()
	for i, point := range slices.Backward(scanpath) {
		x, y := clampCenter(point)
		drawing.DrawCircle(x, y, float64(radius))
		drawing.SetColor(color.Black)
		drawing.FillPreserve()
		drawing.SetColor(color.White)
		drawing.Stroke()
		if radius >= minLabeledRadius {
			drawing.DrawStringAnchored(strconv.Itoa(i+1), x, y-1, labelAnchorX, labelAnchorY)
		}
	}
}

// drawTargetBox outlines box, unless it is empty.
func drawTargetBox(drawing *gg.Context, box image.Rectangle) {
	const lineWidth = 2
	if box.Empty() {
		return
	}
	drawing.DrawRectangle(float64(box.Min.X), float64(box.Min.Y), float64(box.Dx()), float64(box.Dy()))
	drawing.SetColor(canvas.NewTheme(true, canvas.TrueColor, false).Task.RGBA())
	drawing.SetLineWidth(lineWidth)
	drawing.Stroke()
}

// NewOverlayPNG returns a PNG of source under its heatmap, the target's box and the numbered scanpath.
func NewOverlayPNG(
	name string, source display.Image, heatmap saliency.Map, scanpath []image.Point, targetBox image.Rectangle,
) File {
	const heatmapOpacity = 0.6
	return File{Name: name, Write: func(writer io.Writer) error {
		drawing := gg.NewContextForRGBA(figure.BlendHeatmap(source, heatmap, heatmapOpacity))
		drawTargetBox(drawing, targetBox)
		drawScanpath(drawing, scanpath)
		encoder := png.Encoder{CompressionLevel: png.BestSpeed}
		return encoder.Encode(writer, drawing.Image())
	}}
}
