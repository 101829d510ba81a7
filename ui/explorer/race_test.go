package explorer

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"overlook/ui/screen"
	"overlook/ui/workspace"
)

func TestRaceMatchesGoldenFiles(t *testing.T) {
	script := []scriptStep{
		{"4", "prepared"}, {"n", "finished"}, {"e e", "offset"}, {"up L L L n", "guess"}, {"space", "played"},
		{"v up up up right", "rates"}, {"?", "rates-help"},
	}
	runScriptInCellsAndPixels(t, "race", script)
}

func TestRaceAnimatesMarksWinnerAndBecomesIdle(t *testing.T) {
	runOnScreen(t, "race", func(t *testing.T, l *loop) {
		l.pressKeys("n")
		l.runFor(690 * time.Millisecond)
		l.requireText(t, "Slow motion: 28 ms", "racing at 26 Hz", "racing at 14 Hz", "space runs trials")
		l.runUntilIdle()
		l.requireText(t, "P probe ★", "Judged “probe first”", " 1 simulated trial ")
		if count := strings.Count(l.renderText(), "★"); count != 1 {
			t.Errorf("%d stimuli have the winner's mark, expected 1", count)
		}
	})
}

func TestHiddenRaceSchedulesNothing(t *testing.T) {
	runOnScreen(t, "race", func(t *testing.T, l *loop) {
		l.pressKeys("space")
		l.runFor(time.Second)
		l.pressKeys("1")
		start := time.Now()
		l.runUntilIdle()
		if elapsed := time.Since(start); elapsed > 0 {
			t.Errorf("jobs ran for %v after the screen was hidden, expected 0", elapsed)
		}
	})
}

func TestRaceAnimationFramesChangeFewPixels(t *testing.T) {
	const maxPixelCount = 50_000
	runOnScreen(t, "race", func(t *testing.T, l *loop) {
		l.enableGraphics()
		previousKeys := map[string]bool{}
		countNewPixels := func() (pixelCount int) {
			l.model.limiter = frameLimiter{}
			for _, tile := range l.model.View().Images {
				if !previousKeys[tile.Key] {
					size := tile.Image.Bounds().Size()
					pixelCount += size.X * size.Y
				}
				previousKeys[tile.Key] = true
			}
			l.model.limiter = frameLimiter{}
			return pixelCount
		}
		countNewPixels()
		l.pressKeys("n")
		for l.pendingCount > 0 {
			l.deliverResult(<-l.results)
			if pixelCount := countNewPixels(); pixelCount > maxPixelCount {
				t.Errorf("a frame changed %d pixels, expected at most %d", pixelCount, maxPixelCount)
			}
		}
	})
}

func TestRaceTakesWeightFromExplore(t *testing.T) {
	runOnScreen(t, "race", func(t *testing.T, l *loop) {
		l.model.workspace.Search.SetRatio(20)
		expected, _ := l.model.workspace.Search.FindSingletonWeight()
		l.clickText(t, "w from Explore")
		l.requireText(t, fmt.Sprintf("─ w %.2f, C 40", expected), "our hypothesis")
	})
}

func TestFitRecoversRaceObserver(t *testing.T) {
	runOnScreen(t, "race", func(t *testing.T, l *loop) {
		l.pressKeys("f")
		l.requireText(t, "No trials to fit")
		l.pressKeysAndWait("esc down down down L space")
		l.pressKeysAndWait("f")
		l.requireText(t, "simulated trials from Race · tva+latency")
		sharedFit := l.model.workspace.Fit
		if sharedFit.Source != workspace.RaceTrials || !sharedFit.IsSimulated() {
			t.Errorf("Source is %d and IsSimulated %t, expected simulated race trials",
				sharedFit.Source, sharedFit.IsSimulated())
		}
		expectedMeans := map[string]float64{"w": 0.65, "C": 40, "latency": 25}
		for _, estimate := range sharedFit.Result.Estimates {
			expected, isListed := expectedMeans[estimate.Quantity.Name]
			if isListed && math.Abs(estimate.Mean/expected-1) > 0.2 {
				t.Errorf("%s is %g, expected about %g", estimate.Name, estimate.Mean, expected)
			}
			delete(expectedMeans, estimate.Quantity.Name)
		}
		if len(expectedMeans) > 0 {
			t.Errorf("no estimates of %v", expectedMeans)
		}
	})
}

