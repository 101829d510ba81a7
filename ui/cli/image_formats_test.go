package cli

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func runSaliency(t *testing.T, args ...string) []saliencyResult {
	t.Helper()
	var result saliencyBatch
	err := json.Unmarshal([]byte(mustRunCommand(t, "", "saliency --json", args...)), &result)
	if err != nil {
		t.Fatal(err)
	}
	return result.Results
}

func TestFirstFixationOfImageFixtures(t *testing.T) {
	for name, expected := range map[string]struct{ x, y int }{
		"upright.png":           {254, 36},
		"rotated.webp":          {254, 36},
		"small-first-frame.gif": {254, 36},
		"empty-exif-tag.jpg":    {254, 36},
	} {
		t.Run(name, func(t *testing.T) {
			actual := runSaliency(t, filepath.Join("testdata/images", name))[0].Scanpath[0]
			if math.Hypot(float64(actual.X-expected.x), float64(actual.Y-expected.y)) > 15 {
				t.Errorf("first fixation = %v, expected within 15 pixels of %v", actual, expected)
			}
		})
	}
}

func TestBMPAndTIFFGiveTheSameMapAsPNG(t *testing.T) {
	outputDirectory := t.TempDir()
	results := runSaliency(t, "testdata/images/mixed-formats", "--out", outputDirectory)
	if len(results) != 3 {
		t.Fatalf("%d maps, expected 3", len(results))
	}
	expected := readFile(t, filepath.Join(outputDirectory, "bar-png.npy"))
	for _, name := range []string{"bar-bmp.npy", "bar-tiff.npy"} {
		if readFile(t, filepath.Join(outputDirectory, name)) != expected {
			t.Errorf("%s differs from bar-png.npy", name)
		}
	}
}

func TestSkippedDirectoryEntriesAreNamed(t *testing.T) {
	content := []byte(readFile(t, "testdata/images/upright.png"))
	t.Chdir(t.TempDir())
	err := os.Mkdir("nested.png", 0o777)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"upright.png", "photo.heic", ".hidden.png"} {
		err = os.WriteFile(name, content, 0o666)
		if err != nil {
			t.Fatal(err)
		}
	}
	result := runCommand(t, "", "saliency .")
	if result.status != ExitOK || strings.Contains(result.stderr, "upright.png") {
		t.Errorf("expected upright.png to be processed: %+v", result)
	}
	for _, name := range []string{"photo.heic", ".hidden.png", "nested.png"} {
		if !strings.Contains(result.stderr, "Skipped "+name) {
			t.Errorf("stderr does not name %s: %q", name, result.stderr)
		}
	}
}
