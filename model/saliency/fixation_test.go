package saliency

import (
	"image"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"overlook/model/compute"
)

func TestFixationGeneratorMatchesDenseReference(t *testing.T) {
	const width, height = 61, 40 // in points
	m := Map{width, height, make([]float32, width*height)}
	rng := compute.Seed(1).Rand()
	residual := make([]float64, len(m.Values))
	inhibition := make([]float64, len(m.Values))
	for i := range m.Values {
		m.Values[i] = float32(max(0, rng.NormFloat64()))
		residual[i] = float64(m.Values[i])
	}
	var generator FixationGenerator
	generator.Start(m.ToSparse(2*width, 2*height), Weights{Generic: 1})
	for fixation := range MaxFixationCount {
		maxIndex := floats.MaxIdx(residual)
		expected := image.Pt(maxIndex%width*2, maxIndex/width*2)
		actual, ok := generator.Next()
		if !ok || actual != expected {
			t.Fatalf("fixation %d is at %v, expected %v", fixation+1, actual, expected)
		}
		for i := range residual {
			distance := math.Hypot(float64(i%width*2-expected.X), float64(i/width*2-expected.Y))
			z := distance / (2 * width / 16.0)
			inhibition[i] = math.Exp(-z*z/2) + inhibition[i]/2
			residual[i] *= max(0, 1-inhibition[i])
		}
	}
	_, ok := generator.Next()
	if ok {
		t.Errorf("Next returned more than %d fixations", MaxFixationCount)
	}
}

func TestFixationTiesBreakInRowMajorOrder(t *testing.T) {
	var generator FixationGenerator
	points := []Point{{X: 5, Y: 90, Generic: 1}, {X: 90, Y: 5, Generic: 1}, {X: 5, Y: 5, Generic: 1}}
	generator.Start(SparseTermMap{200, 200, points}, Weights{Generic: 1})
	var actual []image.Point
	for pixel, ok := generator.Next(); ok; pixel, ok = generator.Next() {
		actual = append(actual, pixel)
	}
	expected := []image.Point{{10, 10}, {180, 10}, {10, 180}}
	if !slices.Equal(actual, expected) {
		t.Errorf("scanpath is %v, expected %v", actual, expected)
	}
}

func TestAIMScoresMatchClosedForm(t *testing.T) {
	responses := []float32{0, 0, 0, 4}
	for name, c := range map[string]struct {
		scorer       ResponseScorer
		common, rare float64
	}{
		"histogram": {HistogramAIM, -math.Log(0.75), -math.Log(0.25)},
		"gaussian":  {GaussianAIM, 1.0 / 3, 3},
	} {
		scores := make([]float32, len(responses))
		accumulate := c.scorer(responses)
		accumulate(responses, scores)
		if math.Abs(float64(scores[0])-c.common)+math.Abs(float64(scores[3])-c.rare) > 1e-5 {
			t.Errorf("%s: scores are %v, expected %g first and %g last", name, scores, c.common, c.rare)
		}
	}
}
