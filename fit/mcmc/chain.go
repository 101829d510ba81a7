package mcmc

import (
	"errors"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
)

// Transition describes one step of a chain.
type Transition struct {
	// IsAccepted reports that the chain moved. Its density was then last evaluated at the new position.
	IsAccepted bool
	// IsDivergent reports that the integrator failed: the energy rose by more than maxEnergyError.
	IsDivergent bool
	// LeftSupport reports that the trajectory left the support. It is rejected, but is not divergent.
	LeftSupport           bool
	AcceptanceProbability float64
	LeapfrogStepCount     int
}

// maxEnergyError is Stan's threshold for a divergence.
const maxEnergyError = 1000

// state is a position with the log density and gradient there.
type state struct {
	position, gradient []float64
	logDensity         float64
}

func newState(dimension int) state {
	return state{position: make([]float64, dimension), gradient: make([]float64, dimension)}
}

// evaluate updates the gradient and log density, and reports whether they are finite.
func (s *state) evaluate(density Density) bool {
	isInSupport := density.ComputeGradient(s.position, s.gradient)
	if !isInSupport {
		return false
	}
	s.logDensity = density.ComputeLogDensity()
	total := s.logDensity + floats.Sum(s.gradient)
	return !math.IsNaN(total) && !math.IsInf(total, 0)
}

// chain is one Markov chain.
type chain struct {
	density           Density
	rng               *rand.Rand
	current, proposal state
	noise, momentum   []float64
	stepSize          stepSizeAdapter
	// lengthFactor shortens the trajectories of warm-up after one has left the support. From a start
	// of high energy, every trajectory of full length may do so.
	lengthFactor float64
	latest       trajectoryRecord
	windowDraws  [][]float64 // the positions of the current warm-up window
}

// ErrNoInitialPosition means that the density is not finite at any start, which is likely when
// the priors put their mass on impossible values.
var ErrNoInitialPosition = errors.New("the log density is not finite at any initial position")

func newChain(density Density, position []float64, rng *rand.Rand) (*chain, error) {
	const (
		maxAttemptCount = 30
		shrinkFactor    = 0.5 // of the position, after each failed attempt
	)
	dimension := len(position)
	c := &chain{
		density: density, rng: rng, lengthFactor: 1,
		current: newState(dimension), proposal: newState(dimension),
		noise: make([]float64, dimension), momentum: make([]float64, dimension),
	}
	c.stepSize.restart(initialStepSize)
	copy(c.current.position, position)
	for range maxAttemptCount {
		isFinite := c.current.evaluate(density)
		if isFinite {
			return c, nil
		}
		floats.Scale(shrinkFactor, c.current.position)
	}
	return nil, ErrNoInitialPosition
}

// Random variation of the trajectory, which keeps it from resonating with the target.
const (
	lengthJitter   = 0.4 // the length is scaled by a factor from uniform(1 − this, 1 + this)
	stepSizeJitter = 0.3 // the step size is scaled by a factor from uniform(1 − this, 1)
)

// Some transitions scale the step size but keep the step count. At no extra cost, they let a
// chain leave a region so stiff that every trajectory of the default step size is rejected.
const (
	shortStepProbability = 0.06
	shortStepFactor      = 0.35
)

// integrator holds the settings that all chains share.
type integrator struct {
	metric           *metric
	trajectoryLength float64
	maxStepCount     int
	stepFactor       float64 // scales the steps, but not their number
}

// step draws a momentum, follows Hamilton's equations with leapfrog steps, and accepts the end
// with the probability min(1, exp(−ΔH)), where H is the kinetic energy minus the log density.
func (c *chain) step(settings integrator) Transition {
	stepSize := c.stepSize.value * (1 - stepSizeJitter*c.rng.Float64())
	length := c.lengthFactor * settings.trajectoryLength * (1 + lengthJitter*(2*c.rng.Float64()-1))
	stepCount := int(min(math.Ceil(length/stepSize), float64(settings.maxStepCount)))
	if c.rng.Float64() < shortStepProbability {
		stepSize *= shortStepFactor
	}
	stepSize *= settings.stepFactor
	transition := c.propose(settings.metric, stepSize, stepCount)
	c.latest = trajectoryRecord{Transition: transition, stepSize: stepSize, isValid: true}
	return transition
}

// propose integrates one trajectory, and moves the chain to its end if that is accepted.
func (c *chain) propose(m *metric, stepSize float64, stepCount int) Transition {
	transition := Transition{LeapfrogStepCount: stepCount}
	for i := range c.noise {
		c.noise[i] = c.rng.NormFloat64()
	}
	m.transformNoise(c.noise, c.momentum)
	initialEnergy := floats.Dot(c.noise, c.noise)/2 - c.current.logDensity
	isInSupport := c.integrate(m, stepSize, stepCount)
	if !isInSupport {
		transition.LeftSupport = true
		return transition
	}
	c.proposal.logDensity = c.density.ComputeLogDensity()
	energyError := m.computeKineticEnergy(c.momentum) - c.proposal.logDensity - initialEnergy
	if !(energyError < maxEnergyError) || math.IsInf(energyError, 0) {
		transition.IsDivergent = true
		return transition
	}
	transition.AcceptanceProbability = min(1, math.Exp(-energyError))
	transition.IsAccepted = c.rng.Float64() < transition.AcceptanceProbability
	if transition.IsAccepted {
		c.current, c.proposal = c.proposal, c.current
	}
	return transition
}

// adapt tunes the step size and the length factor after a transition of warm-up.
func (c *chain) adapt(transition Transition, settings integrator) {
	const growthFactor = 2
	if transition.LeftSupport {
		duration := float64(transition.LeapfrogStepCount) * c.stepSize.value
		c.lengthFactor = min(c.lengthFactor, duration/settings.trajectoryLength) / growthFactor
	} else {
		c.lengthFactor = min(1, c.lengthFactor*growthFactor)
	}
	c.stepSize.update(transition)
}

// integrate moves c.proposal and c.momentum along a trajectory from c.current, and reports whether
// it stayed in the support.
func (c *chain) integrate(m *metric, stepSize float64, stepCount int) bool {
	copy(c.proposal.position, c.current.position)
	floats.AddScaled(c.momentum, stepSize/2, c.current.gradient)
	for remaining := stepCount; remaining > 0; remaining-- {
		m.movePosition(c.proposal.position, c.momentum, stepSize)
		isInSupport := c.density.ComputeGradient(c.proposal.position, c.proposal.gradient)
		if !isInSupport {
			return false
		}
		duration := stepSize
		if remaining == 1 {
			duration = stepSize / 2
		}
		floats.AddScaled(c.momentum, duration, c.proposal.gradient)
	}
	return true
}
