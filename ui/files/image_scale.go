package files

import (
	"context"
	"image"
	"image/color"
	"math"
	"slices"

	"overlook/model/compute"
)

// downscaleImage applies a box filter to the rows of source and then to the columns, rounding to 8 bits after each
// pass. size must not exceed source.size. The built-in basis was learned from pixels scaled with this arithmetic.
//
// The kernel scaler of x/image/draw cannot be canceled, and buffers 32 bytes per target column and source row.
func downscaleImage(ctx context.Context, source orientedImage, size image.Point) (*image.NRGBA, error) {
	result := image.NewNRGBA(image.Rectangle{Max: size})
	xWindows := computeBoxWindows(source.size.X, size.X)
	yWindows := computeBoxWindows(source.size.Y, size.Y)
	err := compute.ParallelForWithScratch(ctx, size.Y, nil, func(scratch *scaleScratch, y int) error {
		rowCount := yWindows[y].end - yWindows[y].start
		scratch.row = slices.Grow(scratch.row[:0], source.size.X)[:source.size.X]
		scratch.columns = slices.Grow(scratch.columns[:0], size.X*rowCount)[:size.X*rowCount]
		for rowIndex := range rowCount {
			source.readRow(yWindows[y].start+rowIndex, scratch.row)
			for x, window := range xWindows {
				scratch.columns[x*rowCount+rowIndex] = averagePixels(scratch.row[window.start:window.end])
			}
		}
		for x := range size.X {
			result.SetNRGBA(x, y, averagePixels(scratch.columns[x*rowCount:][:rowCount]))
		}
		return nil
	})
	return result, err
}

// scaleScratch holds one worker's buffers.
type scaleScratch struct {
	row     []color.NRGBA // one source row
	columns []color.NRGBA // the scaled source rows of one target row, in column-major order
}

// boxWindow is a half-open range of source indices.
type boxWindow struct{ start, end int }

// computeBoxWindows returns, for each target pixel, the source pixels whose centers lie in it or on its boundary.
func computeBoxWindows(sourceLength, targetLength int) []boxWindow {
	scale := float64(sourceLength) / float64(targetLength)
	windows := make([]boxWindow, targetLength)
	for i := range windows {
		center := (float64(i)+0.5)*scale - 0.5
		isOutside := func(index int) bool { return math.Abs(float64(index)-center)/scale > 0.5 }
		first := max(0, int(center-scale))
		last := min(sourceLength-1, int(center+scale))
		for first < last && isOutside(first) {
			first++
		}
		for first < last && isOutside(last) {
			last--
		}
		windows[i] = boxWindow{first, last + 1}
	}
	return windows
}

// averagePixels returns the mean color, weighted by alpha, and the mean alpha.
func averagePixels(pixels []color.NRGBA) color.NRGBA {
	boxWeight := 1 / float64(len(pixels))
	var red, green, blue, alpha float64
	for _, pixel := range pixels {
		weight := float64(pixel.A) * boxWeight
		red += float64(pixel.R) * weight
		green += float64(pixel.G) * weight
		blue += float64(pixel.B) * weight
		alpha += weight
	}
	if alpha == 0 {
		return color.NRGBA{}
	}
	inverseAlpha := 1 / alpha
	return color.NRGBA{
		R: uint8(red*inverseAlpha + 0.5),
		G: uint8(green*inverseAlpha + 0.5),
		B: uint8(blue*inverseAlpha + 0.5),
		A: uint8(alpha + 0.5),
	}
}
