package posterior

import (
	"math"
	"sort"

	"gonum.org/v1/gonum/floats"

	"overlook/model/compute"
)

// Constants of Pareto-smoothed importance sampling, as in ArviZ.
const (
	minLogCutoff      = -708.3964185322641 // ln of the smallest normal float64
	minTailLength     = 5                  // draws needed to fit the tail
	minCandidateCount = 30                 // grid points of the Pareto fit
	priorShape        = 0.5
	priorSampleSize   = 10
)

// ComputeParetoKThreshold returns the tail shape above which a LOO estimate from drawCount draws is
// unreliable (Vehtari, Simpson, Gelman, Yao and Gabry 2024).
func ComputeParetoKThreshold(drawCount int) float64 {
	const maxThreshold = 0.7
	return min(1-1/math.Log10(float64(drawCount)), maxThreshold)
}

// ComputeLOO estimates one observation's leave-one-out log predictive density from its log likelihood
// under each draw, by Pareto-smoothed importance sampling (Vehtari, Gelman and Gabry 2017) with
// the draws taken as independent. It also returns the Pareto shape k of the weights' tail.
func (s *Summarizer) ComputeLOO(logLikelihoods []float64) (elpd, k float64) {
	// A raw weight is 1/likelihood, so the largest weights come first in this order.
	sorted := s.sort(logLikelihoods)
	n := float64(len(logLikelihoods))
	minLogLikelihood := sorted[0].value
	// The tail holds the min(n/5, 3·√n) largest weights.
	cutoffIndex := min(int(math.Ceil(min(n/5, 3*math.Sqrt(n)))), len(sorted)-1)
	logCutoff := max(minLogLikelihood-sorted[cutoffIndex].value, minLogCutoff)
	tailLength := sort.Search(len(sorted), func(i int) bool { return minLogLikelihood-sorted[i].value <= logCutoff })

	cutoff := math.Exp(logCutoff)
	scale := math.NaN()
	k = math.Inf(1)
	s.series = resize(s.series, tailLength)
	for i := range tailLength {
		s.series[tailLength-1-i] = math.Exp(minLogLikelihood-sorted[i].value) - cutoff
	}
	if tailLength >= minTailLength {
		k, scale = fitPareto(s.series)
	}
	if !(scale > 0) {
		tailLength = 0
		k = math.Inf(1)
	}
	// Relative to the largest weight, an unsmoothed weight times its likelihood is exp(minLogLikelihood).
	var weightSum float64
	weightedLikelihoodSum := n - float64(tailLength)
	for i, draw := range sorted[:tailLength] {
		weight := min(1, cutoff+scale*math.Expm1(-k*math.Log((float64(i)+0.5)/float64(tailLength)))/k)
		weightSum += weight
		weightedLikelihoodSum += weight * math.Exp(draw.value-minLogLikelihood)
	}
	for _, draw := range sorted[tailLength:] {
		weightSum += compute.FastExp(minLogLikelihood - draw.value)
	}
	return minLogLikelihood + math.Log(weightedLikelihoodSum/weightSum), k
}

// fitPareto fits a generalized Pareto distribution to ascending values (Zhang and Stephens 2009),
// and shrinks its shape toward priorShape. The estimate of b = −shape/scale is the mean of a grid of
// candidates, weighted by their profile likelihood.
func fitPareto(values []float64) (shape, scale float64) {
	n := float64(len(values))
	computeShape := func(b float64) (sum float64) {
		for _, x := range values {
			sum += compute.FastLog(1 - b*x)
		}
		return sum / n
	}
	candidates := make([]float64, minCandidateCount+int(math.Sqrt(n)))
	logWeights := make([]float64, len(candidates))
	quartile := values[int(n/4+0.5)-1]
	maxValue := values[len(values)-1]
	for i := range candidates {
		b := (1-math.Sqrt(float64(len(candidates))/(float64(i)+0.5)))/(3*quartile) + 1/maxValue
		k := computeShape(b)
		candidates[i] = b
		logWeights[i] = n * (math.Log(-b/k) - k - 1)
	}
	var b float64
	logWeightSum := floats.LogSumExp(logWeights)
	for i, candidate := range candidates {
		b += candidate * math.Exp(logWeights[i]-logWeightSum)
	}
	shape = computeShape(b)
	return (n*shape + priorSampleSize*priorShape) / (n + priorSampleSize), -shape / b
}
