package mcmc

import "math"

const (
	initialStepSize = 0.1
	maxStepSize     = 1.5
	// targetAcceptance is the mean acceptance probability to which warm-up tunes the step size.
	targetAcceptance = 0.85
	// leftSupportAcceptance is how a trajectory of several steps counts if it left the support. A
	// smaller step only partly prevents that, so it must not drive the step size to zero.
	leftSupportAcceptance = 0.7
	// The gain of update number t is initialGain/t^gainDecay (Robbins and Monro 1951).
	initialGain = 1.5
	gainDecay   = 0.7
	// discardedUpdateCount is the number of updates after a restart that the average ignores.
	discardedUpdateCount = 5
)

// stepSizeAdapter tunes a step size by stochastic approximation.
type stepSizeAdapter struct {
	value       float64
	updateCount int
	logSum      float64 // of the values after discardedUpdateCount updates
}

func (a *stepSizeAdapter) restart(stepSize float64) { *a = stepSizeAdapter{value: stepSize} }

func (a *stepSizeAdapter) update(transition Transition) {
	acceptance := transition.AcceptanceProbability
	if transition.LeftSupport && transition.LeapfrogStepCount > 1 {
		acceptance = leftSupportAcceptance
	}
	a.updateCount++
	gain := initialGain / math.Pow(float64(a.updateCount), gainDecay)
	a.value = min(maxStepSize, a.value*math.Exp(gain*(acceptance-targetAcceptance)))
	if a.updateCount > discardedUpdateCount {
		a.logSum += math.Log(a.value)
	}
}

// computeMeanLog returns the mean log step size since the restart.
func (a *stepSizeAdapter) computeMeanLog() float64 {
	return a.logSum / float64(a.updateCount-discardedUpdateCount)
}
