package explorer

import (
	"image"
	"image/draw"
	"io"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi/sixel"
)

// newFrameEncoder returns a function that does to a frame what Bubble Tea's renderer does: it parses
// the text, sends the changed cells, and encodes the visible part of each new image as sixel.
func newFrameEncoder(l *loop) func() {
	screen := uv.NewScreenBuffer(l.size.X, l.size.Y)
	renderer := uv.NewTerminalRenderer(io.Discard, []string{"TERM=xterm-256color"})
	renderer.SetColorProfile(colorprofile.TrueColor)
	type placement struct {
		key  string
		clip image.Rectangle
	}
	var previous map[placement]bool
	return func() {
		l.model.limiter = frameLimiter{} // every frame is rendered
		view := l.model.View()
		screen.Clear()
		uv.NewStyledString(view.Content).Draw(screen, screen.Bounds())
		renderer.Render(screen.RenderBuffer)
		_ = renderer.Flush()
		current := map[placement]bool{}
		for _, tile := range view.Images {
			current[placement{tile.Key, *tile.Clip}] = true
			if !previous[placement{tile.Key, *tile.Clip}] {
				encodeSixel(tile)
			}
		}
		previous = current
	}
}

func encodeSixel(tile tea.Image) {
	cells := tile.Clip.Sub(image.Pt(tile.X, tile.Y)).Intersect(image.Rect(0, 0, tile.Width, tile.Height))
	part := image.NewNRGBA(image.Rect(0, 0, cells.Dx()*testCellSize.X, cells.Dy()*testCellSize.Y))
	draw.Draw(part, part.Rect, tile.Image, image.Pt(cells.Min.X*testCellSize.X, cells.Min.Y*testCellSize.Y), draw.Src)
	_ = new(sixel.Encoder).Encode(io.Discard, part)
}

func BenchmarkFirstFrame(b *testing.B) {
	for b.Loop() {
		l := newLoop(newDefaultConfig(), 120, 40)
		newFrameEncoder(l)()
		l.close()
	}
}

// sliderCase selects a slider with keys, after which the arrows move it over stepCount steps.
type sliderCase struct {
	name, keys string
	stepCount  int
}

var sliderCases = []sliderCase{
	{"ratio", "", 40},
	{"set-size", "down down left left left left left left left left left left", 10},
	{"pixel-ratio", "f", 40},
	{"17x17-ratio", "e " + strings.Repeat("down ", 8) + "enter", 40},
	{"experiments", "3 H H", 20},
	{"human-data", "3 p H H", 20},
	{"race", "4 H H", 10},
	{"chains", "5 left left left left", 6},
}

// BenchmarkSlider times a move of a slider, its frame and the encoding, at 120 × 40 while the sampler runs.
func BenchmarkSlider(b *testing.B) {
	for _, mode := range []string{"cells", "sixel"} {
		for _, slider := range sliderCases {
			b.Run(mode+"/"+slider.name, func(b *testing.B) {
				l := newLoop(newDefaultConfig(), 120, 40)
				defer l.close()
				if mode == "sixel" {
					l.enableGraphics()
				}
				l.pressKeys(slider.keys)
				runSliderBenchmark(b, l, slider.stepCount)
			})
		}
	}
}

func runSliderBenchmark(b *testing.B, l *loop, stepCount int) {
	const minStepCount = 20
	sharedFit := l.model.workspace.Fit
	for l.model.workspace.Search.IsBusy() || sharedFit.Result.Sampler.StepCount < minStepCount {
		l.deliverResult(<-l.results)
	}
	l.waitForExperiments()
	encodeFrame := newFrameEncoder(l)
	encodeFrame()
	for moveIndex := 0; b.Loop(); moveIndex++ {
		if sharedFit.Result.Sampler.IsDone {
			sharedFit.Restart()
		}
		l.pressKeys([]string{"right", "left"}[moveIndex/stepCount%2])
		l.deliverReadyResults()
		encodeFrame()
	}
}
