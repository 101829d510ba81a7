package compute

import "image"

// WindowAverager computes moving averages over a grid with a summed-area table, so its time does not depend on the
// window's size. It is not safe for concurrent use.
type WindowAverager struct {
	size, windowSize image.Point
	// sums[y·(size.X + 1) + x] is the sum of the values above row y and left of column x.
	sums []float64
}

// NewWindowAverager returns an averager for grids of the given size. windowSize must be positive.
func NewWindowAverager(size, windowSize image.Point) *WindowAverager {
	return &WindowAverager{size: size, windowSize: windowSize, sums: make([]float64, (size.X+1)*(size.Y+1))}
}

// Average replaces each of values, which are in row-major order, by the mean of the window centered on it. A window
// is clipped to the grid.
func (a *WindowAverager) Average(values []float64) {
	stride := a.size.X + 1
	for y := range a.size.Y {
		var rowSum float64
		for x, value := range values[y*a.size.X:][:a.size.X] {
			rowSum += value
			a.sums[(y+1)*stride+x+1] = a.sums[y*stride+x+1] + rowSum
		}
	}
	for y := range a.size.Y {
		top, bottom := clipWindow(y, a.windowSize.Y, a.size.Y)
		upper, lower := a.sums[top*stride:], a.sums[bottom*stride:]
		for x := range a.size.X {
			left, right := clipWindow(x, a.windowSize.X, a.size.X)
			sum := lower[right] - lower[left] - upper[right] + upper[left]
			values[y*a.size.X+x] = sum / float64((right-left)*(bottom-top))
		}
	}
}

// clipWindow returns the half-open range of windowLength indices around center, clipped to [0, length).
func clipWindow(center, windowLength, length int) (start, end int) {
	start = center - windowLength/2
	return max(0, start), min(length, start+windowLength)
}
