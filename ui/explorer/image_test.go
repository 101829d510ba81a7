package explorer

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"overlook/model/compute"
	"overlook/model/display"
	"overlook/sim/search"
	"overlook/ui/files"
	"overlook/ui/workspace"
)

func newTestImage() *workspace.Image {
	pixels := search.Default.GenerateDisplay(compute.Seed(1).Rand()).Rasterize()
	return &workspace.Image{
		Settings:    workspace.ImageSettings{Path: "bars.png", Ratio: workspace.DefaultRatio, Method: search.Unified},
		LoadedImage: files.LoadedImage{Image: pixels, Factor: 1, OriginalSize: image.Pt(pixels.Width, pixels.Height)},
	}
}

func newImageConfig() Config {
	config := newGoldenConfig()
	config.Image = newTestImage()
	config.Screen = "image"
	return config
}

// runImageTest runs test at 120 × 40, in cells and with graphics.
func runImageTest(t *testing.T, config Config, test func(t *testing.T, l *loop)) {
	for _, mode := range []string{"cells", "sixel"} {
		config.AllowsGraphics = mode == "sixel"
		t.Run(mode, func(t *testing.T) { runIdleExplorer(t, config, 120, 40, test) })
	}
}

func TestImageBoxIsPlacedAndSizedByKeys(t *testing.T) {
	runImageTest(t, newImageConfig(), func(t *testing.T, l *loop) {
		l.requireTextAfterKeys(t, "", "Free viewing")
		l.requireTextAfterKeys(t, "b", "target box 113,113,25,25")
		l.requireTextAfterKeys(t, "left up up + L", "target box 101,98,37,31")
		l.requireTextAfterKeys(t, strings.Repeat("left down ", 50), "target box 0,219,37,31")
		l.requireTextAfterKeys(t, strings.Repeat("+ ", 90), "target box 0,0,250,250")
		l.requireTextAfterKeys(t, strings.Repeat("- ", 90), "target box 123,123,4,4")
		l.requireTextAfterKeys(t, "esc", "our adapted search")
		l.requireTextAfterKeys(t, "x", "Free viewing")
		l.requireTextAfterKeys(t, "m down enter", "free viewing · aim")
		l.requireTextAfterKeys(t, "1", "singleton first")
	})
}

func TestDraggedTargetIsFoundAtHighRatio(t *testing.T) {
	runImageTest(t, newImageConfig(), func(t *testing.T, l *loop) {
		// The image covers 64 × 32 cells from (1, 2).
		d := search.Default.GenerateDisplay(compute.Seed(1).Rand())
		pixel := d.Layout.LocateCenter(d.Items[0].Cell)
		center := image.Pt(1+pixel.X*64/250, 2+pixel.Y*32/250)
		l.deliver(tea.MouseClickMsg{X: center.X + 4, Y: center.Y + 2, Button: tea.MouseLeft})
		l.deliver(tea.MouseMotionMsg{X: center.X - 4, Y: center.Y - 2, Button: tea.MouseLeft})
		l.deliver(tea.MouseReleaseMsg{})
		l.requireTextAfterKeys(t, "", "raise the ratio")
		if box := l.model.workspace.ImageSearch.Settings.TargetBox; !pixel.In(box.Bounds().Inset(12)) {
			t.Errorf("box = %v, expected one around %v", box, pixel)
		}
		l.requireTextAfterKeys(t, strings.Repeat("L ", 8), "Target found at fixation 1.")
		if hasImages := len(l.model.View().Images) > 0; hasImages != (l.model.surface != nil) {
			t.Errorf("the view has images: %t, expected them only with graphics", hasImages)
		}
		t.Chdir(t.TempDir())
		l.requireTextAfterKeys(t, "s", "--ratio 200")
	})
}

func TestImagePickerOpensImagesAndKeepsTarget(t *testing.T) {
	t.Chdir(t.TempDir())
	var encoded bytes.Buffer
	err := errors.Join(
		png.Encode(&encoded, image.NewGray(image.Rect(0, 0, 80, 60))),
		os.WriteFile("a.png", []byte("damaged"), 0o666),
		os.WriteFile("b.png", encoded.Bytes(), 0o666),
		os.WriteFile("c.png", encoded.Bytes(), 0o666),
	)
	if err != nil {
		t.Fatal(err)
	}
	runImageTest(t, newGoldenConfig(), func(t *testing.T, l *loop) {
		l.requireTextAfterKeys(t, "6", "Press o")
		l.requireTextAfterKeys(t, "o", "a.png")
		l.requireTextAfterKeys(t, "down enter", "a.png is empty, damaged")
		l.requireTextAfterKeys(t, "down enter", "Free viewing")
		l.requireTextAfterKeys(t, "b enter O", "Search another image")
		l.requireTextAfterKeys(t, "down down down enter", "Nothing stands out")
		settings := l.model.workspace.ImageSearch.Settings
		if settings.Path != "c.png" || settings.TargetPath != "b.png" {
			t.Errorf("settings = %+v, expected c.png with a target from b.png", settings)
		}
	})
}

func TestHeaderFitsNarrowWindows(t *testing.T) {
	for _, width := range []int{60, 80} {
		l := newLoop(newImageConfig(), width, 24)
		if header, _, _ := strings.Cut(l.renderText(), "\n"); !strings.Contains(header, "6 Image") {
			t.Errorf("width %d: header = %q, expected every tab", width, header)
		}
		l.close()
	}
}

func TestImageShowsInEmulatedTerminal(t *testing.T) {
	terminal := startTerminal(t, newImageConfig(), 80, 24)
	terminal.waitForText("bars.png")
	terminal.waitForText("▸ 5")
	terminal.dragText("None: press", 0)
	terminal.waitForText("target box")
}

// BenchmarkImageSlider times a move of the ratio, its frame and the encoding, for a noise image of the largest size.
func BenchmarkImageSlider(b *testing.B) {
	const side, stepCount = files.DefaultImageSize, 20
	config := newImageConfig()
	config.Image.Image = display.NewImage(side, side)
	config.Image.OriginalSize = image.Pt(side, side)
	rng := compute.Seed(1).Rand()
	for i := range config.Image.Pix {
		config.Image.Pix[i] = rng.Float32()
	}
	l := newLoop(config, 120, 40)
	defer l.close()
	l.pressKeysAndWait("b enter")
	encodeFrame := newFrameEncoder(l)
	for moveIndex := 0; b.Loop(); moveIndex++ {
		l.pressKeys([]string{"right", "left"}[moveIndex/stepCount%2])
		encodeFrame()
	}
}

func TestImageScanpathReachesLateTarget(t *testing.T) {
	runIdleExplorer(t, newImageConfig(), 80, 24, func(t *testing.T, l *loop) {
		const minRank = 13
		imageSearch := l.model.workspace.ImageSearch
		l.requireTextAfterKeys(t, "b enter H H H H H H", "our adapted search")
		const boxSide = 24
		for _, pixel := range imageSearch.Trial.Scanpath[minRank:] {
			imageSearch.SetTargetBox(image.Rectangle{Min: pixel, Max: pixel}.Inset(-boxSide / 2))
			l.deliver(nil) // starts the queued job
			l.runUntilIdle()
			if rank := imageSearch.Trial.TargetRank; rank >= minRank {
				l.requireTextAfterKeys(t, "", fmt.Sprint("▸", rank))
				return
			}
		}
		t.Fatalf("no box is found at fixation %d or later", minRank)
	})
}
