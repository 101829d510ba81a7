package explorer

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"overlook/model/compute"
	"overlook/model/display"
	"overlook/sim/search"
	"overlook/ui/flagset"
	"overlook/ui/workspace"
)

// runEditorTest calls test with a newly started explorer of scene at 120 × 40.
func runEditorTest(t *testing.T, scene search.Scene, test func(*testing.T, *loop, *workspace.Search)) {
	config := newDefaultConfig()
	config.Experiment.Scene = scene
	config.Fit.DrawCount = 50
	runExplorer(t, config, 120, 40, func(t *testing.T, l *loop) { test(t, l, l.model.workspace.Search) })
}

// selectEditorCell moves the cursor of a newly opened editor, which is on the singleton, to the item at index.
func (l *loop) selectEditorCell(d display.Display, index int) {
	from, to := d.Items[d.SingletonIndex()].Cell, d.Items[index].Cell
	l.pressKeys(strings.Repeat("down ", to.Row-from.Row+d.Layout.RowCount))
	if d.Layout.IsRing {
		l.pressKeys("up")
	}
	l.pressKeys(strings.Repeat("right ", to.Column-from.Column+d.Layout.ColumnCount))
}

func TestEditorBuildsCaptureSceneFromDefaultScene(t *testing.T) {
	runEditorTest(t, search.Default, func(t *testing.T, l *loop, s *workspace.Search) {
		l.pressKeys("E y" + strings.Repeat(" up", 7) + " enter C C C o o E")
		for index, keys := range []string{"c c o", "c c o o", "c c o o"} {
			l.pressKeys("E")
			l.selectEditorCell(s.Display, index)
			l.pressKeys(keys + " E")
		}
		expected := search.Capture
		expected.Name = search.Default.Name
		if !reflect.DeepEqual(s.Settings.Scene, expected) || s.Settings.Edits != nil {
			t.Fatalf("scene is %+v with the edits %v, expected %+v", s.Settings.Scene, s.Settings.Edits, expected)
		}
	})
}

func TestEditorMatchesGoldenFiles(t *testing.T) {
	config := newGoldenConfig()
	config.Experiment.Scene = search.Capture
	script := []scriptStep{{"P", "pinned"}, {"E o right X", "edited"}}
	runScript(t, config, 80, 24, "editor", script)
	runScript(t, config, 120, 40, "editor", script)
}

func TestEditorControlsAnswerTheMouse(t *testing.T) {
	runEditorTest(t, search.Capture, func(t *testing.T, l *loop, s *workspace.Search) {
		for _, text := range []string{"E edit", "◂ red", "diamond ▸", "S singleton"} {
			l.dragThrough(l.locateText(t, text))
		}
		const expected = "green circle in green diamond, black cross; set size 7"
		if actual := s.Settings.Scene.DescribeFully(); actual != expected {
			t.Errorf("scene is %q, expected %q", actual, expected)
		}
	})
}

func TestPinKeepsCurvesAndPosterior(t *testing.T) {
	runEditorTest(t, search.Capture, func(t *testing.T, l *loop, s *workspace.Search) {
		l.pressKeys("P") // before the first sweep has finished
		l.runUntilIdle()
		l.requireText(t, "ends at 0.2", "P unpin")
		l.pressKeysAndWait("E c c")
		l.requireText(t, "┄ pin S red diamond: ends at 0.2", "capture 0%", "┄ pin .5")
		l.pressKeys("P P")
		if s.Pin != nil {
			t.Error("pinning the same state twice should remove the pin")
		}
	})
}

func TestPinHoldsStateAtKeyPress(t *testing.T) {
	runEditorTest(t, search.Capture, func(t *testing.T, l *loop, s *workspace.Search) {
		l.pressKeys("P E c c") // before the first sweep has finished
		l.requireText(t, "capture")
		l.runUntilIdle()
		l.requireText(t, "┄ pin S red diamond: ends at 0.2", "capture 0%", "┄ pin .5")
		l.pressKeys("c P")
		l.requireText(t, "P unpin")
		l.pressKeysAndWait("P")
		if s.Pin != nil {
			t.Error("expected no pin after removing one whose job was running")
		}
	})
}

func TestPendingPinIsSavedWithItsFeatureLevel(t *testing.T) {
	runEditorTest(t, search.Capture, func(t *testing.T, l *loop, s *workspace.Search) {
		s.SetMethod(true, search.Unified)
		s.TogglePin()
		args, _, err := flagset.Scene.Parse(l.model.workspace.Capture().Pin.SceneArgs)
		if err != nil || !args.UsesPixels() {
			t.Errorf("pin has the arguments %+v and the error %v, expected pixel features", args, err)
		}
	})
}

