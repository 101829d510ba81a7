package files

import (
	"errors"
	"fmt"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bep/imagemeta"
	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
	"golang.org/x/image/webp"
)

// ImageFormatNames lists the supported formats for help text and error messages.
const ImageFormatNames = "PNG, JPEG, GIF, WebP, BMP or TIFF"

// imageFormat describes how to recognize and decode one file format.
type imageFormat struct {
	extensions   []string
	signatures   []string // alternative prefixes of the file's content
	decodeConfig func(io.Reader) (image.Config, error)
	decode       func(*io.SectionReader) (image.Image, error)
	metadata     imagemeta.ImageFormat // zero for a format without EXIF
}

var imageFormats = []imageFormat{
	{[]string{".png"}, []string{"\x89PNG"}, png.DecodeConfig, adaptDecoder(png.Decode), imagemeta.PNG},
	{[]string{".jpg", ".jpeg"}, []string{"\xff\xd8"}, jpeg.DecodeConfig, adaptDecoder(jpeg.Decode), imagemeta.JPEG},
	{[]string{".gif"}, []string{"GIF8"}, gif.DecodeConfig, decodeGIF, 0},
	{[]string{".webp"}, []string{"RIFF"}, webp.DecodeConfig, decodeWebP, imagemeta.WebP},
	{[]string{".bmp"}, []string{"BM"}, bmp.DecodeConfig, adaptDecoder(bmp.Decode), 0},
	{[]string{".tif", ".tiff"}, []string{"II", "MM"}, tiff.DecodeConfig, adaptDecoder(tiff.Decode), imagemeta.TIFF},
}

func adaptDecoder(decode func(io.Reader) (image.Image, error)) func(*io.SectionReader) (image.Image, error) {
	return func(content *io.SectionReader) (image.Image, error) { return decode(content) }
}

// IsImagePath reports whether path has the extension of a supported format.
func IsImagePath(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return slices.ContainsFunc(imageFormats, func(format imageFormat) bool {
		return slices.Contains(format.extensions, extension)
	})
}

// readHeader identifies the format of content by its signature, and reads its dimensions.
func readHeader(content *io.SectionReader) (_ imageFormat, _ image.Config, err error) {
	defer recoverDecoderPanic(&err)
	const maxSignatureLength = 4
	prefix, err := io.ReadAll(io.NewSectionReader(content, 0, maxSignatureLength))
	if err != nil {
		return imageFormat{}, image.Config{}, err
	}
	matchesPrefix := func(signature string) bool { return strings.HasPrefix(string(prefix), signature) }
	for _, format := range imageFormats {
		if slices.ContainsFunc(format.signatures, matchesPrefix) {
			config, err := format.decodeConfig(cloneReader(content))
			return format, config, err
		}
	}
	return imageFormat{}, image.Config{}, errors.New("unknown file signature")
}

// decodeImage decodes the first frame of content at full resolution.
func decodeImage(content *io.SectionReader, format imageFormat) (_ image.RGBA64Image, err error) {
	defer recoverDecoderPanic(&err)
	decoded, err := format.decode(cloneReader(content))
	if err != nil {
		return nil, err
	}
	if decoded.Bounds().Empty() {
		return nil, errors.New("the first frame has no pixels")
	}
	return decoded.(image.RGBA64Image), nil // every image type of the standard library implements it
}

// recoverDecoderPanic converts a panic to an error, so that one malformed file does not abort a batch.
func recoverDecoderPanic(err *error) {
	cause := recover()
	if cause != nil {
		*err = fmt.Errorf("decoder panic: %v", cause)
	}
}

// cloneReader returns an independent reader of content, positioned at offset 0.
func cloneReader(content *io.SectionReader) *io.SectionReader {
	return io.NewSectionReader(content, 0, content.Size())
}
