package ica

import (
	"context"

	"gonum.org/v1/gonum/blas/blas32"
	"gonum.org/v1/gonum/mat"

	"overlook/model/compute"
)

// partitionCount is the number of partial sums. It is fixed, so that rounding does not depend on the core count.
const partitionCount = 16

// Block sizes. Long dot products against a panel of rows that stays in cache are faster than gonum's Gemm.
const (
	batchSize       = 2064 // samples; a multiple of cacheLineLength
	panelSize       = 4    // rows
	cacheLineLength = 16   // float32 values
)

// computeSecondMoments returns the mean of x·xᵀ over the samples x.
func (s sampleSource) computeSecondMoments(ctx context.Context, progress compute.Progress) (*mat.SymDense, error) {
	dimension := s.dimension
	sums := make([][]float32, partitionCount)
	err := compute.ParallelFor(ctx, partitionCount, progress, func(partition int) error {
		sum := make([]float32, dimension*dimension)
		rows := make([]float32, dimension*batchSize) // one batch, transposed
		sampleBuffer := make([]float32, dimension*cacheLineLength)
		end := (partition + 1) * s.count / partitionCount
		for start := partition * s.count / partitionCount; start < end && ctx.Err() == nil; start += batchSize {
			width := min(batchSize, end-start)
			for column := 0; column < width; column += cacheLineLength {
				for k := range min(cacheLineLength, width-column) {
					s.read(start+column+k, sampleBuffer[k*dimension:][:dimension])
				}
				for d := range dimension {
					for k := range cacheLineLength {
						rows[d*batchSize+column+k] = sampleBuffer[k*dimension+d]
					}
				}
			}
			sliceRow := func(d int) blas32.Vector { return newVector(rows[d*batchSize:][:width]) }
			for panelStart := 0; panelStart < dimension; panelStart += panelSize {
				for i := panelStart; i < dimension; i++ {
					for j := panelStart; j <= min(i, panelStart+panelSize-1); j++ {
						sum[i*dimension+j] += blas32.Dot(sliceRow(i), sliceRow(j))
					}
				}
			}
		}
		sums[partition] = sum
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	moments := mat.NewSymDense(dimension, nil)
	for i := range dimension {
		for j := range i + 1 {
			var total float64
			for _, sum := range sums {
				total += float64(sum[i*dimension+j])
			}
			moments.SetSym(i, j, total/float64(s.count))
		}
	}
	return moments, nil
}
