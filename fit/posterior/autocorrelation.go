package posterior

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// ComputeAutocorrelations returns one chain's autocorrelations at the lags from 0 to maxLag, or to
// half its length. A chain that never moves has the autocorrelation 1.
func ComputeAutocorrelations(draws []float64, maxLag int) []float64 {
	correlations := slices.Repeat([]float64{1}, min(maxLag, len(draws)/2)+1)
	if len(draws) == 0 || slices.Min(draws) == slices.Max(draws) {
		return correlations
	}
	centered := slices.Clone(draws)
	floats.AddConst(-stat.Mean(draws, nil), centered)
	sumOfSquares := floats.Dot(centered, centered)
	for lag := range correlations {
		correlations[lag] = floats.Dot(centered[lag:], centered[:len(centered)-lag]) / sumOfSquares
	}
	return correlations
}
