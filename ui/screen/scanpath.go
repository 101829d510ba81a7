package screen

import (
	"image"

	"overlook/ui/canvas"
	"overlook/ui/widget"
)

// Marker is a labeled position on a heatmap or an image.
type Marker struct {
	Position canvas.Position
	Label    string
}

// LocatePixel returns the position of a pixel in an image of the given size.
func LocatePixel(pixel, size image.Point) canvas.Position {
	return canvas.Position{X: float64(pixel.X) / float64(size.X), Y: float64(pixel.Y) / float64(size.Y)}
}

// SelectMarkerStyle returns the style of a marker's label, which is legible on any heat.
func SelectMarkerStyle(theme *canvas.Theme, isCurrent bool) canvas.Style {
	if isCurrent {
		return canvas.Style{Fg: theme.Black, Bg: theme.White, Bold: true, Reverse: theme.Depth == canvas.NoColor}
	}
	return canvas.Style{Fg: theme.White, Bg: theme.Black, Bold: true}
}

// SelectStyleOnHeat returns the style of a label that takes on the color of the heat under it.
func SelectStyleOnHeat(theme *canvas.Theme, level float64) canvas.Style {
	const minBrightLevel = 0.6
	style := canvas.Style{Fg: theme.White, Bg: theme.HeatColor(level), Bold: true}
	if level >= minBrightLevel {
		style.Fg = theme.Black
		style.Reverse = theme.Depth == canvas.NoColor
	}
	return style
}

// Draw centers the label on the marker's position.
func (m Marker) Draw(c canvas.Canvas, style canvas.Style) {
	width := canvas.Width(m.Label)
	x := widget.Clamp(int(m.Position.X*float64(c.W)-float64(width-1)/2), 0, c.W-width)
	y := min(int(m.Position.Y*float64(c.H)), c.H-1)
	c.Print(x, y, style, m.Label)
}

// DrawScanpath joins and labels fixations, of which the last is the current one.
func DrawScanpath(c canvas.Canvas, markers []Marker) {
	positions := make([]canvas.Position, len(markers))
	for i, marker := range markers {
		positions[i] = marker.Position
	}
	c.DrawPath(positions, c.White)
	for i, marker := range markers {
		marker.Draw(c, SelectMarkerStyle(c.Theme, i == len(markers)-1))
	}
}
