package explorer

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	"overlook/sim/search"
)

func TestExplorePagesMatchGoldenFiles(t *testing.T) {
	script := []scriptStep{
		{"n n", "overview"}, {"L L L w", "maps"}, {"tab", "beliefs"}, {"tab", "numbers"},
	}
	config := newGoldenConfig()
	runScript(t, config, 60, 20, "explore", script)
	runScript(t, config, 80, 24, "explore", script)
	runScript(t, config, 80, 50, "explore", script[:1])
	runScript(t, config, 200, 60, "explore", script[:2])
	config.AllowsGraphics = true
	runScript(t, config, 120, 40, "explore-sixel", append(script[:3:3], scriptStep{"f tab", "filters"}))
}

func TestExploreShowsBothParametersAndCurvesAt80By24(t *testing.T) {
	runIdleExplorer(t, newGoldenConfig(), 80, 24, func(t *testing.T, l *loop) {
		l.requireTextAfterKeys(t, "", "w attention", "C (Hz)", "simulated", "0% blind", "w .63", "our hypothesis")
		l.requireTextAfterKeys(t, "L L L L L L", "100% blind", "w .50")
		l.requireTextAfterKeys(t, "down down", "set size", "0.01", "100")
	})
}

func TestSmallWindowOpensWithTheDisplayAndTheSlider(t *testing.T) {
	runIdleExplorer(t, newGoldenConfig(), 60, 20, func(t *testing.T, l *loop) {
		l.requireTextAfterKeys(t, "", "Display", "nT/nα = 0.05")
	})
}

func TestScanpathAndSingletonAreLabeledOnDisplayAndHeatmap(t *testing.T) {
	runIdleExplorer(t, newGoldenConfig(), 120, 40, func(t *testing.T, l *loop) {
		const fieldTop, fieldBottom = 3, 23
		for _, step := range []scriptStep{{"", "1S"}, {"", "2T"}, {"L L L L L", "1T"}} {
			l.pressKeysAndWait(step.keys)
			if count := strings.Count(l.renderText(), step.name); count != 2 {
				t.Errorf("%s appears %d times, expected 2:\n%s", step.name, count, l.renderText())
			}
		}
		var count int
		for _, line := range strings.Split(l.renderText(), "\n")[fieldTop:fieldBottom] {
			count += strings.Count(string([]rune(line)[:84]), "S")
		}
		if count != 2 {
			t.Errorf("the overlooked singleton has %d labels, expected 2:\n%s", count, l.renderText())
		}
	})
}

func TestPlaybackStopsAtTheTargetAndSteppingDoesNot(t *testing.T) {
	runIdleExplorer(t, newGoldenConfig(), 120, 40, func(t *testing.T, l *loop) {
		l.requireTextAfterKeys(t, "space", "▸ 2 T")
		l.requireTextAfterKeys(t, "n", "▸ 3")
	})
}

func TestExplanationFlipsAtTheCrossover(t *testing.T) {
	runIdleExplorer(t, newGoldenConfig(), 200, 60, func(t *testing.T, l *loop) {
		l.requireTextAfterKeys(t, "w L L", "task × 0.5", "crossover 0.501", "The blue bar is not overlooked")
		l.requireTextAfterKeys(t, "right", "The blue bar is overlooked", "being steep")
		state := l.model.workspace.Search.State
		for i, scores := range state.StandardScores {
			isTargetAhead := scores[0] > scores[state.Display.SingletonIndex()]
			if isTargetAhead != (search.Ratios[i] > state.Crossover) {
				t.Errorf("ratio %g: target ahead is %t, with the crossover %g",
					search.Ratios[i], isTargetAhead, state.Crossover)
			}
		}
	})
}

func TestPracticeSharpensBeliefsFromTheirPage(t *testing.T) {
	runIdleExplorer(t, newGoldenConfig(), 120, 40, func(t *testing.T, l *loop) {
		readConcentration := func() float64 {
			belief := l.model.workspace.Search.State.Observer.ListBeliefs()[0].Target
			return belief.Alpha + belief.Beta
		}
		l.clickText(t, "1S")
		l.clickText(t, "beliefs")
		before := readConcentration()
		l.requireTextAfterKeys(t, "right", "▸beliefs", "150")
		if after := readConcentration(); after <= before {
			t.Errorf("α + β went from %g to %g, expected a rise", before, after)
		}
	})
}

func TestEveryInspectorPageWorksWithEveryMethod(t *testing.T) {
	runIdleExplorer(t, newGoldenConfig(), 80, 24, func(t *testing.T, l *loop) {
		l.pressKeysAndWait("w")
		for range len(search.ListMethods(true)) - 1 {
			l.pressKeysAndWait("m down enter")
			for range 4 {
				l.requireTextAfterKeys(t, "tab", "Why is the", "The blue bar")
			}
		}
	})
}

func TestScenesAreNamedInWords(t *testing.T) {
	config := newGoldenConfig()
	config.Experiment.Scene.Target = search.Red(30)
	runIdleExplorer(t, config, 120, 60, func(t *testing.T, l *loop) {
		l.requireTextAfterKeys(t, "", "custom scene")
		l.requireTextAfterKeys(t, "e", "task 1: pop-out", "0° in 5 red 60°, 30 yellow 0°")
		if text := l.renderText(); strings.Contains(text, "task1-") {
			t.Errorf("expected no scene codes:\n%s", text)
		}
		l.requireTextAfterKeys(t, "down enter", "conjunction scene", "g green")
	})
}

func TestTourLeavesTheDiscussedPaneUncovered(t *testing.T) {
	for _, size := range []image.Point{{80, 24}, {100, 30}, {120, 40}} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			runIdleExplorer(t, newGoldenConfig(), size.X, size.Y, func(t *testing.T, l *loop) {
				l.requireTextAfterKeys(t, "t", "╭ Display", "T target  S blue singleton ╯", "nT/nα =")
				l.requireTextAfterKeys(t, "enter", "╭ Display", "T target  S blue singleton ╯", "╭ Saliency")
				l.requireTextAfterKeys(t, "enter", "nT/nα = 20", "╭ Saliency", "▸ ←→")
				l.requireTextAfterKeys(t, "enter", "╭ Why", "beliefs  numbers")
			})
		})
	}
}

func TestDraggingTheRatioChangesFewPixels(t *testing.T) {
	const maxPixelCount = 50_000
	runWithGraphics(t, func(t *testing.T, l *loop) {
		keys := map[string]bool{}
		countNewPixels := func() (count int) {
			l.pressKeys("right")
			l.runFor(100 * time.Millisecond)
			for _, tile := range l.model.View().Images {
				if size := tile.Image.Bounds().Size(); !keys[tile.Key] {
					count += size.X * size.Y
				}
				keys[tile.Key] = true
			}
			return count
		}
		countNewPixels()
		for range 5 {
			if count := countNewPixels(); count > maxPixelCount {
				t.Errorf("a move changed %d pixels, expected at most %d", count, maxPixelCount)
			}
		}
	})
}
