package ica

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/blas/blas32"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"overlook/model/compute"
)

// sampleSource provides centered sample vectors by index.
type sampleSource struct {
	count, dimension int
	read             func(i int, x []float32) // writes sample i to x; safe for concurrent use
}

// newSliceSource returns the samples that values holds consecutively.
func newSliceSource(values []float32, dimension int) sampleSource {
	read := func(i int, x []float32) { copy(x, values[i*dimension:]) }
	return sampleSource{count: len(values) / dimension, dimension: dimension, read: read}
}

func newVector(data []float32) blas32.Vector { return blas32.Vector{N: len(data), Inc: 1, Data: data} }

// project returns m·x for every sample x, and the product of m and the samples' covariance.
func (s sampleSource) project(
	ctx context.Context, m *mat.Dense, progress compute.Progress,
) (products []float32, covarianceProduct *mat.Dense, err error) {
	rowCount, _ := m.Dims()
	rows := make([]float32, rowCount*s.dimension)
	for i, weight := range m.RawMatrix().Data {
		rows[i] = float32(weight)
	}
	sums := make([][]float32, partitionCount)
	products = make([]float32, s.count*rowCount)
	covarianceProduct = mat.NewDense(rowCount, s.dimension, nil)
	err = compute.ParallelFor(ctx, partitionCount, progress, func(partition int) error {
		sum := make([]float32, len(rows))
		x := newVector(make([]float32, s.dimension))
		end := (partition + 1) * s.count / partitionCount
		for i := partition * s.count / partitionCount; i < end && ctx.Err() == nil; i++ {
			s.read(i, x.Data)
			for d := range rowCount {
				products[i*rowCount+d] = blas32.Dot(newVector(rows[d*s.dimension:][:s.dimension]), x)
				blas32.Axpy(products[i*rowCount+d], x, newVector(sum[d*s.dimension:][:s.dimension]))
			}
		}
		sums[partition] = sum
		return ctx.Err()
	})
	for _, sum := range sums {
		for i, value := range sum {
			covarianceProduct.RawMatrix().Data[i] += float64(value) / float64(s.count)
		}
	}
	return products, covarianceProduct, err
}

// orthonormalizeRows applies Gram–Schmidt to the rows of m, in place.
func orthonormalizeRows(m *mat.Dense) {
	for i := range m.RawMatrix().Rows {
		row := m.RawRowView(i)
		for j := range i {
			floats.AddScaled(row, -floats.Dot(row, m.RawRowView(j)), m.RawRowView(j))
		}
		floats.Scale(1/floats.Norm(row, 2), row)
	}
}

var errRankDeficient = errors.New(
	"the image patches have too little variance to learn a basis: use photographs with texture and color")

// Tuning constants of whiten.
const (
	subsampleStride        = 8
	subspaceIterationCount = 20
	minEigenvalue          = 1e-5 // of a retained component
)

// whiteningResult is the result of PCA.
type whiteningResult struct {
	whitener *mat.Dense // the rows uᵢ/√eᵢ of the leading eigenpairs
	samples  []float32
	variance float64 // the sum of those eigenvalues
}

// whiten projects the samples on their componentCount leading principal components, scaled to unit variance.
// The full covariance would dominate the run time, so subspace iteration finds 2·componentCount directions
// from a subsample. One iteration on all samples refines them, and a Rayleigh–Ritz step selects the components.
func (s sampleSource) whiten(
	ctx context.Context, componentCount int, seed compute.Seed, progress compute.Progress,
) (whiteningResult, error) {
	const passCount = 3
	subsample := sampleSource{
		count:     max(1, s.count/subsampleStride),
		dimension: s.dimension,
		read:      func(i int, x []float32) { s.read(i*subsampleStride, x) },
	}
	moments, err := subsample.computeSecondMoments(ctx, progress.Subtask(0, passCount))
	if err != nil {
		return whiteningResult{}, err
	}
	subsampleCovariance := mat.DenseCopyOf(moments)
	rng := seed.Rand()
	subspaceSize := 2 * componentCount
	subspace := mat.NewDense(subspaceSize, s.dimension, nil)
	subspace.Apply(func(_, _ int, _ float64) float64 { return rng.NormFloat64() }, subspace)
	for range subspaceIterationCount {
		subspace.Mul(subspace, subsampleCovariance)
		orthonormalizeRows(subspace)
	}
	_, subspace, err = s.project(ctx, subspace, progress.Subtask(1, passCount))
	if err != nil {
		return whiteningResult{}, err
	}
	orthonormalizeRows(subspace)
	products, covarianceProduct, err := s.project(ctx, subspace, progress.Subtask(2, passCount))
	if err != nil {
		return whiteningResult{}, err
	}

	var reducedCovariance mat.Dense
	reducedCovariance.Mul(covarianceProduct, subspace.T())
	if math.IsNaN(mat.Sum(&reducedCovariance)) {
		return whiteningResult{}, errRankDeficient
	}
	var eigen mat.EigenSym
	isFactorized := eigen.Factorize(mat.NewSymDense(subspaceSize, reducedCovariance.RawMatrix().Data), true)
	if !isFactorized || !(eigen.RawValues()[componentCount] > minEigenvalue) {
		return whiteningResult{}, errRankDeficient
	}
	leadingValues := eigen.RawValues()[componentCount:] // eigenvalues are in ascending order
	leadingVectors := mat.DenseCopyOf(eigen.RawQ()).Slice(0, subspaceSize, componentCount, subspaceSize)
	projection := mat.DenseCopyOf(leadingVectors.T())
	for i, value := range leadingValues {
		floats.Scale(1/math.Sqrt(value), projection.RawRowView(i))
	}
	result := whiteningResult{whitener: new(mat.Dense), variance: floats.Sum(leadingValues)}
	result.whitener.Mul(projection, subspace)
	result.samples, _, err = newSliceSource(products, subspaceSize).project(ctx, projection, nil)
	return result, err
}
