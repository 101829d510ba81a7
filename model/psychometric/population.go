package psychometric

import (
	"math"

	"overlook/model/compute"
)

// Population is the distribution of one parameter over participants: Normal(Mu, Sigma) on the
// link scale. With Sigma = 0 it is one participant's value.
type Population struct {
	Link      Link
	Mu, Sigma float64
}

// quadratureRule holds the nodes and weights of a Gauss–Hermite rule for a standard normal.
type quadratureRule struct{ nodes, weights []float64 }

func newQuadratureRule(nodeCount int) quadratureRule {
	nodes, weights := compute.GaussHermiteRule(nodeCount)
	return quadratureRule{nodes, weights}
}

const (
	maxNodeCount = 21
	// maxCoarseSigma is the largest Sigma for which coarseRule gives logistic moments to 1e-6.
	maxCoarseSigma = 0.6
)

var (
	pointRule  = quadratureRule{nodes: []float64{0}, weights: []float64{1}}
	coarseRule = newQuadratureRule(9)
	fineRule   = newQuadratureRule(maxNodeCount)
)

// nodeBuffer is the storage for a population's natural values at the nodes of a rule.
type nodeBuffer [maxNodeCount]float64

// discretize returns natural values, stored in buffer, and weights that integrate over the population.
func (p Population) discretize(buffer *nodeBuffer) (values, weights []float64) {
	rule := fineRule
	if p.Sigma == 0 {
		rule = pointRule
	} else if p.Sigma <= maxCoarseSigma {
		rule = coarseRule
	}
	values = buffer[:len(rule.nodes)]
	for i, node := range rule.nodes {
		values[i] = p.Mu + p.Sigma*node
	}
	var derivatives nodeBuffer
	p.Link.ApplyInverse(values, values, derivatives[:])
	return values, rule.weights
}

// ComputeMoments returns the population's mean and SD on the natural scale.
func (p Population) ComputeMoments() (mean, sd float64) {
	switch p.Link {
	case Identity:
		return p.Mu, p.Sigma
	case Log:
		variance := p.Sigma * p.Sigma
		mean = Log.ToNatural(p.Mu + variance/2)
		return mean, mean * math.Sqrt(math.Expm1(variance))
	}
	var buffer nodeBuffer
	values, weights := p.discretize(&buffer)
	for i, value := range values {
		mean += weights[i] * value
	}
	var variance float64
	for i, value := range values {
		variance += weights[i] * (value - mean) * (value - mean)
	}
	return mean, math.Sqrt(variance)
}

// InvertMoments returns the population with the given natural mean and SD, and reports whether there is one.
func (l Link) InvertMoments(mean, sd float64) (population Population, exists bool) {
	const (
		maxLogVariance = 100
		maxLogitSigma  = 5
	)
	switch l {
	case Identity:
		return Population{l, mean, sd}, sd >= 0
	case Log:
		variance := math.Log1p(sd * sd / (mean * mean))
		population = Population{l, math.Log(mean) - variance/2, math.Sqrt(variance)}
		return population, sd >= 0 && mean > 0 && variance < maxLogVariance
	}
	population = Population{Link: l, Mu: l.ToLinked(mean)}
	if !(sd > 0 && math.Abs(population.Mu) < maxExponent) {
		return population, sd == 0 && math.Abs(population.Mu) < maxExponent
	}
	// The mean increases with mu and, at a fixed mean, the SD increases with sigma.
	findMu := func(sigma float64) float64 {
		return bisect(-maxExponent, maxExponent, mean, func(mu float64) float64 {
			actualMean, _ := Population{l, mu, sigma}.ComputeMoments()
			return actualMean
		})
	}
	computeSD := func(sigma float64) float64 {
		_, actualSD := Population{l, findMu(sigma), sigma}.ComputeMoments()
		return actualSD
	}
	if computeSD(maxLogitSigma) < sd {
		return Population{l, findMu(maxLogitSigma), maxLogitSigma}, false
	}
	sigma := bisect(0, maxLogitSigma, sd, computeSD)
	return Population{l, findMu(sigma), sigma}, true
}

// bisect returns the x between low and high at which an increasing function reaches target.
func bisect(low, high, target float64, function func(x float64) float64) float64 {
	const tolerance = 1e-10
	for high-low > tolerance {
		middle := (low + high) / 2
		if function(middle) < target {
			low = middle
		} else {
			high = middle
		}
	}
	return (low + high) / 2
}
