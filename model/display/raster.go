package display

import (
	"image"
	"math"
)

// Sizes in pixels.
const (
	CellSize         = 50
	MaxJitter        = 3
	ItemRadiusPixels = 10 // maximum distance from an item's center, along x or y
)

// Image holds interleaved red, green and blue values in [0, 1], in row-major order.
type Image struct {
	Width, Height int
	Pix           []float32
}

// NewImage returns a white image.
func NewImage(width, height int) Image { return newUniformImage(width, height, 1) }

func newUniformImage(width, height int, intensity float32) Image {
	img := Image{Width: width, Height: height, Pix: make([]float32, 3*width*height)}
	for i := range img.Pix {
		img.Pix[i] = intensity
	}
	return img
}

// RowSlice returns the values of pixelCount consecutive pixels, starting at (x, y).
func (img Image) RowSlice(x, y, pixelCount int) []float32 {
	return img.Pix[3*(y*img.Width+x):][:3*pixelCount]
}

// LocateItem returns the pixel at the center of item, which includes its jitter.
func (d Display) LocateItem(item Item) image.Point {
	return d.Layout.LocateCenter(item.Cell).Add(image.Pt(item.DX, item.DY))
}

// Coverage returns the fraction of the pixel at offset (dx, dy) from the item's center that the item covers.
func (a Appearance) Coverage(dx, dy int) float64 {
	// Coverage falls linearly to zero over the last pixel before these distances.
	const maxAxialDistance, maxLateralDistance, maxCircleDistance, maxDiamondDistance = 10.5, 3, 8.5, 7.7
	computeRamp := func(limit, distance float64) float64 { return min(1, max(0, limit-math.Abs(distance))) }
	coverBar := func(axial, lateral float64) float64 {
		return computeRamp(maxAxialDistance, axial) * computeRamp(maxLateralDistance, lateral)
	}
	x, y := float64(dx), float64(dy)
	switch a.Shape {
	case Circle:
		return computeRamp(maxCircleDistance, math.Hypot(x, y))
	case Diamond:
		return computeRamp(maxDiamondDistance, (math.Abs(x)+math.Abs(y))/math.Sqrt2)
	case Cross:
		return max(coverBar(x, y), coverBar(y, x))
	default:
		sin, cos := math.Sincos(a.Angle * math.Pi / 180)
		return coverBar(x*sin-y*cos, x*cos+y*sin)
	}
}

var hueIntensities = [...][3]float32{{1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1}}

// listIntensities returns the color's red, green and blue values.
func (c Color) listIntensities() [3]float32 {
	if c.IsGray {
		lightness := float32(c.Lightness())
		return [3]float32{lightness, lightness, lightness}
	}
	return hueIntensities[int(c.Hue)]
}

// RGBA implements color.Color.
func (c Color) RGBA() (r, g, b, a uint32) {
	values := c.listIntensities()
	scale := func(intensity float32) uint32 { return uint32(intensity * math.MaxUint16) }
	return scale(values[0]), scale(values[1]), scale(values[2]), math.MaxUint16
}

// BackgroundGrayLevel is the level of a gray background.
const BackgroundGrayLevel = 50

// Rasterize renders the display.
func (d Display) Rasterize() Image {
	background := float32(1)
	if d.HasGrayBackground {
		background = float32(NewGray(BackgroundGrayLevel).Lightness())
	}
	size := d.Layout.MeasureImage()
	img := newUniformImage(size.X, size.Y, background)
	for _, item := range d.Items {
		center := d.LocateItem(item)
		for dy := -ItemRadiusPixels; dy <= ItemRadiusPixels; dy++ {
			for dx := -ItemRadiusPixels; dx <= ItemRadiusPixels; dx++ {
				coverage := float32(item.Coverage(dx, dy))
				pixel := img.RowSlice(center.X+dx, center.Y+dy, 1)
				for channel, intensity := range item.Color.listIntensities() {
					pixel[channel] = (1-coverage)*background + coverage*intensity
				}
			}
		}
	}
	return img
}
