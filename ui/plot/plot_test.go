package plot

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"overlook/ui/canvas"
)

func TestRowTicksLookEvenlySpaced(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		low := 100 * rng.NormFloat64()
		rowCount := 3 + rng.IntN(50)
		axis := Axis{Min: low, Max: low + math.Exp(3*rng.NormFloat64())}
		ticks := axis.selectRowTicks(rowCount)
		minGap, maxGap := axis.measureRowGaps(ticks, rowCount)
		if len(ticks) < 2 || minGap != maxGap && 4*maxGap > 5*minGap {
			t.Fatalf("%+v on %d rows has the ticks %v, from %d to %d rows apart", axis, rowCount, ticks, minGap, maxGap)
		}
	}
}

func TestEveryMarkStaysInsideItsCanvas(t *testing.T) {
	values := []float64{-5, 0.2, 0.5, 0.9, 7}
	for _, surface := range []*canvas.Surface{nil, canvas.NewSurface(image.Pt(10, 20))} {
		for mark := Line; mark <= Threshold; mark++ {
			window := canvas.New(30, 12, canvas.NewTheme(true, canvas.TrueColor, true)).WithSurface(surface)
			blank := window.String()
			layer := Layer{
				Mark: mark, X: values, Y: values, Low: make([]float64, len(values)), High: values, From: 0.3, To: 0.6,
			}
			field := window.SubCanvas(5, 2, 20, 8)
			Plot{X: Axis{Max: 1}, Y: Axis{Max: 1}, Layers: []Layer{layer}}.DrawField(field)
			if window.String() == blank && window.ListTiles() == nil {
				t.Errorf("mark %d drew nothing", mark)
			}
			field.Clear(0)
			if window.String() != blank || window.ListTiles() != nil {
				t.Errorf("mark %d drew outside its field", mark)
			}
		}
	}
}
