package explorer

import (
	"testing"

	"overlook/ui/canvas"
)

func TestChainsMatchGoldenFiles(t *testing.T) {
	script := []scriptStep{
		{"5", "converged"}, {"p down tab tab", "r-hat"}, {"H H H H H H", "crawling"},
		{"L L L L L L L L L L", "stuck"},
	}
	config := newGoldenConfig()
	config.Fit.DrawCount = 400
	runScript(t, config, 80, 24, "chains", script)
	config.AllowsGraphics = true
	config.Depth = canvas.TrueColor
	runScript(t, config, 120, 40, "chains-sixel", script[:1])
}
