package hierarchy

import "math"

// regression accumulates the weighted cross products of some regressors and a response, for least
// squares with an intercept. Thousands are solved per warm-up window, so it allocates only once.
type regression struct {
	weightSum float64
	means     []float64 // of the regressors, then of the response
	products  []float64 // centered, in a square matrix of which the upper triangle is used
}

func newRegression(regressorCount int) regression {
	size := regressorCount + 1
	storage := make([]float64, size+size*size)
	return regression{means: storage[:size], products: storage[size:]}
}

// add takes the regressors followed by the response, and overwrites them. It is Welford's update.
func (r *regression) add(row []float64, weight float64) {
	fraction := weight / (r.weightSum + weight)
	productWeight := r.weightSum * fraction
	r.weightSum += weight
	for i := range row {
		row[i] -= r.means[i]
		r.means[i] += fraction * row[i]
	}
	for i, deviation := range row {
		products := r.products[i*len(row):][:len(row)]
		for j := i; j < len(row); j++ {
			products[j] += productWeight * deviation * row[j]
		}
	}
}

// solve writes the slopes and returns the intercept, by Gaussian elimination in place. A regressor
// that is constant, or that the earlier ones determine, gets the slope zero.
func (r *regression) solve(slopes []float64) (intercept float64) {
	const minResidualFraction = 1e-6
	size := len(r.means)
	response := size - 1
	for i := range slopes {
		slopes[i] = minResidualFraction * r.products[i*size+i] // the pivot's threshold, until the slope replaces it
	}
	for i := range slopes {
		pivotRow := r.products[i*size:][:size]
		if !(pivotRow[i] > slopes[i]) {
			pivotRow[i] = math.Inf(1)
		}
		for j := i + 1; j < response; j++ {
			factor := pivotRow[j] / pivotRow[i]
			for k := j; k < size; k++ {
				r.products[j*size+k] -= factor * pivotRow[k]
			}
		}
	}
	intercept = r.means[response]
	for i := response - 1; i >= 0; i-- {
		pivotRow := r.products[i*size:][:size]
		remainder := pivotRow[response]
		for j := i + 1; j < response; j++ {
			remainder -= pivotRow[j] * slopes[j]
		}
		slopes[i] = remainder / pivotRow[i]
		intercept -= slopes[i] * r.means[i]
	}
	return intercept
}
