// Package psychometric holds the psychometric functions of temporal judgments. A Model is a base
// function from the registry, the modifiers that apply to it, and a task. Its Likelihood gives
// response probabilities, log likelihoods and their gradients.
package psychometric

import (
	"slices"

	"overlook/model/prior"
)

// Functions returns the registry of base functions. The first is the default.
func Functions() []BaseFunction {
	return []BaseFunction{
		TVA(),
		Logistic(),
	}
}

// FunctionNames returns the name of every base function.
func FunctionNames() []string {
	var names []string
	for _, function := range Functions() {
		names = append(names, function.Name)
	}
	return names
}

// LookupFunction returns the base function with the given name, and reports whether there is one.
func LookupFunction(name string) (BaseFunction, bool) {
	index := slices.Index(FunctionNames(), name)
	if index < 0 {
		return BaseFunction{}, false
	}
	return Functions()[index], true
}

// Quantity is a number that each participant has in each condition.
type Quantity struct {
	Name        string
	Unit        string // empty for a probability
	Description string
}

// Parameter is a quantity that is fitted. On the link scale, participants are Normal(mu, sigma).
type Parameter struct {
	Quantity
	Link      Link
	Mu, Sigma prior.Prior
	// Initial is a typical natural value. Chains start around it where the prior of mu allows.
	Initial float64
	// TruncationBounds, if not nil, truncates the population without renormalizing it.
	TruncationBounds *prior.Interval
	// IsShared gives each participant one value for all conditions.
	IsShared bool
}

// BaseFunction is a family of functions G(s): the probability that the probe is encoded first at
// an SOA of s ms.
type BaseFunction struct {
	Name     string // as users type it
	Title    string // for prose
	Citation string // for a methods section; may be empty
	// Parameters start with the one that measures a bias toward the probe.
	Parameters []Parameter
	// PaperParameters are the same parameters under PaperPreset, or nil if it does not apply.
	PaperParameters []Parameter
	// HasLocation reports that a parameter already shifts G along the SOA axis, so that a latency
	// would not be identified.
	HasLocation bool
	Derived     []Quantity

	// Evaluate writes First and Second of every point. values[d][i] is the natural value of
	// parameter d in series i.
	Evaluate func(values [][]float64, curves *Curves)
	// Backpropagate follows Evaluate, once each point has its Gradient. It adds the derivatives of
	// the log likelihood to gradients, which is indexed like values, and writes curves.ShiftGradients.
	Backpropagate func(values [][]float64, curves *Curves, gradients [][]float64)
	// Derive writes the mean of each derived quantity over independent populations of the
	// parameters. It is nil if there are no derived quantities.
	Derive func(populations []Population, means []float64)
}

// Curves holds the points at which a base function is evaluated, for several series.
type Curves struct {
	// Points has one slice per series, by ascending SOA.
	Points [][]Point
	// ShiftGradients has, per series, the derivative of the log likelihood with respect to a common
	// shift of its SOAs.
	ShiftGradients []float64
}

// Point is a base function at one SOA.
type Point struct {
	SOA float64
	// First is G and Second is 1 − G. Each is computed so that it keeps its precision when small.
	First, Second float64
	// Gradient is the derivative of the log likelihood with respect to G.
	Gradient float64
}
