package photo

import (
	"image"

	"overlook/model/display"
	"overlook/ui/canvas"
)

const channelCount = 3

// drawPixels fills c with an area of source. A half cell gets the mean of the pixels under it, and graphics are
// interpolated.
func drawPixels(c canvas.Canvas, source display.Image, area image.Rectangle) {
	const maxByte = 255
	originX, originY := float64(area.Min.X), float64(area.Min.Y)
	c.DrawImage(area.Dx(), area.Dy(), func(left, top, right, bottom float64) (canvas.Color, float64) {
		var rgb [channelCount]float32
		if c.HasGraphics() {
			rgb = interpolatePixel(source, originX+(left+right)/2, originY+(top+bottom)/2)
		} else {
			rgb = averagePixels(source, image.Rect(int(left), int(top), int(right), int(bottom)).Add(area.Min))
		}
		red, green, blue := uint8(maxByte*rgb[0]), uint8(maxByte*rgb[1]), uint8(maxByte*rgb[2])
		level := float64(rgb[0]+rgb[1]+rgb[2]) / channelCount
		if c.HasGraphics() { // pixels have no palette
			return canvas.NewRGB(red, green, blue), level
		}
		return c.QuantizeColor(red, green, blue), level
	})
}

// averagePixels reads at least one pixel.
func averagePixels(source display.Image, area image.Rectangle) (mean [channelCount]float32) {
	width, height := max(1, area.Dx()), max(1, area.Dy())
	for y := range height {
		for i, value := range source.RowSlice(area.Min.X, area.Min.Y+y, width) {
			mean[i%channelCount] += value
		}
	}
	for i := range mean {
		mean[i] /= float32(width * height)
	}
	return mean
}

// interpolatePixel is bilinear between the centers of the pixels.
func interpolatePixel(source display.Image, x, y float64) (rgb [channelCount]float32) {
	x, y = max(0, x-0.5), max(0, y-0.5)
	column, row := int(x), int(y)
	fractionX, fractionY := float32(x)-float32(column), float32(y)-float32(row)
	nextColumn, nextRow := min(column+1, source.Width-1), min(row+1, source.Height-1)
	upperLeft, upperRight := source.RowSlice(column, row, 1), source.RowSlice(nextColumn, row, 1)
	lowerLeft, lowerRight := source.RowSlice(column, nextRow, 1), source.RowSlice(nextColumn, nextRow, 1)
	for i := range rgb {
		above := upperLeft[i] + fractionX*(upperRight[i]-upperLeft[i])
		below := lowerLeft[i] + fractionX*(lowerRight[i]-lowerLeft[i])
		rgb[i] = above + fractionY*(below-above)
	}
	return rgb
}
