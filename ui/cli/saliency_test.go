package cli

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"codeberg.org/sbinet/npyio"
	"gonum.org/v1/gonum/mat"

	"overlook/assets"
	"overlook/model/compute"
)

// drawDarkSquare fills canvas with background, and draws a black square centered on (150, 30).
func drawDarkSquare(canvas draw.Image, background color.Color) image.Image {
	draw.Draw(canvas, canvas.Bounds(), image.NewUniform(background), image.Point{}, draw.Src)
	draw.Draw(canvas, image.Rect(146, 26, 154, 34), image.Black, image.Point{}, draw.Src)
	return canvas
}

func encodePNG(t *testing.T, img image.Image) []byte {
	var data bytes.Buffer
	err := png.Encode(&data, img)
	if err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

// encodeRotatedJPEG returns a JPEG whose EXIF orientation is a clockwise rotation by 90°.
func encodeRotatedJPEG(t *testing.T, img image.Image) []byte {
	const exif = "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08" +
		"\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	var data bytes.Buffer
	err := jpeg.Encode(&data, img, nil)
	if err != nil {
		t.Fatal(err)
	}
	return slices.Insert(data.Bytes(), 2, []byte(exif)...)
}

// patchPNGDimensions sets the dimensions in a PNG's IHDR chunk to 20,000 × 20,000, and updates its checksum.
func patchPNGDimensions(data []byte) []byte {
	binary.BigEndian.PutUint64(data[16:], 20_000<<32|20_000)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	return data
}

// imageCase is an image file and its expected result.
type imageCase struct {
	data          []byte
	firstFixation *image.Point // nil for an empty scanpath
	errorText     string       // empty for success
}

func newImageCases(t *testing.T) map[string]imageCase {
	bounds := image.Rect(0, 0, 200, 100)
	gray := drawDarkSquare(image.NewGray(bounds), color.White)
	deep := drawDarkSquare(image.NewRGBA64(bounds), color.White)
	paletted := drawDarkSquare(image.NewPaletted(bounds, palette.Plan9), color.White)
	transparent := drawDarkSquare(image.NewNRGBA(bounds), color.Transparent)
	lossy := readFile(t, "testdata/transparent.webp") // the same square, encoded by Pillow
	center := new(image.Pt(150, 30))
	return map[string]imageCase{
		"gray.png":        {data: encodePNG(t, gray), firstFixation: center},
		"deep.png":        {data: encodePNG(t, deep), firstFixation: center},
		"paletted.png":    {data: encodePNG(t, paletted), firstFixation: center},
		"transparent.png": {data: encodePNG(t, transparent), firstFixation: center},
		"gray.jpg":        {data: encodeRotatedJPEG(t, gray), firstFixation: new(image.Pt(70, 150))},
		"lossy.webp":      {data: []byte(lossy), firstFixation: center},
		"blank.png":       {data: encodePNG(t, image.NewGray(bounds))},
		"one-pixel.png":   {data: encodePNG(t, image.NewGray(image.Rect(0, 0, 1, 1)))},
		"empty.png":       {errorText: "empty"},
		"truncated.png":   {data: encodePNG(t, gray)[:80], errorText: "or truncated"},
		"huge.png":        {data: patchPNGDimensions(encodePNG(t, gray)), errorText: "100 megapixels"},
	}
}

func TestSaliencyHandlesEachImageEncoding(t *testing.T) {
	cases := newImageCases(t)
	t.Chdir(t.TempDir())
	for name, testCase := range cases {
		createFile(t, name, string(testCase.data))
	}
	for _, method := range []string{"generic", "aim", "aim-gaussian"} {
		t.Run(method, func(t *testing.T) {
			result := runCommand(t, "", "saliency . --json --out maps --method "+method)
			var batch saliencyBatch
			err := json.Unmarshal([]byte(result.stdout), &batch)
			if err != nil || result.status != ExitFailure || len(batch.Results) != len(cases) {
				t.Fatal(result, err)
			}
			for _, actual := range batch.Results {
				checkSaliencyResult(t, actual, cases[actual.File])
			}
		})
	}
	result := runCommand(t, "", "saliency gray.png --out .")
	if result.status != ExitFailure || readFile(t, "gray.png") != string(cases["gray.png"].data) {
		t.Errorf("%+v, expected a failure and an unchanged input", result)
	}
}

func checkSaliencyResult(t *testing.T, actual saliencyResult, expected imageCase) {
	t.Helper()
	const maxDistance = 15 // in pixels
	if !strings.Contains(actual.Error, expected.errorText) || (actual.Error == "") != (expected.errorText == "") {
		t.Fatalf("%s: error = %q, expected %q", actual.File, actual.Error, expected.errorText)
	}
	if (len(actual.Scanpath) == 0) != (expected.firstFixation == nil) {
		t.Fatalf("%s: scanpath = %v, expected it to start at %v", actual.File, actual.Scanpath, expected.firstFixation)
	}
	if expected.firstFixation != nil {
		offset := image.Point(actual.Scanpath[0].Fixation).Sub(*expected.firstFixation)
		if math.Hypot(float64(offset.X), float64(offset.Y)) > maxDistance {
			t.Errorf("%s: first fixation = %v, expected %v", actual.File, actual.Scanpath[0], expected.firstFixation)
		}
	}
	if expected.errorText == "" {
		checkSaliencyFiles(t, "maps/"+actual.Name)
	}
}

// checkSaliencyFiles checks that the map has no NaN, and half the overlay's resolution.
func checkSaliencyFiles(t *testing.T, stem string) {
	t.Helper()
	overlay, err := png.DecodeConfig(strings.NewReader(readFile(t, stem+".png")))
	if err != nil {
		t.Fatal(err)
	}
	values := readNPY(t, stem+".npy")
	rowCount, columnCount := values.Dims()
	if rowCount != (overlay.Height+1)/2 || columnCount != (overlay.Width+1)/2 || math.IsNaN(mat.Sum(values)) {
		t.Errorf("%s: a map of %d × %d that sums to %g", stem, rowCount, columnCount, mat.Sum(values))
	}
}

func readNPY(t *testing.T, path string) *mat.Dense {
	t.Helper()
	values := new(mat.Dense)
	err := npyio.Read(strings.NewReader(readFile(t, path)), values)
	if err != nil {
		t.Fatal(err)
	}
	return values
}

func TestGrayscaleBasisPrintsWarning(t *testing.T) {
	t.Chdir(t.TempDir())
	createGrayNoiseImage(t, "gray.png")
	result := runCommand(t, "", "basis gray.png --out gray.json")
	if result.status != ExitOK || !strings.Contains(result.stderr, "does not pop out") {
		t.Fatalf("%+v, expected success with a warning", result)
	}
	const searchCommand = "search --features pixel"
	if mustRunCommand(t, "", searchCommand+" --basis gray.json") == mustRunCommand(t, "", searchCommand) {
		t.Error("--basis does not change the output")
	}
}

func createGrayNoiseImage(t *testing.T, path string) {
	noise := image.NewGray(image.Rect(0, 0, 64, 64))
	rng := compute.Seed(1).Rand()
	for i := range noise.Pix {
		noise.Pix[i] = uint8(rng.IntN(256))
	}
	createFile(t, path, string(encodePNG(t, noise)))
}

func TestRefusedBasisIsSavedElsewhere(t *testing.T) {
	t.Chdir(t.TempDir())
	temporaryDirectory := t.TempDir()
	t.Setenv("TMPDIR", temporaryDirectory)
	createGrayNoiseImage(t, "gray.png")
	createFile(t, "mine.json", string(assets.Basis))
	result := runCommand(t, "", "basis gray.png --out mine.json")
	if result.status != ExitFailure || readFile(t, "mine.json") != string(assets.Basis) {
		t.Fatalf("%+v, expected a refusal that leaves mine.json unchanged", result)
	}
	paths, err := filepath.Glob(filepath.Join(temporaryDirectory, "*", "mine.json"))
	if err != nil || len(paths) != 1 {
		t.Fatalf("saved files are %v (error: %v), expected one", paths, err)
	}
	assertContains(t, result.stderr, paths[0])
	mustRunCommand(t, "", "search --features pixel --basis", paths[0])
}
