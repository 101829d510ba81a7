package psychometric

import (
	"math"

	"overlook/model/prior"
)

// Modifier is a parameter that extends any base function.
type Modifier int

// The modifiers, in the order in which their parameters follow those of the base function.
const (
	// Lapse is the probability λ that a response is a uniform guess among the task's responses.
	Lapse Modifier = iota
	// Latency is the probe's delay τ relative to the reference: G is evaluated at s = SOA + τ.
	Latency
	// Window is the interval δ within which two arrivals are not ordered: "probe first" has the
	// probability G(s + δ), and "simultaneous" G(s − δ) − G(s + δ).
	Window

	ModifierCount = iota
)

// Modifiers is a set of modifiers.
type Modifiers [ModifierCount]bool

// Parameter returns the modifier's parameter with its default priors.
func (m Modifier) Parameter() Parameter {
	return [ModifierCount]Parameter{
		Lapse: {
			Quantity: Quantity{Name: "lapse", Description: "lapse rate"},
			Link:     LapseLogit, Initial: 0.02,
			Mu: prior.Normal{Mean: -3, SD: 1.2}, Sigma: prior.HalfNormal{Scale: 1},
		},
		Latency: {
			Quantity: Quantity{Name: "latency", Unit: "ms", Description: "latency difference"},
			Link:     Identity, Initial: 0,
			Mu: prior.Normal{Mean: 0, SD: 50}, Sigma: prior.HalfNormal{Scale: 30},
		},
		Window: {
			Quantity: Quantity{Name: "window", Unit: "ms", Description: "decision window"},
			Link:     Log, Initial: 80,
			Mu: prior.Normal{Mean: math.Log(80), SD: 1}, Sigma: prior.HalfNormal{Scale: 0.5},
		},
	}[m]
}

func (m Modifier) String() string { return m.Parameter().Name }

// formatTitle names the modifier in prose.
func (m Modifier) formatTitle() string {
	return [ModifierCount]string{Lapse: "lapses", Latency: "a latency difference", Window: "a decision window"}[m]
}
