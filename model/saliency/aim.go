package saliency

import (
	"math"
	"slices"
)

// AIM (Bruce and Tsotsos 2009) defines saliency as self-information: −ln of a response's probability
// within the image.

// HistogramAIM scores a response by −ln of the fraction of responses in its histogram bin.
func HistogramAIM(responses []float32) func(responses, scores []float32) {
	const binCount = 256
	low, high := slices.Min(responses), slices.Max(responses)
	if low == high {
		return func(_, _ []float32) {}
	}
	scale := binCount / (high - low)
	findBin := func(response float32) uint8 { return uint8(min(int((response-low)*scale), binCount-1)) }
	var counts [binCount]int
	for _, response := range responses {
		counts[findBin(response)]++
	}
	var information [binCount]float32
	for i, count := range counts {
		information[i] = float32(math.Log(float64(len(responses)) / float64(count)))
	}
	return func(responses, scores []float32) {
		for i, response := range responses {
			scores[i] += information[findBin(response)]
		}
	}
}

// GaussianAIM scores a response by its squared z-score.
func GaussianAIM(responses []float32) func(responses, scores []float32) {
	const minVariance = 1e-12
	var sum, sumOfSquares float64
	for _, response := range responses {
		sum += float64(response)
		sumOfSquares += float64(response) * float64(response)
	}
	n := float64(len(responses))
	mean := float32(sum / n)
	precision := float32(1 / max(sumOfSquares/n-sum*sum/(n*n), minVariance))
	return func(responses, scores []float32) {
		for i, response := range responses {
			scores[i] += (response - mean) * (response - mean) * precision
		}
	}
}
