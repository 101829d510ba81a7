package mcmc

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// Limits on the learned directions.
const (
	maxDirectionCount = 12
	// minLogVariance drops the directions whose variance is this close to 1, on a log scale.
	minLogVariance = 0.35
	// covarianceShrinkage is the relative increase of each variance when there are as many draws as coordinates.
	covarianceShrinkage = 0.2
)

// estimateMetric returns the metric that most closely maps the draws to a standard normal, as judged by
// their gradients (Seyboldt, Carlson and Carpenter's nuts-rs uses the same criterion). For a normal
// target it is the covariance, however little the draws have moved. Coordinates that did not move
// keep their scale in previous.
func estimateMetric(draws, gradients [][]float64, denseDimension int, previous *metric) *metric {
	drawVariances := computeVariances(draws)
	gradientVariances := computeVariances(gradients)
	scales := slices.Clone(previous.scales)
	for i := range scales {
		scale := math.Sqrt(math.Sqrt(drawVariances[i] / gradientVariances[i]))
		if scale > 0 && !math.IsInf(scale, 0) {
			scales[i] = scale
		}
	}
	result := newDiagonalMetric(scales)
	if denseDimension > 1 {
		result.directions = estimateDirections(draws, gradients, scales[:denseDimension])
	}
	return result
}

// computeVariances returns the variance of each coordinate over rows.
func computeVariances(rows [][]float64) []float64 {
	means := make([]float64, len(rows[0]))
	variances := make([]float64, len(rows[0]))
	weight := 1 / float64(len(rows))
	for _, row := range rows {
		floats.AddScaled(means, weight, row)
	}
	for _, row := range rows {
		for i, value := range row {
			variances[i] += weight * (value - means[i]) * (value - means[i])
		}
	}
	return variances
}

// estimateDirections solves Σ·G·Σ = X for Σ, where X and G are the covariances of the scaled draws
// and gradients, and returns the eigenvectors of Σ whose eigenvalues are furthest from 1.
func estimateDirections(draws, gradients [][]float64, scales []float64) []direction {
	dimension := len(scales)
	scaledDraws := mat.NewDense(len(draws), dimension, nil)
	scaledGradients := mat.NewDense(len(draws), dimension, nil)
	for i := range draws {
		floats.DivTo(scaledDraws.RawRowView(i), draws[i][:dimension], scales)
		floats.MulTo(scaledGradients.RawRowView(i), gradients[i][:dimension], scales)
	}
	drawCovariance := computeShrunkCovariance(scaledDraws)
	gradientCovariance := computeShrunkCovariance(scaledGradients)

	// With G = Uᵀ·U, Σ = U⁻¹·(U·X·Uᵀ)^½·U⁻ᵀ.
	var cholesky mat.Cholesky
	isPositiveDefinite := cholesky.Factorize(gradientCovariance)
	if !isPositiveDefinite {
		return nil
	}
	var upper, inverse mat.TriDense
	cholesky.UTo(&upper)
	if err := inverse.InverseTri(&upper); err != nil {
		return nil
	}
	var root mat.SymDense
	if err := root.PowPSD(computeCongruence(&upper, drawCovariance), 0.5); err != nil {
		return nil
	}
	var eigen mat.EigenSym
	isFactorized := eigen.Factorize(computeCongruence(&inverse, &root), true)
	if !isFactorized {
		return nil
	}
	return selectDirections(&eigen, scales)
}

// computeShrunkCovariance shrinks the correlations between columns by a factor that grows with columnCount/rowCount.
func computeShrunkCovariance(rows *mat.Dense) *mat.SymDense {
	rowCount, columnCount := rows.Dims()
	var covariance mat.SymDense
	stat.CovarianceMatrix(&covariance, rows, nil)
	inflation := 1 + covarianceShrinkage*float64(columnCount)/float64(rowCount)
	for i := range columnCount {
		covariance.SetSym(i, i, inflation*covariance.At(i, i))
	}
	return &covariance
}

// computeCongruence returns A·S·Aᵀ.
func computeCongruence(a mat.Matrix, s mat.Symmetric) *mat.SymDense {
	var product mat.Dense
	product.Product(a, s, a.T())
	return mat.NewSymDense(s.SymmetricDim(), product.RawMatrix().Data)
}

func selectDirections(eigen *mat.EigenSym, scales []float64) []direction {
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	var directions []direction
	for i, variance := range eigen.Values(nil) {
		if !(math.Abs(math.Log(variance)) > minLogVariance) {
			continue
		}
		unit := mat.Col(nil, i, &vectors)
		directions = append(directions, direction{
			unit:     unit,
			scaled:   floats.MulTo(make([]float64, len(unit)), unit, scales),
			dual:     floats.DivTo(make([]float64, len(unit)), unit, scales),
			variance: variance,
		})
	}
	slices.SortStableFunc(directions, func(a, b direction) int {
		return cmp.Compare(math.Abs(math.Log(b.variance)), math.Abs(math.Log(a.variance)))
	})
	return directions[:min(len(directions), maxDirectionCount)]
}
