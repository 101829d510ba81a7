package screen

import (
	"overlook/fit"
	"overlook/ui/canvas"
	"overlook/ui/figure"
)

// DrawTrace plots the chains of estimates against the step. It thins each to maxPointCount points in cells, and
// to a multiple of that in pixels.
func DrawTrace(c canvas.Canvas, maxPointCount int, estimates ...fit.Estimate) {
	const graphicsPointFactor = 5
	if c.HasGraphics() {
		maxPointCount *= graphicsPointFactor
	}
	chart := figure.NewTracePlot(estimates, maxPointCount).WithoutLabels()
	chart.X.Label = "step"
	chart.Draw(c)
}
