package hierarchy

import (
	"math"

	"overlook/model/compute"
	"overlook/model/prior"
	"overlook/model/psychometric"
)

// hyperparameter maps one unconstrained coordinate x to a mu, sigma or offset within the support
// of its prior. With y = origin + slope·x, the value is
//
//	y                               if the support is unbounded,
//	low + span·softplus(y)          if it has a lower bound only,
//	low + span·logistic(y)          if it has both bounds.
//
// Softplus, unlike exp, has a bounded derivative at large x. The origin is a typical value.
type hyperparameter struct {
	prior         prior.Prior
	support       prior.Interval
	origin, slope float64
	span          float64
}

// hyperparameterValue is a hyperparameter evaluated at a position.
type hyperparameterValue struct {
	value      float64
	derivative float64 // of value with respect to x
	// priorGradient is the derivative with respect to x of the log prior and the log Jacobian.
	priorGradient float64
	// gradient accumulates the derivative of the other terms with respect to value.
	gradient float64
}

const (
	softplusSpanFactor = 0.2 // the span of a softplus, relative to the root mean square of its prior
	initialSigmaFactor = 0.4 // the typical sigma, relative to the same
	// maxPriorDistance keeps a typical value within this many prior SDs of the prior mean, and so
	// inside a uniform prior.
	maxPriorDistance = 1.6
	maxExponent      = 300
)

func computeRootMeanSquare(distribution prior.Prior) float64 {
	return math.Hypot(distribution.ApproximateMoments())
}

// newHyperparameter centers the coordinate on typical, and scales it so that x = ±1 moves the value
// by about spread.
func newHyperparameter(distribution prior.Prior, support prior.Interval, typical, spread float64) hyperparameter {
	const (
		boundMarginDivisor = 100 // typical lies at least sd/boundMarginDivisor above the lower bound
		maxSpanFraction    = 0.99
	)
	mean, sd := distribution.ApproximateMoments()
	low := max(mean-maxPriorDistance*sd, support.Low+sd/boundMarginDivisor)
	typical = max(low, min(typical, mean+maxPriorDistance*sd))
	spread = min(spread, sd)
	h := hyperparameter{prior: distribution, support: support}
	switch {
	case math.IsInf(support.Low, -1):
		h.origin = typical
		h.slope = spread
	case math.IsInf(support.High, 1):
		h.span = softplusSpanFactor * computeRootMeanSquare(distribution)
		h.origin = math.Log(math.Expm1((typical - support.Low) / h.span))
		h.slope = min(1, spread/h.span)
	default:
		h.span = support.High - support.Low
		fraction := min((typical-support.Low)/h.span, maxSpanFraction)
		h.origin = psychometric.Logit.ToLinked(fraction)
		h.slope = min(1, spread/(h.span*fraction*(1-fraction)))
	}
	return h
}

func newMu(parameter psychometric.Parameter) hyperparameter {
	typical := parameter.Link.ToLinked(parameter.Initial)
	return newHyperparameter(parameter.Mu, parameter.Mu.Support(), typical, computeRootMeanSquare(parameter.Sigma))
}

func newSigma(parameter psychometric.Parameter) hyperparameter {
	support := parameter.Sigma.Support()
	support.Low = max(0, support.Low)
	scale := computeRootMeanSquare(parameter.Sigma)
	return newHyperparameter(parameter.Sigma, support, initialSigmaFactor*scale, softplusSpanFactor*scale)
}

// newLapseOffset returns a condition's offset to the linked lapse rates.
func newLapseOffset() hyperparameter {
	distribution := prior.Normal{Mean: 0, SD: 1}
	return newHyperparameter(distribution, distribution.Support(), 0, distribution.SD/2)
}

// newCommonCorrelation returns the one correlation of a large group of conditions.
func newCommonCorrelation() hyperparameter {
	distribution := prior.Uniform{Low: 0, High: 1}
	return newHyperparameter(distribution, distribution.Support(), 0.5, 1)
}

// partialCorrelationPrior is the density (1 − r²)^exponent on (−1, 1). Under LKJ(1) on K
// conditions, the canonical partial correlations given j others are independent with the exponent
// (K − 2 − j)/2 (Lewandowski, Kurowicka and Joe 2009).
type partialCorrelationPrior struct {
	prior.Uniform
	exponent float64
}

func (p partialCorrelationPrior) LogDensity(r float64) (logDensity, derivative float64) {
	if p.exponent == 0 {
		return 0, 0
	}
	complement := 1 - r*r
	return p.exponent * compute.FastLog(complement), -2 * p.exponent * r / complement
}

func newPartialCorrelation(conditionCount, givenCount int) hyperparameter {
	distribution := partialCorrelationPrior{prior.Uniform{Low: -1, High: 1}, float64(conditionCount-2-givenCount) / 2}
	return newHyperparameter(distribution, distribution.Support(), 0, 1)
}

func (h *hyperparameter) evaluate(x float64, result *hyperparameterValue) {
	y := h.origin + h.slope*x
	var jacobianGradient float64 // of log(d value/dy), with respect to y
	if math.IsInf(h.support.Low, -1) {
		result.value = y
		result.derivative = h.slope
	} else {
		odds := compute.FastExp(min(y, maxExponent))
		complement := 1 / (1 + odds)
		logistic := odds * complement
		if math.IsInf(h.support.High, 1) {
			result.value = h.support.Low + h.span*computeSoftplus(y, odds)
			result.derivative = h.slope * h.span * logistic
			jacobianGradient = complement
		} else {
			result.value = h.support.Low + h.span*logistic
			result.derivative = h.slope * h.span * logistic * complement
			jacobianGradient = complement - logistic
		}
	}
	_, priorDerivative := h.prior.LogDensity(result.value)
	result.priorGradient = priorDerivative*result.derivative + jacobianGradient*h.slope
	result.gradient = 0
}

// computeSoftplus returns log(1 + e^y), given e^y, with its relative precision in both tails.
func computeSoftplus(y, exponential float64) float64 {
	const minY, maxY = -9, 30
	switch {
	case y < minY:
		return exponential * (1 - exponential/2)
	case y > maxY:
		return y
	default:
		return compute.FastLog(1 + exponential)
	}
}

// computeLogDensity returns the log prior plus the log Jacobian.
func (h *hyperparameter) computeLogDensity(evaluated *hyperparameterValue) float64 {
	logPrior, _ := h.prior.LogDensity(evaluated.value)
	return logPrior + compute.FastLog(evaluated.derivative)
}

// invertBounded returns the coordinate of a value, for a support with both bounds.
func (h *hyperparameter) invertBounded(value float64) float64 {
	return (psychometric.Logit.ToLinked((value-h.support.Low)/h.span) - h.origin) / h.slope
}
