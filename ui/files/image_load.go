package files

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"math"
	"os"

	"golang.org/x/sync/semaphore"

	"overlook/model/display"
)

// Sizes in pixels.
const (
	MaxPixelCount    = 100_000_000
	DefaultImageSize = 400
	MaxImageSize     = 4000
)

// decodedPixels limits the number of pixels in memory at full resolution, over all goroutines.
var decodedPixels = semaphore.NewWeighted(MaxPixelCount)

// ScaleFunc returns the downscaling factor for an image whose longer side has longerSide pixels.
type ScaleFunc func(longerSide int) float64

// LimitLongerSide returns a ScaleFunc that scales the longer side down to size, and never up.
func LimitLongerSide(size int) ScaleFunc {
	return func(longerSide int) float64 { return max(1, float64(longerSide)/float64(size)) }
}

// LoadedImage is an upright image, composited over white, with its downscaling factor.
type LoadedImage struct {
	display.Image
	Factor       float64
	OriginalSize image.Point // of the upright image at full resolution
}

// MapToOriginal maps a pixel of the scaled image to the upright image at full resolution.
func (l LoadedImage) MapToOriginal(pixel image.Point) image.Point {
	return image.Pt(int(float64(pixel.X)*l.Factor), int(float64(pixel.Y)*l.Factor))
}

// LoadImage reads the image at path, applies its EXIF orientation, scales it down and composites it over white.
// The color profile is ignored. Only the first frame of an animation is decoded.
func LoadImage(ctx context.Context, path string, computeFactor ScaleFunc) (LoadedImage, error) {
	file, err := os.Open(path)
	if err != nil {
		return LoadedImage{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return LoadedImage{}, err
	}
	content := io.NewSectionReader(contextReader{ctx, file}, 0, info.Size())

	format, config, err := readHeader(content)
	pixelCount := int64(config.Width) * int64(config.Height)
	switch {
	case ctx.Err() != nil:
		return LoadedImage{}, ctx.Err()
	case errors.As(err, new(*fs.PathError)):
		return LoadedImage{}, err
	case err != nil:
		return LoadedImage{}, fmt.Errorf("%s is empty, damaged, or not a supported %s image: %w",
			path, ImageFormatNames, err)
	case min(config.Width, config.Height) < 1:
		return LoadedImage{}, fmt.Errorf("%s is empty: it has %d × %d pixels", path, config.Width, config.Height)
	case pixelCount > MaxPixelCount || max(config.Width, config.Height) > MaxPixelCount: // the product can overflow
		return LoadedImage{}, fmt.Errorf("%s has %d × %d pixels, and the limit is 100 megapixels",
			path, config.Width, config.Height)
	}

	err = decodedPixels.Acquire(ctx, pixelCount)
	if err != nil {
		return LoadedImage{}, err
	}
	defer decodedPixels.Release(pixelCount)
	decoded, err := decodeImage(content, format)
	if ctx.Err() != nil {
		return LoadedImage{}, ctx.Err()
	}
	if err != nil {
		return LoadedImage{}, fmt.Errorf("%s is damaged or truncated: %w", path, err)
	}

	upright := orientImage(decoded, readOrientation(content, format.metadata))
	factor := computeFactor(max(upright.size.X, upright.size.Y))
	scaleLength := func(length int) int { return max(1, scaleCoordinate(length, factor)) }
	scaled, err := downscaleImage(ctx, upright, image.Pt(scaleLength(upright.size.X), scaleLength(upright.size.Y)))
	if err != nil {
		return LoadedImage{}, err
	}
	return LoadedImage{compositeOverWhite(scaled), factor, upright.size}, nil
}

// scaleCoordinate maps a coordinate at full resolution to the nearest one of an image that is scaled down by factor.
func scaleCoordinate(coordinate int, factor float64) int {
	return int(float64(coordinate)/factor + 0.5)
}

func compositeOverWhite(source *image.NRGBA) display.Image {
	result := display.NewImage(source.Rect.Dx(), source.Rect.Dy())
	for y := range result.Height {
		for x := range result.Width {
			pixel := source.NRGBAAt(x, y)
			channels := result.RowSlice(x, y, 1)
			for i, value := range [3]uint8{pixel.R, pixel.G, pixel.B} {
				channels[i] -= (1 - float32(value)/math.MaxUint8) * (float32(pixel.A) / 255)
			}
		}
	}
	return result
}

// contextReader fails every read after ctx is canceled, which stops a decoder in the middle of a file.
type contextReader struct {
	ctx    context.Context
	source io.ReaderAt
}

func (r contextReader) ReadAt(buffer []byte, offset int64) (int, error) {
	if r.ctx.Err() != nil {
		return 0, r.ctx.Err()
	}
	return r.source.ReadAt(buffer, offset)
}