func TestEditorScopeDecidesWhatChanges(t *testing.T) {
	for keys, expected := range map[string]struct {
		label                    string
		sceneCount, displayCount int
	}{
		"": {"scene: all 6 like it", 6, 6}, "v": {"scene: this item", 1, 1}, "v v": {"this display only", 0, 1},
	} {
		runEditorTest(t, search.Capture, func(t *testing.T, l *loop, s *workspace.Search) {
			countBlue := func(d display.Display) int {
				isOtherColor := func(item display.Item) bool { return item.Color.Hue != display.Blue }
				return len(slices.DeleteFunc(d.Clone().Items, isOtherColor))
			}
			l.pressKeys("E")
			l.selectEditorCell(s.Display, 1)
			l.pressKeys(keys + " c")
			l.requireText(t, expected.label, "◂ blue ▸") // before any job has finished
			sceneCount, displayCount := countBlue(s.Settings.GenerateDisplay(7)), countBlue(s.Display)
			if sceneCount != expected.sceneCount || displayCount != expected.displayCount {
				t.Errorf("%d blue items in the scene and %d in the display, expected %+v",
					sceneCount, displayCount, expected)
			}
		})
	}
}

func TestKindsDoNotMergeWhileTurning(t *testing.T) {
	runEditorTest(t, search.Default, func(t *testing.T, l *loop, s *workspace.Search) {
		l.pressKeys("E")
		l.selectEditorCell(s.Display, 1)
		l.pressKeys("] ] ]") // from 50° through the other kind's 70°
		if actual, expected := s.Settings.Scene.Describe(), "10° in 80°, 70°"; actual != expected {
			t.Errorf("scene is %q, expected %q", actual, expected)
		}
	})
}

func TestEditorRefusesInvalidEdits(t *testing.T) {
	runEditorTest(t, search.Capture, func(t *testing.T, l *loop, s *workspace.Search) {
		l.pressKeys("E a")
		l.requireText(t, "The layout is full")
		l.selectEditorCell(s.Display, s.Display.TargetIndex())
		l.pressKeys("X")
		l.requireText(t, "a display needs a target")
		if s.CanUndo() {
			t.Error("a refused edit should not be an undo step")
		}
	})
}

func TestDragIsOneUndoStep(t *testing.T) {
	runEditorTest(t, search.Default, func(t *testing.T, l *loop, s *workspace.Search) {
		l.runUntilIdle()
		knob := l.locateText(t, "━●")
		l.dragThrough(knob, knob.Add(image.Pt(3, 0)), knob.Add(image.Pt(9, 0)))
		l.pressKeys("E")
		original := s.Display
		const cellWidth, cellHeight = 8, 4
		locateItem := func(index int) image.Point {
			cell := original.Items[index].Cell
			return image.Pt(3+cellWidth*cell.Column, 4+cellHeight*cell.Row)
		}
		l.dragThrough(locateItem(0), locateItem(1), locateItem(2))
		if s.Display.Items[0].Cell != original.Items[2].Cell || s.Display.Items[1].Cell != original.Items[1].Cell {
			t.Errorf("the drag gives the edits %v, expected one swap of the items 0 and 2", s.Settings.Edits)
		}
		l.pressKeys("u")
		if s.Settings.Edits != nil || s.Ratio == workspace.DefaultRatio {
			t.Errorf("one undo leaves the edits %v and the ratio %g, expected only the ratio's change",
				s.Settings.Edits, s.Ratio)
		}
		l.pressKeys("u")
		if s.Ratio != workspace.DefaultRatio || s.CanUndo() {
			t.Errorf("two undos leave the ratio %g, expected %g and no further step", s.Ratio, workspace.DefaultRatio)
		}
	})
}

// formatSearchState returns everything that the user has chosen, and the display that results.
func formatSearchState(s *workspace.Search) string {
	args := flagset.Scene.FormatArgs(flagset.NewSceneArgs(s.Settings.Experiment, ""))
	return fmt.Sprintf("%v %d %v %g %#v", args, s.Settings.DisplayIndex, s.Settings.Edits, s.Ratio, s.Display)
}

