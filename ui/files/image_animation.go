package files

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"io"
	"slices"

	"golang.org/x/image/riff"
	"golang.org/x/image/webp"
)

// decodeGIF decodes only the first frame, at its position on the logical screen.
func decodeGIF(content *io.SectionReader) (image.Image, error) {
	config, err := gif.DecodeConfig(cloneReader(content))
	if err != nil {
		return nil, err
	}
	frame, err := gif.Decode(cloneReader(content))
	if err != nil {
		return nil, err
	}
	// Only gif.DecodeAll returns the background color index, and it decodes every frame.
	const backgroundIndexOffset = 11
	var backgroundIndex [1]byte
	_, err = content.ReadAt(backgroundIndex[:], backgroundIndexOffset)
	if err != nil {
		return nil, err
	}
	var background color.Color = color.Transparent
	globalPalette, _ := config.ColorModel.(color.Palette)
	if int(backgroundIndex[0]) < len(globalPalette) && frame.(*image.Paletted).Opaque() {
		background = globalPalette[backgroundIndex[0]]
	}
	return drawOnCanvas(frame, frame.Bounds().Min, config, background), nil
}

// Layout of the WebP container, in bytes.
const (
	riffSizeOffset        = 4
	riffHeaderLength      = 8
	webpChunkIDOffset     = 12 // of the first chunk
	webpFlagsOffset       = 20 // of the feature flags in a file that starts with a VP8X chunk
	webpAnimationFlag     = 1 << 1
	webpAlphaFlag         = 1 << 4
	webpFrameHeaderLength = 16 // of an ANMF chunk: x/2, y/2, width-1, height-1, duration (3 bytes each), flags
)

// Offsets within the header of an ANMF chunk, in bytes.
const (
	frameXOffset        = 0
	frameYOffset        = 3
	frameWidthOffset    = 6
	frameHeightOffset   = 9
	frameDurationOffset = 12
)

// decodeWebP decodes a still image, or the first frame of an animation, which webp.Decode rejects.
func decodeWebP(content *io.SectionReader) (image.Image, error) {
	var header [webpFlagsOffset + 1]byte
	_, err := content.ReadAt(header[:], 0)
	if err != nil {
		return nil, err
	}
	isExtended := bytes.HasPrefix(header[webpChunkIDOffset:], []byte("VP8X"))
	if !isExtended || header[webpFlagsOffset]&webpAnimationFlag == 0 {
		return webp.Decode(content)
	}
	config, err := webp.DecodeConfig(cloneReader(content))
	if err != nil {
		return nil, err
	}
	chunk, err := readFirstWebPFrame(content)
	if err != nil {
		return nil, err
	}
	origin := image.Pt(2*decodeUint24(chunk[frameXOffset:]), 2*decodeUint24(chunk[frameYOffset:]))
	end := origin.Add(image.Pt(decodeUint24(chunk[frameWidthOffset:])+1, decodeUint24(chunk[frameHeightOffset:])+1))
	if end.X > config.Width || end.Y > config.Height {
		return nil, fmt.Errorf("the first frame ends at %v, outside the %d × %d canvas",
			end, config.Width, config.Height)
	}
	frame, err := webp.Decode(bytes.NewReader(wrapWebPFrame(chunk)))
	if err != nil {
		return nil, err
	}
	return drawOnCanvas(frame, origin, config, color.Transparent), nil
}

// readFirstWebPFrame returns the payload of the first ANMF chunk, which is at least webpFrameHeaderLength long.
func readFirstWebPFrame(content io.Reader) ([]byte, error) {
	_, chunks, err := riff.NewReader(content)
	if err != nil {
		return nil, err
	}
	for {
		id, length, payload, err := chunks.Next()
		if err != nil {
			return nil, fmt.Errorf("no animation frame: %w", err)
		}
		if string(id[:]) != "ANMF" {
			continue
		}
		if length < webpFrameHeaderLength {
			return nil, fmt.Errorf("the ANMF chunk has only %d bytes", length)
		}
		return io.ReadAll(payload)
	}
}

// wrapWebPFrame converts the payload of an ANMF chunk to a still WebP file.
func wrapWebPFrame(chunk []byte) []byte {
	dimensions := chunk[frameWidthOffset:frameDurationOffset]
	bitstream := chunk[webpFrameHeaderLength:]
	var flags byte
	if bytes.HasPrefix(bitstream, []byte("ALPH")) {
		flags = webpAlphaFlag
	}
	header := []byte("RIFF\x00\x00\x00\x00WEBPVP8X\x0a\x00\x00\x00")
	file := slices.Concat(header, []byte{flags, 0, 0, 0}, dimensions, bitstream)
	binary.LittleEndian.PutUint32(file[riffSizeOffset:], uint32(len(file)-riffHeaderLength))
	return file
}

func decodeUint24(littleEndian []byte) int {
	return int(littleEndian[0]) | int(littleEndian[1])<<8 | int(littleEndian[2])<<16
}

// drawOnCanvas returns an image of the size in config, with frame at origin and background elsewhere.
func drawOnCanvas(frame image.Image, origin image.Point, config image.Config, background color.Color) image.Image {
	bounds := image.Rect(0, 0, config.Width, config.Height)
	if frame.Bounds() == bounds {
		return frame
	}
	canvas := image.NewRGBA(bounds)
	draw.Draw(canvas, bounds, image.NewUniform(background), image.Point{}, draw.Src)
	target := image.Rectangle{Min: origin, Max: origin.Add(frame.Bounds().Size())}
	draw.Draw(canvas, target, frame, frame.Bounds().Min, draw.Src)
	return canvas
}