func TestFitAcceptsSingleRaceTrial(t *testing.T) {
	runOnScreen(t, "race", func(t *testing.T, l *loop) {
		l.pressKeysAndWait("n f")
		l.requireText(t, "simulated trials from Race")
		if !l.model.workspace.Fit.Result.Sampler.IsDone {
			t.Errorf("the run did not finish:\n%s", l.renderText())
		}
	})
}

func TestDerivedRatesReachRaceAndSavedFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	runOnScreen(t, "race", func(t *testing.T, l *loop) {
		l.pressKeys("v")
		l.requireText(t, "C = Σv = 40.0 Hz, w = v(P)/C = 0.65")
		l.clickText(t, "0.70 +")
		l.pressKeys("L right")
		l.requireText(t, "70 × 1.00 +  10 × 0.30 =  73.00", "w = v(P)/C = 0.70")
		l.pressKeys("u")
		l.requireText(t, "Which bar", "w 0.70, C 40", "w and C come from η, π and β.")
		l.pressKeysAndWait("s")
		const expected = "w(P) = 70 × 1.00 + 10 × 0.30 = 73.00"
		actual, err := os.ReadFile("overlook-race-1/rates.txt")
		if err != nil || !strings.Contains(string(actual), expected) {
			t.Errorf("rates.txt is %q with error %v, expected %q in it", actual, err, expected)
		}
	})
}

func TestTourRestoresRaceSettings(t *testing.T) {
	runOnScreen(t, "race", func(t *testing.T, l *loop) {
		l.pressKeys("right n t")
		isRaceStep := func(step tourStep) bool { return step.Chapter == screen.RaceChapter }
		l.model.showTourStep(slices.IndexFunc(l.model.tour.steps, isRaceStep))
		for range 2 {
			l.pressKeys("enter")
			l.runFor(time.Second)
		}
		l.requireText(t, "Where w comes from", "From evidence to rates")
		l.pressKeys("esc")
		l.requireText(t, "w 0.70, C 40", " 1 simulated trial ")
	})
}

func TestRaceInEmulatedTerminal(t *testing.T) {
	terminal := startTerminal(t, newDefaultConfig(), 120, 40)
	terminal.pressKeys("4", "e")
	terminal.waitForText("Which bar appears first?")
	terminal.waitForText("★ encoded")
	terminal.dragText("v rates", 0)
	terminal.waitForText("From evidence to rates")
	terminal.pressKeys("v", "f")
	terminal.waitForText("simulated trials from Race")
}

// BenchmarkSingleMove times a slider move with sixel that is not part of a burst, so that plots stay in pixels.
func BenchmarkSingleMove(b *testing.B) {
	const restDuration = 150 * time.Millisecond
	for _, screenName := range []string{"race", "experiments"} {
		b.Run(screenName, func(b *testing.B) {
			config := newGoldenConfig()
			config.Screen = screenName
			l := newLoop(config, 120, 40)
			defer l.close()
			l.enableGraphics()
			l.runUntilIdle()
			encodeFrame := newFrameEncoder(l)
			encodeFrame()
			for moveIndex := 0; b.Loop(); moveIndex++ {
				l.pressKeys([]string{"right", "left"}[moveIndex%2])
				encodeFrame()
				b.StopTimer()
				l.runFor(restDuration)
				b.StartTimer()
			}
		})
	}
}

func TestDataPickerOffersRaceTrialsOnceThereAreSome(t *testing.T) {
	runOnScreen(t, "race", func(t *testing.T, l *loop) {
		const label = "simulated trials from Race"
		l.pressKeys("2 d")
		if strings.Contains(l.renderText(), label) {
			t.Errorf("expected no choice %q without trials", label)
		}
		l.pressKeysAndWait("esc 4 n")
		l.requireTextAfterKeys(t, "2 d down down down down down enter", label+" · tva")
		l.requireTextAfterKeys(t, "d", "▸ "+label)
	})
}
