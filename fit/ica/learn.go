// Package ica learns the pixel level's basis from photographs, by PCA and JADE, and reads and writes basis files.
package ica

import (
	"context"

	"gonum.org/v1/gonum/blas/blas32"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"overlook/model/compute"
	"overlook/model/display"
	"overlook/model/feature"
)

// subspaceStream is the seed stream of the initial subspace in PCA.
const subspaceStream = 0

// Result is a learned basis, and the fraction of the patches' variance that it spans.
type Result struct {
	Basis    *feature.Basis
	Variance float64
}

// patchLocation is the top left corner of a patch in an image.
type patchLocation struct {
	img  *display.Image
	x, y int
}

// readPatch writes the patch's values, minus their mean, to out.
func (p patchLocation) readPatch(out []float32) {
	const rowLength = 3 * feature.PatchSize
	for y := range feature.PatchSize {
		copy(out[y*rowLength:], p.img.RowSlice(p.x, p.y+y, feature.PatchSize))
	}
	// Pixel values are nonnegative, so the sum of absolute values is their sum.
	mean := blas32.Asum(newVector(out)) / float32(len(out))
	for j := range out {
		out[j] -= mean
	}
}

// Learn learns a basis from patchesPerImage random patches of each image. Each image must be at least
// feature.PatchSize pixels wide and high.
func Learn(
	ctx context.Context, images []display.Image, patchesPerImage int, seed compute.Seed, progress compute.Progress,
) (Result, error) {
	rng := seed.Rand()
	locations := make([]patchLocation, patchesPerImage*len(images))
	mean := make([]float64, feature.PatchLength)
	patch := make([]float32, feature.PatchLength)
	var sumOfSquares float64
	for i := range locations {
		img := &images[i/patchesPerImage]
		x := rng.IntN(img.Width - feature.PatchSize + 1)
		y := rng.IntN(img.Height - feature.PatchSize + 1)
		locations[i] = patchLocation{img: img, x: x, y: y}
		locations[i].readPatch(patch)
		sumOfSquares += float64(blas32.Dot(newVector(patch), newVector(patch)))
		for j, value := range patch {
			mean[j] += float64(value)
		}
		if ctx.Err() != nil {
			return Result{}, ctx.Err()
		}
	}
	floats.Scale(1/float64(len(locations)), mean)
	readCentered := func(i int, out []float32) {
		locations[i].readPatch(out)
		for j := range out {
			out[j] -= float32(mean[j])
		}
	}
	source := sampleSource{count: len(locations), dimension: feature.PatchLength, read: readCentered}
	whitened, err := source.whiten(ctx, feature.FilterCount, seed.DeriveSeed(subspaceStream), progress)
	if err != nil {
		return Result{}, err
	}
	rotation, err := JADE(ctx, whitened.samples, feature.FilterCount)
	if err != nil {
		return Result{}, err
	}
	var filters mat.Dense
	filters.Mul(rotation, whitened.whitener)
	totalVariance := sumOfSquares/float64(len(locations)) - floats.Dot(mean, mean)
	return Result{Basis: convertToBasis(&filters), Variance: whitened.variance / totalVariance}, nil
}

// convertToBasis converts rows to filters, subtracting each row's mean, which is rounding error.
func convertToBasis(rows *mat.Dense) *feature.Basis {
	basis := new(feature.Basis)
	for i := range basis {
		mean := floats.Sum(rows.RawRowView(i)) / feature.PatchLength
		for j, weight := range rows.RawRowView(i) {
			basis[i][j] = float32(weight - mean)
		}
	}
	return basis
}
