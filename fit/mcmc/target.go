// Package mcmc is a Hamiltonian Monte Carlo sampler (Neal 2011) whose warm-up pools all chains. It
// knows a posterior only as a log density with a gradient.
package mcmc

import "math/rand/v2"

// Density is an unnormalized log density on ℝⁿ. It may hold scratch memory: each chain has its own.
type Density interface {
	// ComputeGradient writes the gradient of the log density, and reports whether position is in
	// the support.
	ComputeGradient(position, gradient []float64) bool
	// ComputeLogDensity returns the log density at the latest position given to ComputeGradient.
	// It is separate because only the end of a trajectory needs it.
	ComputeLogDensity() float64
}

// Target is a distribution whose coordinates warm-up may change.
type Target[D Density] interface {
	// Dimension returns the number of coordinates.
	Dimension() int
	// DenseDimension returns the number of leading coordinates that get a metric with correlations.
	DenseDimension() int
	// NewDensity returns a density that follows every later change of coordinates.
	NewDensity() D
	// DrawInitialPosition returns a dispersed start. Positions closer to the origin are safer.
	DrawInitialPosition(rng *rand.Rand) []float64
	// Reparameterize adapts the coordinates to draws, and rewrites each draw in them. No
	// density is in use during the call.
	Reparameterize(draws [][]float64)
}
