package prior

import (
	"testing"
)

// expectedPriors maps an input to its prior, or to nil if it is invalid.
var expectedPriors = map[string]Prior{
	"normal(4,1)":          Normal{4, 1},
	" Normal( -3.5, 0.5 )": Normal{-3.5, 0.5},
	"halfnormal(2)":        HalfNormal{2},
	"uniform(0,1e2)":       Uniform{0, 100},
	"normal(4,0)":          nil,
	"normal(4)":            nil,
	"normal(nan,1)":        nil,
	"normal(4,1":           nil,
	"uniform(2,1)":         nil,
	"gamma(1,1)":           nil,
	"":                     nil,
}

func TestParse(t *testing.T) {
	for text, expected := range expectedPriors {
		if actual, err := Parse(text); actual != expected || (err == nil) != (expected != nil) {
			t.Errorf("Parse(%q) = %v, %v; expected %v", text, actual, err, expected)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range expectedPriors {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := Parse(text); err == nil {
			if mean, sd := p.ApproximateMoments(); !(sd > 0) || !p.Support().Contains(mean) {
				t.Errorf("%v has mean %g and SD %g, expected a mean in the support and SD > 0", p, mean, sd)
			}
		}
	})
}
