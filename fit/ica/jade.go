package ica

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/mat"
)

// The stopping criteria of the Jacobi iteration.
const (
	angleTolerance = 1e-4 // in radians
	maxSweepCount  = 100
)

// JADE returns the rotation whose rows unmix whitened samples into independent sources, by jointly
// diagonalizing their fourth-order cumulant matrices (Cardoso and Souloumiac 1993).
// values holds the samples consecutively, with dimension values each.
func JADE(ctx context.Context, values []float32, dimension int) (*mat.Dense, error) {
	matrices, err := computeCumulants(ctx, values, dimension)
	if err != nil {
		return nil, err
	}
	rotation := mat.NewDense(dimension, dimension, nil)
	for d := range dimension {
		rotation.Set(d, d, 1)
	}
	toVector := func(data []float64) blas64.Vector { return blas64.Vector{N: len(data), Inc: 1, Data: data} }
	hasRotated := true
	for sweep := 0; hasRotated && sweep < maxSweepCount && ctx.Err() == nil; sweep++ {
		hasRotated = false
		for p := range dimension {
			for q := p + 1; q < dimension; q++ {
				// The Givens angle that minimizes the (p, q) entries is atan2(2·Σgh, Σg² − Σh²)/4.
				var gg, hh, gh float64
				for m, offDiagonal := range matrices[p][q] {
					g := matrices[p][p][m] - matrices[q][q][m]
					h := 2 * offDiagonal
					gg += g * g
					hh += h * h
					gh += g * h
				}
				angle := math.Atan2(2*gh, gg-hh) / 4
				if math.Abs(angle) <= angleTolerance {
					continue
				}
				hasRotated = true
				sin, cos := math.Sincos(angle)
				for k := range dimension {
					blas64.Rot(toVector(matrices[p][k]), toVector(matrices[q][k]), cos, sin)
				}
				for k := range dimension {
					blas64.Rot(toVector(matrices[k][p]), toVector(matrices[k][q]), cos, sin)
				}
				blas64.Rot(toVector(rotation.RawRowView(p)), toVector(rotation.RawRowView(q)), cos, sin)
			}
		}
	}
	return rotation, ctx.Err()
}

// computeCumulants returns matrices[p][q][m], entry (p, q) of the cumulant matrix of the m-th pair i ≤ j:
//
//	mean(zᵢ·zⱼ·z_p·z_q) − δᵢⱼ·δ_pq − δ_ip·δ_jq − δ_iq·δ_jp,  times √2 if i ≠ j.
func computeCumulants(ctx context.Context, values []float32, dimension int) ([][][]float64, error) {
	var pairs [][2]int
	for i := range dimension {
		for j := i; j < dimension; j++ {
			pairs = append(pairs, [2]int{i, j})
		}
	}
	readProducts := func(sampleIndex int, products []float32) {
		z := values[sampleIndex*dimension:][:dimension]
		for m, pair := range pairs {
			products[m] = z[pair[0]] * z[pair[1]]
		}
	}
	source := sampleSource{count: len(values) / dimension, dimension: len(pairs), read: readProducts}
	fourthMoments, err := source.computeSecondMoments(ctx, nil)
	if err != nil {
		return nil, err
	}
	delta := func(a, b int) float64 {
		if a == b {
			return 1
		}
		return 0
	}
	matrices := make([][][]float64, dimension)
	for p := range matrices {
		matrices[p] = make([][]float64, dimension)
	}
	for entryIndex, entryPair := range pairs {
		p, q := entryPair[0], entryPair[1]
		entries := make([]float64, len(pairs))
		for m, pair := range pairs {
			i, j := pair[0], pair[1]
			cumulant := fourthMoments.At(m, entryIndex) -
				delta(i, j)*delta(p, q) - delta(i, p)*delta(j, q) - delta(i, q)*delta(j, p)
			entries[m] = cumulant * math.Sqrt(2-delta(i, j))
		}
		matrices[p][q], matrices[q][p] = entries, slices.Clone(entries)
	}
	return matrices, nil
}
