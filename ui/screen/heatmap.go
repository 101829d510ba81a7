package screen

import (
	"image"

	"overlook/model/saliency"
	"overlook/ui/canvas"
	"overlook/ui/widget"
)

// ColorScale labels the colors of a heatmap.
type ColorScale struct {
	LowLabel, HighLabel string
	// ComputeLevel returns the heat at a fraction of the way from the low label to the high one.
	ComputeLevel func(fraction float64) float64
}

// NewLinearScale returns a scale whose heat rises evenly between two labels.
func NewLinearScale(lowLabel, highLabel string) ColorScale {
	return ColorScale{lowLabel, highLabel, func(fraction float64) float64 { return fraction }}
}

// Draw draws the scale at the right end of a row, if it fits.
func (s ColorScale) Draw(row canvas.Canvas) {
	const maxWidth, minWidth = 16, 4
	low, high := " "+s.LowLabel+" ", " "+s.HighLabel+" "
	width := min(maxWidth, row.W-canvas.Width(low+high)-1)
	if width < minWidth {
		return
	}
	start := row.PrintRight(row.W, 0, row.DimStyle(), high) - width
	row.PrintRight(start, 0, row.DimStyle(), low)
	row.SubCanvas(start, 0, width, 1).DrawRaster(func(x, _ int) (canvas.Color, float64) {
		level := s.ComputeLevel(float64(x) / float64(width-1))
		return row.HeatColor(level), level
	})
}

// DrawHeatmapBorder draws a border with the color scale, and returns the inside.
func DrawHeatmapBorder(f widget.Frame, scale ColorScale) canvas.Canvas {
	f.DrawBorder("Saliency")
	scale.Draw(f.SubCanvas(0, f.H-1, f.W-1, 1))
	f.Inset(0).Clear(f.Heat[0])
	return f.Inset(0)
}

// DrawHeatmap fills c. A half cell gets the largest value under it, so that thin ridges survive.
// Pixels are interpolated, and those of the lowest level show the background.
func DrawHeatmap(c canvas.Canvas, heatmap saliency.Map) {
	c.DrawImage(heatmap.Width, heatmap.Height, func(left, top, right, bottom float64) (canvas.Color, float64) {
		if !c.HasGraphics() {
			level := findMaxValue(heatmap, image.Rect(int(left), int(top), int(right), int(bottom)))
			return c.HeatColor(level), level
		}
		level := interpolateValue(heatmap, (left+right)/2, (top+bottom)/2)
		if level*canvas.HeatLevelCount < 1 {
			return 0, level
		}
		return c.HeatColor(level), level
	})
}

// DrawSmoothHeatmap is DrawHeatmap for a map without thin ridges. It interpolates in cells too, which
// then have the same brightness as pixels.
func DrawSmoothHeatmap(c canvas.Canvas, heatmap saliency.Map) {
	if c.HasGraphics() {
		DrawHeatmap(c, heatmap)
		return
	}
	c.DrawImage(heatmap.Width, heatmap.Height, func(left, top, right, bottom float64) (canvas.Color, float64) {
		level := interpolateValue(heatmap, (left+right)/2, (top+bottom)/2)
		return c.HeatColor(level), level
	})
}

// findMaxValue reads at least one value.
func findMaxValue(heatmap saliency.Map, area image.Rectangle) float64 {
	var level float32
	for y := area.Min.Y; y < max(area.Min.Y+1, area.Max.Y); y++ {
		for _, value := range heatmap.Values[y*heatmap.Width:][area.Min.X:max(area.Min.X+1, area.Max.X)] {
			if value > level {
				level = value
			}
		}
	}
	return float64(level)
}

// interpolateValue is bilinear between the centers of the map's points.
func interpolateValue(heatmap saliency.Map, x, y float64) float64 {
	column, row := int(x-0.5), int(y-0.5)
	fractionX, fractionY := float32(x-0.5)-float32(column), float32(y-0.5)-float32(row)
	nextColumn, nextRow := min(column+1, heatmap.Width-1), min(row+1, heatmap.Height-1)
	upper, lower := heatmap.Values[row*heatmap.Width:], heatmap.Values[nextRow*heatmap.Width:]
	above := upper[column] + fractionX*(upper[nextColumn]-upper[column])
	below := lower[column] + fractionX*(lower[nextColumn]-lower[column])
	return float64(above + fractionY*(below-above))
}

// SaliencyHelp explains a screen that shows saliency.
const SaliencyHelp = "Saliency is the task term (does it look like the target?) times the ratio nT/nα, plus the " +
	"generic term (does it stand out?)."
