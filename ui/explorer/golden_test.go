package explorer

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"overlook/ui/canvas"
	"overlook/ui/golden"
)

// checkScreen compares the cells' text, and a hash of their styles, with a golden file.
func checkScreen(t *testing.T, l *loop, name string) {
	t.Helper()
	view := l.model.View()
	actual := l.renderText() + "\nstyles: " + golden.Hash(view.Content) + "\n"
	if len(view.Images) > 0 {
		actual += describeImages(view)
	}
	golden.Check(t, name, actual)
}

// newGoldenConfig returns the default configuration with short runs.
func newGoldenConfig() Config {
	config := newDefaultConfig()
	config.Fit.DrawCount = 100
	return config
}

// scriptStep presses keys, lets all background work finish, and checks the screen if it has a name.
type scriptStep struct{ keys, name string }

var exploreScript = []scriptStep{
	{"", "explore"},
	{"L L L L L", "explore-blind"},
	{"n n", "explore-saccade"},
	{"w", "explore-why"},
	{"c ]", "explore-edited"},
	{"esc down down left", "explore-set-size"},
	{"?", "explore-help"},
	{"esc e", "scene-picker"},
	{"down enter z", "explore-enlarged"},
}

// otherScreensScript follows exploreScript. It covers colored cells, which the screens' own golden tests do not.
var otherScreensScript = []scriptStep{
	{"2", "fit"},
	{"right tab down down", "fit-scrolled"},
	{"tab tab tab tab tab tab", "fit-later-pane"},
	{"m", "model-picker"},
	{"esc d", "data-picker"},
	{"esc 3", "experiments"},
	{"4 right n n n", "race"},
	{"?", "race-help"},
}

func runScript(t *testing.T, config Config, width, height int, prefix string, script []scriptStep) {
	runExplorer(t, config, width, height, func(t *testing.T, l *loop) {
		for _, step := range script {
			for key := range strings.FieldsSeq(step.keys) {
				l.pressKeys(key)
				if key != "L" { // a burst of slider moves ends in one state, whatever the timing
					l.runUntilIdle()
				}
			}
			l.runUntilIdle()
			if step.name != "" {
				checkScreen(t, l, fmt.Sprintf("%s-%dx%d/%s", prefix, width, height, step.name))
			}
		}
	})
}

// runScriptInCellsAndPixels runs script at 80 × 24 without color, and at 120 × 40 with graphics.
func runScriptInCellsAndPixels(t *testing.T, prefix string, script []scriptStep) {
	monochrome := newGoldenConfig()
	monochrome.Depth = canvas.NoColor
	runScript(t, monochrome, 80, 24, prefix, script)
	graphical := newGoldenConfig()
	graphical.AllowsGraphics = true
	runScript(t, graphical, 120, 40, prefix+"-sixel", script)
}

func TestScreensMatchGoldenFiles(t *testing.T) {
	runScript(t, newGoldenConfig(), 120, 40, "dark", slices.Concat(exploreScript, otherScreensScript))
	monochrome := newGoldenConfig()
	monochrome.Depth = canvas.NoColor
	runScript(t, monochrome, 80, 24, "monochrome", exploreScript)
	light := newGoldenConfig()
	light.Theme = "light"
	light.Depth = canvas.Colors256
	light.HasBraille = false
	runScript(t, light, 60, 20, "light", []scriptStep{{"", "explore"}, {"tab tab", "explore-display"}, {"2", "fit"}})
}

func TestPixelScreensMatchGoldenFiles(t *testing.T) {
	runScript(t, newGoldenConfig(), 120, 40, "pixels", []scriptStep{
		{"f", "explore"}, {"w", "explore-why"}, {"m", "method-picker"},
	})
	config := newImageConfig()
	runScript(t, config, 120, 40, "image", []scriptStep{{"", "image"}, {"n m down enter", "aim"}, {"?", "help"}})
	runScript(t, config, 80, 24, "image", []scriptStep{{"b", "box"}, {"enter L L L L", "search"}})
}

func TestTourMatchesGoldenFiles(t *testing.T) {
	script := []scriptStep{{"t", "1"}}
	for step := 2; step <= 9; step++ {
		script = append(script, scriptStep{"enter", fmt.Sprint(step)})
	}
	runScript(t, newGoldenConfig(), 100, 30, "tour", script)
}

func TestSavedFilesMatchGoldenFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	runScript(t, newGoldenConfig(), 120, 40, "saved", []scriptStep{
		{"down down left w c s", "explore"}, {"enter 3 s", ""}, {"enter 4 n n s", ""},
	})
	for _, screen := range []string{"explore", "experiments", "race"} {
		golden.CheckDirectory(t, "saved-"+screen, "overlook-"+screen+"-1")
	}
}
