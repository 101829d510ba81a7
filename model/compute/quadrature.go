package compute

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate/quad"
)

// GaussHermiteRule returns the Gauss–Hermite rule with nodeCount nodes for a standard normal Z:
// E f(Z) ≈ Σ weights[i]·f(nodes[i]).
func GaussHermiteRule(nodeCount int) (nodes, weights []float64) {
	nodes, weights = make([]float64, nodeCount), make([]float64, nodeCount)
	quad.Hermite{}.FixedLocations(nodes, weights, math.Inf(-1), math.Inf(1))
	floats.Scale(math.Sqrt2, nodes)
	floats.Scale(1/math.SqrtPi, weights)
	return nodes, weights
}
