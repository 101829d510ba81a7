package files

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeTemporaryFile(t *testing.T, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "image")
	err := os.WriteFile(path, content, 0o666)
	requireNoError(t, err)
	return path
}

func loadBytes(t *testing.T, content []byte, size int) LoadedImage {
	t.Helper()
	loaded, err := LoadImage(t.Context(), writeTemporaryFile(t, content), LimitLongerSide(size))
	requireNoError(t, err)
	return loaded
}

func getRedChannel(loaded LoadedImage) (values []uint8) {
	for pixel := range slices.Chunk(loaded.Pix, 3) {
		values = append(values, uint8(255*pixel[0]+0.5))
	}
	return values
}

func encodePNG(t *testing.T, source image.Image) []byte {
	var buffer bytes.Buffer
	err := png.Encode(&buffer, source)
	requireNoError(t, err)
	return buffer.Bytes()
}

func encodeEXIF(orientation byte) []byte {
	const header = "MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00"
	return append([]byte(header), orientation, 0, 0, 0, 0, 0, 0)
}

func insertPNGEXIF(file, exif []byte) []byte {
	const headerLength = 33
	body := append([]byte("eXIf"), exif...)
	length := binary.BigEndian.AppendUint32(nil, uint32(len(exif)))
	checksum := binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(body))
	return slices.Concat(file[:headerLength], length, body, checksum, file[headerLength:])
}

func TestEveryEXIFOrientation(t *testing.T) {
	stored := encodePNG(t, &image.Gray{Pix: []uint8{1, 2, 3, 4, 5, 6}, Stride: 3, Rect: image.Rect(0, 0, 3, 2)})
	for tag, expected := range map[byte]struct {
		width  int
		values []uint8
	}{
		1: {3, []uint8{1, 2, 3, 4, 5, 6}},
		2: {3, []uint8{3, 2, 1, 6, 5, 4}},
		3: {3, []uint8{6, 5, 4, 3, 2, 1}},
		4: {3, []uint8{4, 5, 6, 1, 2, 3}},
		5: {2, []uint8{1, 4, 2, 5, 3, 6}},
		6: {2, []uint8{4, 1, 5, 2, 6, 3}},
		7: {2, []uint8{6, 3, 5, 2, 4, 1}},
		8: {2, []uint8{3, 6, 2, 5, 1, 4}},
		9: {3, []uint8{1, 2, 3, 4, 5, 6}},
	} {
		loaded := loadBytes(t, insertPNGEXIF(stored, encodeEXIF(tag)), DefaultImageSize)
		actual := getRedChannel(loaded)
		if loaded.Width != expected.width || !slices.Equal(actual, expected.values) {
			t.Errorf("orientation %d: width %d and values %v, expected %v", tag, loaded.Width, actual, expected)
		}
	}
}

func TestCorruptEXIFIsNotFatal(t *testing.T) {
	var buffer bytes.Buffer
	err := jpeg.Encode(&buffer, image.NewGray(image.Rect(0, 0, 16, 8)), nil)
	requireNoError(t, err)
	for index := range encodeEXIF(1) {
		exif := encodeEXIF(1)
		exif[index] = 0xff
		segment := append([]byte("\xff\xe1\x00\x22Exif\x00\x00"), exif...)
		loaded := loadBytes(t, slices.Concat(buffer.Bytes()[:2], segment, buffer.Bytes()[2:]), DefaultImageSize)
		if loaded.Width != 16 {
			t.Errorf("corrupt byte %d: width = %d, expected 16", index, loaded.Width)
		}
	}
}

func TestBoxFilter(t *testing.T) {
	gray := &image.Gray{Pix: []uint8{0, 30, 90, 120, 240}, Stride: 5, Rect: image.Rect(0, 0, 5, 1)}
	column := &image.Gray{Pix: gray.Pix, Stride: 1, Rect: image.Rect(0, 0, 1, 5)}
	translucent := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	translucent.Pix = []uint8{0, 0, 0, 200, 255, 255, 255, 0}
	sixteenBit := image.NewNRGBA64(image.Rect(0, 0, 1, 1))
	sixteenBit.Set(0, 0, color.NRGBA{R: 100, A: 51})
	for name, test := range map[string]struct {
		source   image.Image
		size     int
		expected []uint8
	}{
		"a boundary pixel is in both windows": {gray, 2, []uint8{40, 150}},
		"columns are filtered like rows":      {column, 2, []uint8{40, 150}},
		"colors are weighted by alpha":        {translucent, 1, []uint8{155}},
		"16-bit alpha is applied once":        {sixteenBit, 1, []uint8{224}},
	} {
		actual := getRedChannel(loadBytes(t, encodePNG(t, test.source), test.size))
		if !slices.Equal(actual, test.expected) {
			t.Errorf("%s: values = %v, expected %v", name, actual, test.expected)
		}
	}
}

func encodeGIF(t *testing.T, animation gif.GIF) []byte {
	animation.Delay = make([]int, len(animation.Image))
	var buffer bytes.Buffer
	err := gif.EncodeAll(&buffer, &animation)
	requireNoError(t, err)
	return buffer.Bytes()
}

