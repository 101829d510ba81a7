package cli

import (
	"encoding/json/v2"
	"image"
	"image/color"
	"image/draw"
	"os"
	"strings"
	"testing"

	"overlook/ui/report"
)

// createTargetImages changes to a new directory with scene.png, which has a black square and a faint one in the box
// 560,360,80,80, and with crop.png, which is that box.
func createTargetImages(t *testing.T) {
	t.Chdir(t.TempDir())
	scene := image.NewRGBA(image.Rect(0, 0, 800, 600))
	drawDarkSquare(scene, color.White)
	draw.Draw(scene, image.Rect(140, 100, 170, 130), image.Black, image.Point{}, draw.Src)
	faint := image.NewUniform(color.RGBA{R: 235, G: 255, B: 235, A: 255})
	draw.Draw(scene, image.Rect(585, 385, 615, 415), faint, image.Point{}, draw.Src)
	images := map[string]image.Image{"scene.png": scene, "crop.png": scene.SubImage(image.Rect(560, 360, 640, 440))}
	for name, img := range images {
		if err := os.WriteFile(name, encodePNG(t, img), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestSaliencyReportsFixationsOnTarget(t *testing.T) {
	createTargetImages(t)
	const line = "saliency scene.png --fixations 1 --target-box 560,360,80,80"
	for flags, expectedTexts := range map[string][]string{
		"--ratio 200":        {")*", "Target found at fixation 1.", report.ImageSearchNote},
		"--ratio 0":          {"Target not found in 1 fixation."},
		"--ratio 200 --json": {`"on_target":true`, `"ratio":200`, `"x":560,"y":360,"width":80,"height":80`},
		"--ratio 0 --json":   {`"on_target":false`, report.ImageSearchNote},

		"--ratio 200 --target-image ./scene.png": {"Target found at fixation 1."},
	} {
		output := mustRunCommand(t, "", line+" "+flags)
		removeSpaces := func(text string) string { return strings.Join(strings.Fields(text), "") }
		for _, expected := range expectedTexts {
			if !strings.Contains(removeSpaces(output), removeSpaces(expected)) {
				t.Errorf("%s: expected %q in\n%s", flags, expected, output)
			}
		}
	}
}

func TestSaliencyFindsTargetFromAnotherFile(t *testing.T) {
	createTargetImages(t)
	var batch saliencyBatch
	output := mustRunCommand(t, "", "saliency scene.png --target-image crop.png --ratio 200 --json")
	if err := json.Unmarshal([]byte(output), &batch); err != nil {
		t.Fatal(err)
	}
	first := batch.Results[0].Scanpath[0]
	if !image.Point(first.Fixation).In(image.Rect(560, 360, 640, 440)) || first.IsOnTarget != nil {
		t.Errorf("expected a first fixation on the faint square, without on_target:\n%s", output)
	}
}

func TestInvalidTargetsAreExplained(t *testing.T) {
	createTargetImages(t)
	for line, expected := range map[string]string{
		"saliency scene.png --target-box 1,2,3":                              "expected X,Y,WIDTH,HEIGHT",
		"saliency scene.png --target-box 1,2,3.5,4":                          "four integers",
		"saliency scene.png --target-box -1,0,40,40":                         "must not be negative",
		"saliency scene.png --target-box 0,0,0,0":                            "must be positive",
		"saliency scene.png --target-box 780,0,40,40":                        "which has 800 × 600 pixels",
		"saliency scene.png --target-box 0,0,7,40":                           "at least 8",
		"saliency scene.png --target-box 50,0,40,40 --target-image crop.png": "beyond crop.png",
		"saliency scene.png --target-image absent.png":                       "absent.png",
		"saliency crop.png --target-image scene.png":                         "does not fit",
		"saliency scene.png --ratio 1":                                       "--ratio needs a target",
		"saliency scene.png --target-box 0,0,40,40 --ratio -1":               "invalid --ratio",
		"saliency scene.png --target-box 0,0,40,40 --ratio 1 --method aim":   "no effect",
		"scene.png --target-box 780,0,40,40":                                 "extends beyond",
		"--target-box 0,0,40,40":                                             "need an image",
	} {
		if result := runCommand(t, "", line); result.status == 0 || !strings.Contains(result.stderr, expected) {
			t.Errorf("%s: got %+v, expected a failure with %q", line, result, expected)
		}
	}
}
