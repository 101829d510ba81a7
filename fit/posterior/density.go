package posterior

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Bandwidth selection by Silverman's rule: bandwidth = silvermanFactor·SD·drawCount^(−1/5).
const (
	silvermanFactor     = 1.06
	normalHDIWidthInSDs = 3.92 // at the 95% level
	minBandwidth        = 0.5  // in grid steps
	kernelRadiusInSDs   = 3
)

// EstimateDensity estimates the density of the draws at pointCount evenly spaced points from low to high,
// with a Gaussian kernel. hdiWidth, the width of the draws' 95% HDI, sets the bandwidth.
func EstimateDensity(chains [][]float64, hdiWidth, low, high float64, pointCount int) []float64 {
	density := make([]float64, pointCount)
	drawCount := float64(len(chains) * len(chains[0]))
	step := (high - low) / float64(pointCount-1)
	bandwidth := silvermanFactor * hdiWidth / normalHDIWidthInSDs * math.Pow(drawCount, -0.2) / step
	bandwidth = min(max(bandwidth, minBandwidth), float64(pointCount))
	if !(step > 0 && bandwidth > 0 && drawCount > 0) {
		return density
	}
	kernelRadius := int(kernelRadiusInSDs*bandwidth) + 1
	counts := make([]float64, pointCount+2*kernelRadius)
	origin := low - (float64(kernelRadius)+0.5)*step
	inverseStep := 1 / step
	for _, chain := range chains {
		for _, x := range chain {
			if bin := (x - origin) * inverseStep; bin >= 0 && bin < float64(len(counts)) {
				counts[int(bin)]++
			}
		}
	}
	kernel := make([]float64, 2*kernelRadius+1)
	for i := range kernel {
		z := float64(i-kernelRadius) / bandwidth
		kernel[i] = math.Exp(-z * z / 2)
	}
	floats.Scale(1/(floats.Sum(kernel)*drawCount*step), kernel)
	for i := range density {
		density[i] = floats.Dot(kernel, counts[i:i+len(kernel)])
	}
	return density
}

// estimateMode returns the location of the maximum density in [low, high], the draws' 95% HDI.
func estimateMode(chains [][]float64, low, high float64) float64 {
	const pointCount = 201
	density := EstimateDensity(chains, high-low, low, high, pointCount)
	return low + (high-low)*float64(floats.MaxIdx(density))/(pointCount-1)
}
