package feature

import (
	"slices"
	"strings"
	"testing"
)

func TestNewBasisRejectsInvalidFilters(t *testing.T) {
	padWeights := func(weights ...float32) []float32 {
		return append(weights, make([]float32, PatchLength-len(weights))...)
	}
	for expected, filter := range map[string][]float32{
		"weight count is 2": {1, -1},
		"weight sum is 1":   padWeights(2, -1),
		"L1 norm is 0":      padWeights(),
		"L1 norm is 2e+06":  padWeights(1e6, -1e6),
	} {
		_, err := NewBasis(slices.Repeat([][]float32{filter}, FilterCount))
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("error is %v, expected it to contain %q", err, expected)
		}
	}
}
