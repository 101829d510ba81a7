package posterior

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat"
)

// tailProbabilities are the quantiles whose smaller effective sample size is the tail ESS.
var tailProbabilities = [...]float64{0.05, 0.95}

// computeDiagnostics returns the rank-normalized split R-hat and the bulk and tail effective sample sizes
// of Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021), for chains of chainLength draws.
func (s *Summarizer) computeDiagnostics(sorted []indexedValue, chainLength int) (rhat, bulkESS, tailESS float64) {
	halfLength := chainLength / 2
	split := sorted
	if chainLength%2 == 1 {
		split = s.dropMiddleDraws(sorted, chainLength)
	}
	s.series = resize(s.series, len(split))

	s.rankNormalize(split)
	halves := centerChains(s.series, halfLength)
	rhat = halves.computeRHat()
	bulkESS = halves.computeESS()

	s.rankNormalize(s.foldAroundMedian(split))
	foldedRHat := centerChains(s.series, halfLength).computeRHat()
	if foldedRHat > rhat {
		rhat = foldedRHat
	}

	tailESS = math.Inf(1)
	for _, p := range tailProbabilities {
		clear(s.series)
		threshold := computeQuantile(sorted, p)
		for _, draw := range split {
			if draw.value > threshold {
				break
			}
			s.series[draw.index] = 1
		}
		tailESS = min(tailESS, centerChains(s.series, halfLength).computeESS())
	}
	return rhat, bulkESS, tailESS
}

// dropMiddleDraws removes the middle draw of each chain, so that chains of odd length split evenly.
func (s *Summarizer) dropMiddleDraws(sorted []indexedValue, chainLength int) []indexedValue {
	s.split = s.split[:0]
	for _, draw := range sorted {
		chain, step := draw.index/chainLength, draw.index%chainLength
		if step == chainLength/2 {
			continue
		}
		draw.index -= chain
		if step > chainLength/2 {
			draw.index--
		}
		s.split = append(s.split, draw)
	}
	return s.split
}

// foldAroundMedian returns the absolute deviations from the median in ascending order, by merging the two tails.
func (s *Summarizer) foldAroundMedian(sorted []indexedValue) []indexedValue {
	median := computeQuantile(sorted, 0.5)
	s.folded = resize(s.folded, len(sorted))
	low, high := 0, len(sorted)-1
	for i := high; i >= 0; i-- {
		lowerDeviation := median - sorted[low].value
		upperDeviation := sorted[high].value - median
		if lowerDeviation > upperDeviation {
			s.folded[i] = indexedValue{lowerDeviation, sorted[low].index}
			low++
		} else {
			s.folded[i] = indexedValue{upperDeviation, sorted[high].index}
			high--
		}
	}
	return s.folded
}

// rankNormalize writes each draw's normal score, Φ⁻¹((rank − 3/8)/(n + 1/4)), into s.series.
// Ties receive their mean rank.
func (s *Summarizer) rankNormalize(sorted []indexedValue) {
	n := len(sorted)
	if len(s.scores) != 2*n-1 {
		s.scores = resize(s.scores, 2*n-1)
		for i := range n {
			score := mathext.NormalQuantile((float64(i)/2 + 1 - 3.0/8) / (float64(n) + 1.0/4))
			s.scores[2*n-2-i] = -score
			s.scores[i] = score
		}
	}
	for first := 0; first < n; {
		last := first
		for last+1 < n && sorted[last+1].value == sorted[first].value {
			last++
		}
		for score := s.scores[first+last]; first <= last; first++ {
			s.series[sorted[first].index] = score
		}
	}
}

// centeredChains is a set of chains, each with its mean subtracted.
type centeredChains struct {
	chains           [][]float64
	chainLength      float64
	withinVariance   float64 // W
	marginalVariance float64 // var⁺, which includes the variance between chains
}

// centerChains splits series into chains of chainLength values, and centers each in place.
func centerChains(series []float64, chainLength int) centeredChains {
	c := centeredChains{chains: slices.Collect(slices.Chunk(series, chainLength)), chainLength: float64(chainLength)}
	means := make([]float64, len(c.chains))
	for i, chain := range c.chains {
		means[i] = floats.Sum(chain) / c.chainLength
		floats.AddConst(-means[i], chain)
	}
	variance := c.computeAutocovariance(0)
	c.withinVariance = variance * c.chainLength / (c.chainLength - 1)
	c.marginalVariance = variance + stat.Variance(means, nil)
	return c
}

// computeRHat returns √(var⁺/W).
func (c centeredChains) computeRHat() float64 {
	return math.Sqrt(c.marginalVariance / c.withinVariance)
}

func (c centeredChains) computeAutocovariance(lag int) (sum float64) {
	for _, chain := range c.chains {
		sum += floats.Dot(chain[lag:], chain[:len(chain)-lag])
	}
	return sum / c.chainLength / float64(len(c.chains))
}

// computeAllAutocovariances returns the autocovariance at every lag, by FFT.
func (c centeredChains) computeAllAutocovariances() []float64 {
	size := 2 << bits.Len(uint(c.chainLength))
	fft := fourier.NewFFT(size)
	padded := make([]float64, size)
	power := make([]complex128, size/2+1)
	for _, chain := range c.chains {
		copy(padded, chain)
		for i, x := range fft.Coefficients(nil, padded) {
			power[i] += complex(real(x)*real(x)+imag(x)*imag(x), 0)
		}
	}
	autocovariances := fft.Sequence(nil, power)
	floats.Scale(1/(float64(size)*c.chainLength*float64(len(c.chains))), autocovariances)
	return autocovariances
}

// computeESS returns drawCount/τ, where τ = −1 + 2·Σ(ρ₂ₖ + ρ₂ₖ₊₁) sums over Geyer's (1992) initial
// monotone sequence, and the autocorrelation is ρₜ = 1 − (W − autocovarianceₜ)/var⁺.
func (c centeredChains) computeESS() float64 {
	drawCount := c.chainLength * float64(len(c.chains))
	if c.marginalVariance == 0 {
		return drawCount
	}
	// Dot products are fastest for the few lags of well-mixed chains; lags from minFFTLag on use the FFT.
	const minFFTLag = 256
	var autocovariances []float64
	autocorrelation := func(lag int) float64 {
		if lag < minFFTLag {
			return 1 - (c.withinVariance-c.computeAutocovariance(lag))/c.marginalVariance
		}
		if autocovariances == nil {
			autocovariances = c.computeAllAutocovariances()
		}
		return 1 - (c.withinVariance-autocovariances[lag])/c.marginalVariance
	}
	even, odd := 1.0, autocorrelation(1)
	autocorrelationTime := -1.0
	monotoneBound := math.Inf(1)
	for lag := 2; lag < int(c.chainLength)-2 && even+odd > 0; lag += 2 {
		monotoneBound = min(monotoneBound, even+odd)
		autocorrelationTime += 2 * monotoneBound
		even, odd = autocorrelation(lag), autocorrelation(lag+1)
	}
	if even > 0 || even+odd >= 0 {
		autocorrelationTime += even
	}
	return drawCount / max(autocorrelationTime, 1/math.Log10(drawCount))
}