func TestGIFDecodingAllocatesOnlyTheFirstFrame(t *testing.T) {
	frame := image.NewPaletted(image.Rect(0, 0, 200, 200), color.Palette{color.Black, color.White})
	measureAllocatedBytes := func(frameCount int) uint64 {
		content := encodeGIF(t, gif.GIF{Image: slices.Repeat([]*image.Paletted{frame}, frameCount)})
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		loadBytes(t, content, DefaultImageSize)
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	still := measureAllocatedBytes(1)
	animated := measureAllocatedBytes(1000)
	if animated > still+still/10 {
		t.Errorf("1,000 frames allocate %d bytes, and one frame %d", animated, still)
	}
}

func TestGIFCanvasColor(t *testing.T) {
	for secondColor, expected := range map[color.Color][]uint8{
		color.White:       {90, 0, 90},
		color.Transparent: {255, 0, 255},
	} {
		palette := color.Palette{color.Black, secondColor, color.Gray{90}}
		frame := image.NewPaletted(image.Rect(1, 0, 3, 1), palette)
		frame.Pix[1] = 2
		if secondColor == color.Transparent {
			frame.Pix[1] = 1
		}
		config := image.Config{ColorModel: palette, Width: 3, Height: 1}
		content := encodeGIF(t, gif.GIF{Image: []*image.Paletted{frame}, Config: config, BackgroundIndex: 2})
		actual := getRedChannel(loadBytes(t, content, DefaultImageSize))
		if !slices.Equal(actual, expected) {
			t.Errorf("second color %v: values = %v, expected %v", secondColor, actual, expected)
		}
	}
}

func encodeRIFFChunk(id string, parts ...[]byte) []byte {
	payload := slices.Concat(parts...)
	return slices.Concat([]byte(id), binary.LittleEndian.AppendUint32(nil, uint32(len(payload))), payload)
}

func TestAnimatedWebPGivesItsFirstFrame(t *testing.T) {
	still, err := os.ReadFile("../cli/testdata/transparent.webp") // lossy with alpha, 200 × 100
	requireNoError(t, err)
	encodeAnimation := func(canvasHeight byte) []byte {
		const flags = webpAnimationFlag | webpAlphaFlag
		frameAtRow10 := []byte{0, 0, 0, 5, 0, 0, 199, 0, 0, 99, 0, 0, 0, 0, 0, 0}
		return encodeRIFFChunk("RIFF", []byte("WEBP"),
			encodeRIFFChunk("VP8X", []byte{flags, 0, 0, 0, 199, 0, 0, canvasHeight - 1, 0, 0}),
			encodeRIFFChunk("ANIM", make([]byte, 6)),
			encodeRIFFChunk("ANMF", frameAtRow10, still[30:]),
			encodeRIFFChunk("ANMF", []byte("not an image")))
	}
	expected := append(bytes.Repeat([]byte{255}, 10*200), getRedChannel(loadBytes(t, still, DefaultImageSize))...)
	if !slices.Equal(getRedChannel(loadBytes(t, encodeAnimation(110), DefaultImageSize)), expected) {
		t.Error("expected 10 white rows above the still image")
	}
	_, err = LoadImage(t.Context(), writeTemporaryFile(t, encodeAnimation(109)), LimitLongerSide(DefaultImageSize))
	if err == nil || !strings.Contains(err.Error(), "outside the 200 × 109 canvas") {
		t.Errorf("error = %v, expected a frame outside the canvas", err)
	}
}

func TestCancellationStopsDecodingAndScaling(t *testing.T) {
	source := image.NewGray(image.Rect(0, 0, 64, 64))
	content := encodePNG(t, source)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, loadError := LoadImage(ctx, writeTemporaryFile(t, content), LimitLongerSide(DefaultImageSize))
	reader := io.NewSectionReader(contextReader{ctx, bytes.NewReader(content)}, 0, int64(len(content)))
	_, decodeError := png.Decode(reader)
	_, scaleError := downscaleImage(ctx, orientImage(source, orientation{}), image.Pt(8, 8))
	for stage, err := range map[string]error{"load": loadError, "decode": decodeError, "scale": scaleError} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s: error = %v, expected context.Canceled", stage, err)
		}
	}
}

func TestRareChromaSubsamplingMatchesStandardDecoder(t *testing.T) {
	content, err := os.ReadFile("../cli/testdata/images/rare-subsampling.jpg")
	requireNoError(t, err)
	reference, err := jpeg.Decode(bytes.NewReader(content))
	requireNoError(t, err)
	loaded := loadBytes(t, content, DefaultImageSize)
	if loaded.Width != 150 || loaded.Height != 103 {
		t.Fatalf("size = %d × %d, expected 150 × 103", loaded.Width, loaded.Height)
	}
	for index, actual := range getRedChannel(loaded) {
		expected := color.NRGBAModel.Convert(reference.At(index%150, index/150)).(color.NRGBA).R
		if actual != expected {
			t.Fatalf("pixel %d: red = %d, expected %d", index, actual, expected)
		}
	}
}
