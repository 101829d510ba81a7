package posterior

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"overlook/model/compute"
)

func TestSummaryAndLOOMatchArviZ(t *testing.T) {
	var fixtures struct {
		Summaries []struct {
			Name             string
			Chains           [][]float64
			RHat, Bulk, Tail float64
			HDI              [2]float64
		}
		Cells []struct {
			Draws   []float64
			ELPD, K float64
		}
	}
	text, err := os.ReadFile("testdata/arviz.json")
	if err == nil {
		err = json.Unmarshal(text, &fixtures)
	}
	if err != nil || len(fixtures.Summaries) == 0 || len(fixtures.Cells) == 0 {
		t.Fatal(err)
	}
	var s Summarizer
	for _, c := range fixtures.Summaries {
		summary := s.Summarize(c.Chains)
		actual := []float64{summary.RHat, summary.ESSBulk, summary.ESSTail, summary.HDI[0], summary.HDI[1]}
		expected := []float64{c.RHat, c.Bulk, c.Tail, c.HDI[0], c.HDI[1]}
		if !floats.EqualApprox(actual, expected, 1e-9) {
			t.Errorf("%s: R-hat, ESS and HDI are %v, expected %v", c.Name, actual, expected)
		}
	}
	for _, c := range fixtures.Cells {
		elpd, k := s.ComputeLOO(c.Draws)
		if !floats.EqualApprox([]float64{elpd, k}, []float64{c.ELPD, c.K}, 1e-8) {
			t.Errorf("elpd is %g and k is %g, expected %g and %g", elpd, k, c.ELPD, c.K)
		}
	}
}

func generateNormalDraws(count int) []float64 {
	values := make([]float64, count)
	rng := compute.Seed(1).Rand()
	for i := range values {
		values[i] = rng.NormFloat64()
	}
	return values
}

func TestIsConverged(t *testing.T) {
	newConstantChain := func(x float64) []float64 { return slices.Repeat([]float64{x}, 2000) }
	lowChain, highChain := newConstantChain(0), newConstantChain(10)
	for name, c := range map[string]struct {
		chains   [][]float64
		expected bool
	}{
		"independent draws": {[][]float64{generateNormalDraws(2000)}, true},
		"disjoint chains":   {[][]float64{lowChain, lowChain, highChain, highChain}, false},
		"constant":          {[][]float64{newConstantChain(1), newConstantChain(1)}, false},
		"NaN":               {[][]float64{append(generateNormalDraws(2000), math.NaN())}, false},
		"three draws":       {[][]float64{generateNormalDraws(3)}, false},
	} {
		if summary := new(Summarizer).Summarize(c.chains); summary.IsConverged(400) != c.expected {
			t.Errorf("%s: expected IsConverged to be %v for %+v", name, c.expected, summary)
		}
	}
}

func TestSortOrdersValuesBeyondFloat32Precision(t *testing.T) {
	values := generateNormalDraws(5000)
	for i := range 2500 {
		values[i] = 1 + 1e-9*values[i]
	}
	expected := slices.Sorted(slices.Values(values))
	for i, draw := range new(sorter).sort(values) {
		if draw.value != expected[i] || values[draw.index] != draw.value {
			t.Fatalf("index %d holds %v, expected the value %g", i, draw, expected[i])
		}
	}
}

func TestModeOfLogNormalDraws(t *testing.T) {
	values := generateNormalDraws(100_000)
	for i, z := range values {
		values[i] = math.Exp(z / 2)
	}
	actual := new(Summarizer).Summarize([][]float64{values}).Mode
	if expected := math.Exp(-0.25); math.Abs(actual-expected) > 0.05 {
		t.Errorf("mode is %g, expected %g", actual, expected)
	}
}
