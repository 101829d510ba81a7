package feature

import (
	"fmt"
	"math"
)

// Basis holds the filters, each with the layout of a display.Image of PatchSize × PatchSize pixels.
type Basis [FilterCount][PatchLength]float32

// Limits on a filter's weights.
const (
	maxWeightSum = 1e-4 // in absolute value, so that a uniform patch has no response
	minL1Norm    = 1
	maxL1Norm    = 1e6
)

// NewBasis validates filters and copies them into a basis.
func NewBasis(filters [][]float32) (*Basis, error) {
	if len(filters) != FilterCount {
		return nil, fmt.Errorf("basis has %d filters, expected %d", len(filters), FilterCount)
	}
	basis := new(Basis)
	for i, weights := range filters {
		if err := validateFilter(weights); err != nil {
			return nil, fmt.Errorf("filter %d: %w", i+1, err)
		}
		copy(basis[i][:], weights)
	}
	return basis, nil
}

func validateFilter(weights []float32) error {
	var sum, l1Norm float64
	for _, weight := range weights {
		sum += float64(weight)
		l1Norm += math.Abs(float64(weight))
	}
	switch {
	case len(weights) != PatchLength:
		return fmt.Errorf("weight count is %d, expected %d", len(weights), PatchLength)
	case !(math.Abs(sum) <= maxWeightSum):
		return fmt.Errorf("weight sum is %g, expected 0 ± %g", sum, maxWeightSum)
	case l1Norm < minL1Norm || l1Norm > maxL1Norm:
		return fmt.Errorf("L1 norm is %g, expected %d to %g", l1Norm, minL1Norm, maxL1Norm)
	}
	return nil
}
