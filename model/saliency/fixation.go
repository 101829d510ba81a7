package saliency

import (
	"image"
	"math"
)

// Map holds the saliency at every point, in row-major order.
type Map struct {
	Width, Height int // in points
	Values        []float32
}

// Point holds the terms at the pixel (2X, 2Y).
type Point struct {
	X, Y          int16
	Task, Generic float32
}

// Terms returns the point's terms.
func (p Point) Terms() Terms { return Terms{float64(p.Task), float64(p.Generic)} }

// SparseTermMap holds the points of an image that have nonzero terms.
type SparseTermMap struct {
	Width, Height int // in pixels
	Points        []Point
}

// ToSparse returns the map's values as the generic terms of an image of width × height pixels.
func (m Map) ToSparse(width, height int) SparseTermMap {
	termMap := SparseTermMap{Width: width, Height: height, Points: make([]Point, len(m.Values))}
	for i, saliency := range m.Values {
		termMap.Points[i] = Point{X: int16(i % m.Width), Y: int16(i / m.Width), Generic: saliency}
	}
	return termMap
}

// FindMaxIndex returns the index of the most salient point.
func FindMaxIndex(points []Point, w Weights) (bestIndex int) {
	maxSaliency := math.Inf(-1)
	for i, p := range points {
		if saliency := w.Weigh(p.Terms()).Sum(); saliency > maxSaliency {
			bestIndex, maxSaliency = i, saliency
		}
	}
	return bestIndex
}

// MaxFixationCount is the maximum length of a scanpath.
const MaxFixationCount = 40

const (
	// sigmasPerImageWidth is the ratio of the image width to σ, the SD of the inhibition kernel.
	sigmasPerImageWidth = 16
	// kernelRadiusSigmas times σ is the kernel's radius in points, which is 6σ in pixels.
	kernelRadiusSigmas = 3
	// minFixatedSaliency is the saliency that a point must exceed to be fixated.
	minFixatedSaliency = 1e-6
)

// FixationGenerator selects fixations by maximum saliency, with inhibition of return. The zero value
// is ready for Start.
type FixationGenerator struct {
	width, height    int     // in points
	sigma            float64 // in pixels
	candidates       []fixationCandidate
	bestIndex        int
	fixationCount    int
	kernelX, kernelY []float32 // the factors of the separable inhibition kernel
}

type fixationCandidate struct {
	x, y                 uint16
	saliency, inhibition float32
}

// Start resets the generator to termMap weighted by w, reusing its buffers.
func (g *FixationGenerator) Start(termMap SparseTermMap, w Weights) {
	g.width, g.height = (termMap.Width+1)/2, (termMap.Height+1)/2
	g.sigma = float64(termMap.Width) / sigmasPerImageWidth
	g.candidates = g.candidates[:0]
	g.bestIndex = 0
	g.fixationCount = 0
	for _, p := range termMap.Points {
		if saliency := float32(w.Weigh(p.Terms()).Sum()); saliency > 0 {
			g.candidates = append(g.candidates, fixationCandidate{x: uint16(p.X), y: uint16(p.Y), saliency: saliency})
			lastIndex := len(g.candidates) - 1
			if saliency >= g.candidates[g.bestIndex].saliency && g.outranksBest(lastIndex) {
				g.bestIndex = lastIndex
			}
		}
	}
}

// outranksBest reports whether candidate i is more salient than the best one, or precedes it in row-major order.
func (g *FixationGenerator) outranksBest(i int) bool {
	a, b := &g.candidates[i], &g.candidates[g.bestIndex]
	return a.saliency > b.saliency || a.y < b.y || a.y == b.y && a.x < b.x
}

// Next fixates the most salient point, returns its pixel, and inhibits around it:
//
//	R ← exp(−distance²/2σ²) + R/2,  S ← S·max(0, 1 − R).
func (g *FixationGenerator) Next() (pixel image.Point, ok bool) {
	isExhausted := len(g.candidates) == 0 || g.candidates[g.bestIndex].saliency <= minFixatedSaliency
	if isExhausted || g.fixationCount == MaxFixationCount {
		return pixel, false
	}
	x, y := int(g.candidates[g.bestIndex].x), int(g.candidates[g.bestIndex].y)
	g.kernelX = g.computeGaussianKernel(g.kernelX, g.width, x)
	g.kernelY = g.computeGaussianKernel(g.kernelY, g.height, y)
	g.fixationCount++
	candidates := g.candidates
	kernelX, kernelY := g.kernelX, g.kernelY
	maxSaliency := float32(minFixatedSaliency)
	candidates[g.bestIndex].saliency = 0
	for i := range candidates {
		p := &candidates[i]
		p.inhibition = kernelX[p.x]*kernelY[p.y] + p.inhibition/2
		if p.inhibition >= 1 {
			p.saliency = 0
			continue
		}
		p.saliency *= 1 - p.inhibition
		if p.saliency >= maxSaliency && (p.saliency > maxSaliency || g.outranksBest(i)) {
			g.bestIndex, maxSaliency = i, p.saliency
		}
	}
	return image.Pt(2*x, 2*y), true
}

// computeGaussianKernel writes the kernel along one axis into buffer. Truncation avoids subnormal
// values, on which arithmetic is slow.
func (g *FixationGenerator) computeGaussianKernel(buffer []float32, length, center int) []float32 {
	buffer = append(buffer[:0], make([]float32, length)...)
	radius := int(kernelRadiusSigmas * g.sigma)
	for i := max(0, center-radius); i < min(length, center+radius+1); i++ {
		z := 2 * float64(i-center) / g.sigma
		buffer[i] = float32(math.Exp(-z * z / 2))
	}
	return buffer
}

// ResidualMap returns the saliency after the inhibition from all fixations so far.
func (g *FixationGenerator) ResidualMap() Map {
	m := Map{Width: g.width, Height: g.height, Values: make([]float32, g.width*g.height)}
	for _, p := range g.candidates {
		m.Values[int(p.y)*g.width+int(p.x)] = p.saliency
	}
	return m
}
