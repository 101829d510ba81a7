package compute

import (
	"image"
	"math"
	"slices"
	"testing"
)

func TestWindowAverageMatchesDirectMean(t *testing.T) {
	grid := image.Rect(0, 0, 9, 7)
	values := make([]float64, grid.Dx()*grid.Dy())
	rng := Seed(1).Rand()
	for i := range values {
		values[i] = rng.Float64()
	}
	for _, windowSize := range []image.Point{{1, 1}, {3, 4}, {2, 5}, {30, 30}} {
		actual := slices.Clone(values)
		NewWindowAverager(grid.Size(), windowSize).Average(actual)
		for i := range values {
			center := image.Pt(i%grid.Dx(), i/grid.Dx())
			window := image.Rectangle{Max: windowSize}.Add(center.Sub(windowSize.Div(2))).Intersect(grid)
			var expected float64
			for j, value := range values {
				if image.Pt(j%grid.Dx(), j/grid.Dx()).In(window) {
					expected += value / float64(window.Dx()*window.Dy())
				}
			}
			if math.Abs(actual[i]-expected) > 1e-12 {
				t.Fatalf("window %v at %v: mean = %g, expected %g", windowSize, center, actual[i], expected)
			}
		}
	}
}
