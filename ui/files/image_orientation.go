package files

import (
	"image"
	"image/color"
	"io"

	"github.com/bep/imagemeta"
)

// orientation is the transform that makes a stored image upright. The zero value is the identity.
type orientation struct {
	flipX, flipY bool // reverse an axis of the stored image
	transpose    bool // then swap the axes
}

// exifOrientations maps values of the EXIF Orientation tag to transforms. Any other value is the identity.
var exifOrientations = map[uint16]orientation{
	2: {flipX: true},
	3: {flipX: true, flipY: true},
	4: {flipY: true},
	5: {transpose: true},
	6: {flipY: true, transpose: true},
	7: {flipX: true, flipY: true, transpose: true},
	8: {flipX: true, transpose: true},
}

// readOrientation returns the EXIF orientation of content, or the identity if the tag is absent or unreadable.
func readOrientation(content *io.SectionReader, format imagemeta.ImageFormat) orientation {
	var value uint16
	// The error is discarded because invalid metadata must not make valid pixels unreadable.
	_, _ = imagemeta.Decode(imagemeta.Options{
		R:           cloneReader(content),
		ImageFormat: format,
		Sources:     imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool {
			return tag.Namespace == "IFD0" && tag.Tag == "Orientation"
		},
		HandleTag: func(tag imagemeta.TagInfo) error {
			value, _ = tag.Value.(uint16)
			return imagemeta.ErrStopWalking
		},
	})
	return exifOrientations[value]
}

// orientedImage is an upright view of a stored image, which avoids a rotated copy at full resolution.
// Its pixel (x, y) is the stored pixel origin + x·xStep + y·yStep.
type orientedImage struct {
	stored               image.RGBA64Image
	size                 image.Point
	origin, xStep, yStep image.Point
}

func orientImage(stored image.RGBA64Image, transform orientation) orientedImage {
	bounds := stored.Bounds()
	view := orientedImage{stored, bounds.Size(), bounds.Min, image.Pt(1, 0), image.Pt(0, 1)}
	if transform.flipX {
		view.origin.X = bounds.Max.X - 1
		view.xStep.X = -1
	}
	if transform.flipY {
		view.origin.Y = bounds.Max.Y - 1
		view.yStep.Y = -1
	}
	if transform.transpose {
		view.size = image.Pt(view.size.Y, view.size.X)
		view.xStep, view.yStep = view.yStep, view.xStep
	}
	return view
}

// readRow fills row, of length size.X, with the pixels of row y.
// It avoids image.Image.At, which allocates for each pixel.
func (view orientedImage) readRow(y int, row []color.NRGBA) {
	point := view.origin.Add(view.yStep.Mul(y))
	switch stored := view.stored.(type) {
	case *image.YCbCr:
		readYCbCrRow(stored, point, view.xStep, row)
	case *image.NYCbCrA:
		readYCbCrRow(&stored.YCbCr, point, view.xStep, row)
		for x := range row {
			row[x].A = stored.A[stored.AOffset(point.X, point.Y)]
			point = point.Add(view.xStep)
		}
	case *image.NRGBA:
		for x := range row {
			row[x] = stored.NRGBAAt(point.X, point.Y)
			point = point.Add(view.xStep)
		}
	default:
		for x := range row {
			row[x] = unpremultiplyAlpha(stored.RGBA64At(point.X, point.Y))
			point = point.Add(view.xStep)
		}
	}
}

func readYCbCrRow(source *image.YCbCr, point, step image.Point, row []color.NRGBA) {
	for x := range row {
		luma := source.Y[source.YOffset(point.X, point.Y)]
		chromaIndex := source.COffset(point.X, point.Y)
		red, green, blue := color.YCbCrToRGB(luma, source.Cb[chromaIndex], source.Cr[chromaIndex])
		row[x] = color.NRGBA{red, green, blue, 0xff}
		point = point.Add(step)
	}
}

func unpremultiplyAlpha(pixel color.RGBA64) color.NRGBA {
	if pixel.A == 0xffff {
		return color.NRGBA{uint8(pixel.R >> 8), uint8(pixel.G >> 8), uint8(pixel.B >> 8), 0xff}
	}
	if pixel.A == 0 {
		return color.NRGBA{}
	}
	divideByAlpha := func(value uint16) uint8 { return uint8(uint32(value) * 0xffff / uint32(pixel.A) >> 8) }
	return color.NRGBA{divideByAlpha(pixel.R), divideByAlpha(pixel.G), divideByAlpha(pixel.B), uint8(pixel.A >> 8)}
}
