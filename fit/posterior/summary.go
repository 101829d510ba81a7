// Package posterior summarizes MCMC draws. R-hat, both effective sample sizes, the HDI and
// PSIS-LOO equal ArviZ's on the same draws.
package posterior

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Summary holds the statistics of one quantity's draws. Undefined statistics are NaN.
type Summary struct {
	Mean    float64    `json:"mean"`
	SD      float64    `json:"sd"`
	Median  float64    `json:"median"`
	Mode    float64    `json:"mode"`
	HDI     [2]float64 `json:"hdi"` // the shortest interval with the Summarizer's HDILevel of the draws
	RHat    float64    `json:"rhat"`
	ESSBulk float64    `json:"ess_bulk"`
	ESSTail float64    `json:"ess_tail"`
	// DefaultHDI is the HDI at DefaultHDILevel. It scales density estimates and plots, whatever the level.
	DefaultHDI [2]float64 `json:"-"`
}

// DefaultHDILevel is the fraction of the draws in an HDI, unless another is chosen.
const DefaultHDILevel = 0.95

// MaxRHat is the largest R-hat that counts as converged.
const MaxRHat = 1.01

// minDiagnosticChainLength is the shortest chain whose halves have a variance.
const minDiagnosticChainLength = 4

// IsConverged reports whether R-hat is at most MaxRHat and both effective sample sizes are at least minESS.
func (s Summary) IsConverged(minESS float64) bool {
	return s.RHat <= MaxRHat && s.ESSBulk >= minESS && s.ESSTail >= minESS
}

// Summarizer computes summaries, reusing its buffers. The zero value is ready for use.
type Summarizer struct {
	HDILevel float64 // between 0 and 1; DefaultHDILevel if zero

	sorter
	pooledDraws, series []float64
	split               []indexedValue
	folded              []indexedValue
	scores              []float64 // normal scores of the ranks 1, 1.5, 2, …
}

// Summarize computes the statistics of chains, which must have equal lengths.
func (s *Summarizer) Summarize(chains [][]float64) Summary {
	nan := math.NaN()
	summary := Summary{
		Mean: nan, SD: nan, Median: nan, Mode: nan, RHat: nan, ESSBulk: nan, ESSTail: nan,
		HDI: [2]float64{nan, nan}, DefaultHDI: [2]float64{nan, nan},
	}
	s.pooledDraws = s.pooledDraws[:0]
	for _, chain := range chains {
		s.pooledDraws = append(s.pooledDraws, chain...)
	}
	if len(s.pooledDraws) == 0 || floats.HasNaN(s.pooledDraws) {
		return summary
	}
	sorted := s.sort(s.pooledDraws)
	summary.Mean, summary.SD = stat.MeanStdDev(s.pooledDraws, nil)
	summary.Median = computeQuantile(sorted, 0.5)
	low, high := computeHDI(sorted, DefaultHDILevel)
	summary.DefaultHDI = [2]float64{low, high}
	summary.HDI[0], summary.HDI[1] = computeHDI(sorted, cmp.Or(s.HDILevel, DefaultHDILevel))
	summary.Mode = estimateMode(chains, low, high)
	if chainLength := len(chains[0]); chainLength >= minDiagnosticChainLength {
		summary.RHat, summary.ESSBulk, summary.ESSTail = s.computeDiagnostics(sorted, chainLength)
	}
	return summary
}

// computeQuantile returns the p-quantile, interpolating linearly between order statistics.
func computeQuantile(sorted []indexedValue, p float64) float64 {
	fractionalIndex := p * float64(len(sorted)-1)
	lowerIndex := int(fractionalIndex)
	low, high := sorted[lowerIndex].value, sorted[min(lowerIndex+1, len(sorted)-1)].value
	if low == high {
		return low
	}
	weight := fractionalIndex - float64(lowerIndex)
	return (1-weight)*low + weight*high
}

// computeHDI returns the shortest interval that contains the fraction level of the draws.
func computeHDI(sorted []indexedValue, level float64) (low, high float64) {
	span := int(level * float64(len(sorted)))
	bestIndex := 0
	for i := range len(sorted) - span {
		if sorted[i+span].value-sorted[i].value < sorted[bestIndex+span].value-sorted[bestIndex].value {
			bestIndex = i
		}
	}
	return sorted[bestIndex].value, sorted[bestIndex+span].value
}
