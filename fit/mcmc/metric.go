package mcmc

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// metric is the inverse mass matrix D·(I + Σ (λ − 1)·v·vᵀ)·D. D is diagonal, and the orthonormal
// directions v, with variances λ, lie within the leading, dense coordinates.
type metric struct {
	scales     []float64 // the diagonal of D
	variances  []float64 // the diagonal of D²
	directions []direction
}

type direction struct {
	scaled   []float64 // D·v
	dual     []float64 // D⁻¹·v
	unit     []float64 // v
	variance float64   // λ
}

func newDiagonalMetric(scales []float64) *metric {
	return &metric{scales: scales, variances: floats.MulTo(make([]float64, len(scales)), scales, scales)}
}

func newUnitMetric(dimension int) *metric {
	return newDiagonalMetric(slices.Repeat([]float64{1}, dimension))
}

// transformNoise writes the momentum that corresponds to standard normal noise.
func (m *metric) transformNoise(noise, momentum []float64) {
	floats.DivTo(momentum, noise, m.scales)
	for _, d := range m.directions {
		projection := floats.Dot(d.unit, noise[:len(d.unit)])
		floats.AddScaled(momentum[:len(d.dual)], (1/math.Sqrt(d.variance)-1)*projection, d.dual)
	}
}

// movePosition adds duration·M⁻¹·momentum to position.
func (m *metric) movePosition(position, momentum []float64, duration float64) {
	position = position[:len(m.variances)]
	momentum = momentum[:len(m.variances)]
	for i, variance := range m.variances {
		position[i] += duration * variance * momentum[i]
	}
	for i := range m.directions {
		d := &m.directions[i]
		projection := floats.Dot(d.scaled, momentum[:len(d.scaled)])
		floats.AddScaled(position[:len(d.scaled)], duration*(d.variance-1)*projection, d.scaled)
	}
}

// computeKineticEnergy returns momentumᵀ·M⁻¹·momentum/2.
func (m *metric) computeKineticEnergy(momentum []float64) float64 {
	var sum float64
	for i, variance := range m.variances {
		sum += variance * momentum[i] * momentum[i]
	}
	for _, d := range m.directions {
		projection := floats.Dot(d.scaled, momentum[:len(d.scaled)])
		sum += (d.variance - 1) * projection * projection
	}
	return sum / 2
}