// rebuildDisplay returns the display of the flags that the settings are written as.
func rebuildDisplay(t *testing.T, settings workspace.SearchSettings) display.Display {
	t.Helper()
	args := flagset.Scene.FormatArgs(flagset.NewSceneArgs(settings.Experiment, ""))
	sceneArgs, _, sceneErr := flagset.Scene.Parse(args)
	trialArgs, _, trialErr := flagset.Trial.Parse(flagset.Trial.FormatArgs(flagset.TrialArgs{Edits: settings.Edits}))
	experiment, buildErr := sceneArgs.BuildExperiment(nil)
	if err := errors.Join(sceneErr, trialErr, buildErr); err != nil {
		t.Fatal(err)
	}
	d, err := experiment.GenerateDisplay(settings.DisplayIndex).ApplyEdits(trialArgs.Edits...)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestRandomEditsHaveFlagsAndCanBeUndone(t *testing.T) {
	const editCount = 150
	actions := append(strings.Fields("left right up down H J K L a a X X c C o O [ ] g S v r u U 0"),
		"y up enter", "y down enter", "E right right E", "E down down left up up E", "E down down right up up E",
		"E up left down E")
	for seed, scene := range []search.Scene{search.Default, search.Capture, search.Foils, search.Lightness} {
		runEditorTest(t, scene, func(t *testing.T, l *loop, s *workspace.Search) {
			rng := compute.Seed(seed).Rand()
			initialState := formatSearchState(s)
			l.pressKeys("E")
			for range editCount {
				l.pressKeys(actions[rng.IntN(len(actions))])
				if !reflect.DeepEqual(rebuildDisplay(t, s.Settings), s.Display) {
					t.Fatalf("%s: the flags do not reproduce the display of %s", scene.Name, formatSearchState(s))
				}
			}
			finalState := formatSearchState(s)
			stepCount := 0
			for ; s.CanUndo(); stepCount++ {
				l.pressKeys("u")
			}
			if actual := formatSearchState(s); actual != initialState || stepCount == 0 {
				t.Fatalf("%s: %d undos give %s, expected %s", scene.Name, stepCount, actual, initialState)
			}
			l.pressKeysAndWait(strings.Repeat("U ", stepCount))
			if actual := formatSearchState(s); actual != finalState {
				t.Fatalf("%s: %d redos give %s, expected %s", scene.Name, stepCount, actual, finalState)
			}
		})
	}
}

func TestEveryPageDrawsEveryLayout(t *testing.T) {
	layouts := []display.Layout{
		display.NewGrid(1, 3), display.NewGrid(32, 1), display.NewGrid(4, 7), display.NewRing(3), display.NewRing(64),
	}
	for _, layout := range layouts {
		scene := search.Lightness.WithLayout(layout).WithSetSize(1)
		runEditorTest(t, scene, func(t *testing.T, l *loop, s *workspace.Search) {
			for keys := range strings.SplitSeq("P,E,S,S,w,tab,tab,f,tab,tab,w", ",") {
				l.pressKeys(keys)
				for s.State.Settings.UsesPixels != s.Settings.UsesPixels {
					l.deliverResult(<-l.results)
				}
				for _, size := range []image.Point{{30, 9}, {80, 24}, {120, 40}} {
					l.deliver(tea.WindowSizeMsg{Width: size.X, Height: size.Y})
					l.requireText(t, "1 Explore")
				}
			}
		})
	}
}

func TestRingIsDescribedConsistently(t *testing.T) {
	t.Chdir(t.TempDir())
	runEditorTest(t, search.Default, func(t *testing.T, l *loop, _ *workspace.Search) {
		l.pressKeysAndWait("E y" + strings.Repeat(" up", 7) + " enter o right o right right o right o o")
		for _, size := range []image.Point{{120, 40}, {80, 24}} {
			l.deliver(tea.WindowSizeMsg{Width: size.X, Height: size.Y})
			l.requireText(t, "capture ")
			if text := l.renderText(); strings.Contains(text, "◆") || strings.Contains(text, "S first") {
				t.Errorf("size %v: expected neither a crossover mark nor a second name for capture:\n%s", size, text)
			}
		}
		l.requireText(t, "this display: always blind")
		l.pressKeysAndWait("P")
		l.deliver(tea.WindowSizeMsg{Width: 120, Height: 40})
		l.requireTextAfterKeys(t, "right c", "… ends 0.2")
		l.pressKeysAndWait("v v c")
		l.requireTextAfterKeys(t, "s", "Saved in")
		for name, expectedTexts := range map[string][]string{
			"blindness.svg": {"pinned: ", "Pinned, dashed"}, "display.svg": {"edited"},
		} {
			content, err := os.ReadFile(filepath.Join("overlook-explore-1", name))
			for _, expected := range expectedTexts {
				if !strings.Contains(string(content), expected) {
					t.Errorf("%s: expected %q (read error: %v)", name, expected, err)
				}
			}
		}
	})
}
