package cli

import (
	"context"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"overlook/ui/explorer"
)

// session drives an explorer without a terminal. It must run in a synctest bubble.
type session struct{ model *explorer.Model }

// openSession starts the explorer with the given command line, and waits until it is idle.
func openSession(ctx context.Context, stdin string, args ...string) (session, error) {
	a := &app{ctx: ctx, stdin: strings.NewReader(stdin), stdout: io.Discard, stderr: io.Discard}
	command := new(cobra.Command)
	command.SetContext(ctx)
	flags := addExplorerFlags(command)
	if err := command.ParseFlags(args); err != nil {
		return session{}, err
	}
	config, err := a.buildExplorerConfig(command, command.Flags().Args(), flags)
	if err != nil {
		return session{}, err
	}
	s := session{explorer.New(ctx, config)}
	s.runCommand(s.model.Init())
	s.deliver(tea.WindowSizeMsg{Width: 120, Height: 40})
	return s, nil
}

func mustOpenSession(t *testing.T, stdin string, args ...string) session {
	t.Helper()
	s, err := openSession(t.Context(), stdin, args...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func (s session) runCommand(command tea.Cmd) {
	if command != nil {
		s.deliver(command())
	}
}

// deliver passes a message to the model, and runs the resulting commands one after another.
func (s session) deliver(msg tea.Msg) {
	if batch, isBatch := msg.(tea.BatchMsg); isBatch {
		for _, command := range batch {
			s.runCommand(command)
		}
		return
	}
	_, command := s.model.Update(msg)
	s.runCommand(command)
}

// pressKeys takes key names that are separated by spaces, and returns the screen's text.
func (s session) pressKeys(keys string) string {
	namedKeys := map[string]rune{
		"left": tea.KeyLeft, "right": tea.KeyRight, "down": tea.KeyDown, "enter": tea.KeyEnter, "esc": tea.KeyEscape,
	}
	for name := range strings.FieldsSeq(keys) {
		if code, isNamed := namedKeys[name]; isNamed {
			s.deliver(tea.KeyPressMsg{Code: code})
		} else {
			s.deliver(tea.KeyPressMsg{Code: rune(name[0]), Text: name})
		}
	}
	return ansi.Strip(s.model.View().Content)
}

func assertContains(t *testing.T, text string, expected ...string) {
	t.Helper()
	for _, part := range expected {
		if !strings.Contains(text, part) {
			t.Errorf("expected %q in:\n%s", part, text)
		}
	}
}

// cropPlots returns the rows of a screen that show plots, without the mark of the selected slider.
func cropPlots(screen string) string {
	const firstRow, endRow = 2, 16
	screen = strings.NewReplacer("▸", " ", "←→", "  ").Replace(screen)
	return strings.Join(strings.Split(screen, "\n")[firstRow:endRow], "\n")
}

func TestRandomWorkspacesReopenUnchanged(t *testing.T) {
	actions := []string{
		"1 right", "1 L", "1 down right", "1 down left", "1 r", "1 w c esc", "1 w down ] esc", "1 e down enter",
		"1 e down down down enter", "2 d down enter", "2 m down enter", "4 right", "4 down left", "4 v right v",
		"1 P", "1 E right c E", "1 E down o E", "1 E a E", "1 E right X E", "1 E v v right ] L E", "1 E right g E",
		"1 E left S E", "1 E y down enter E", "1 u",
		"1 E right X a L E", "1 E v c o right S E", "1 E y down enter left g E",
	}
	scenes := []string{"default", "capture", "lightness", "foils"}
	for seed := range uint64(8) {
		t.Chdir(t.TempDir())
		synctest.Test(t, func(t *testing.T) {
			rng := rand.New(rand.NewPCG(seed, 0))
			original := mustOpenSession(t, "", "--draws", "20", "--chains", "2", "--scene", scenes[seed%4])
			for range 14 {
				original.pressKeys(actions[rng.IntN(len(actions))] + " esc")
			}
			original.pressKeys("6 s enter")
			reopened := mustOpenSession(t, "", "overlook-image-1")
			reopened.pressKeys("s enter")
			expected := readFile(t, "overlook-image-1/workspace.json")
			if actual := readFile(t, "overlook-image-2/workspace.json"); actual != expected {
				t.Errorf("seed %d: saved again as\n%s\nexpected\n%s", seed, actual, expected)
			}
			for _, key := range []string{"1", "2"} {
				expected, actual := cropPlots(original.pressKeys(key)), cropPlots(reopened.pressKeys(key))
				if actual != expected {
					t.Errorf("seed %d: reopened as\n%s\nexpected\n%s", seed, actual, expected)
				}
			}
		})
	}
}

const fixtureDirectory = "testdata/workspace-1"

func TestVersion1WorkspaceOpensWhole(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := mustOpenSession(t, "", fixtureDirectory)
		assertContains(t, s.pressKeys(""), "nT/nα = 0.1", "blue cross", "pin ring of 8: ends at 0.32")
		assertContains(t, s.pressKeys("2"), "simulated.csv · logistic ", "4 chains × 50 draws")
		participants := s.pressKeys("w")
		if !strings.Contains(participants, "sim03") || strings.Contains(participants, "sim02") {
			t.Errorf("expected sim03 without sim02:\n%s", participants)
		}
		assertContains(t, s.pressKeys("4"), "85 Hz")
	})
}

func TestCommandsTakeTheSceneOfAWorkspace(t *testing.T) {
	const scene = "--scene capture --practice 50 --memory 30 --layout ring12 --set-size 9 --singleton blue:0:cross"
	for withFile, withFlags := range map[string]string{
		"search":            "search --seed 7 --ratio 0.1 --display 3 --item 1,1=yellow:45",
		"search --ratio 5":  "search --seed 7 --ratio 5 --display 3 --item 1,1=yellow:45",
		"search --seed 2":   "search --seed 2 --ratio 0.1 --display 3",
		"sweep --trials 20": "sweep --seed 7 --trials 20",
	} {
		actual := mustRunCommand(t, "", withFile+" --json --scene "+fixtureDirectory+"/workspace.json")
		if expected := mustRunCommand(t, "", withFlags+" --json "+scene); actual != expected {
			t.Errorf("%s differs from %s", withFile, withFlags)
		}
	}
}

func TestInvalidWorkspacesGetClearErrors(t *testing.T) {
	valid := readFile(t, fixtureDirectory+"/workspace.json")
	for _, c := range []struct{ oldText, newText, expected string }{
		{`"version": 1`, `"version": 2`, "version 2, and this overlook reads up to version 1"},
		{"overlook-workspace", "overlook-basis", "not a workspace file"},
		{`"screen": "explore",`, `"screen": "explore"`, "line 5: the workspace is damaged"},
		{`"trial"`, `"trail"`, `line 9: the workspace is damaged: unexpected member or value at "/trail"`},
		{"ring12", "ring99", `in "scene": invalid argument "ring99"`},
		{`"9"`, `"90"`, "invalid set size 90"},
		{"", "", "simulated.csv, which has been moved or deleted"},
	} {
		directory := t.TempDir()
		path := filepath.Join(directory, "workspace.json")
		writeTestFile(t, path, strings.Replace(valid, c.oldText, c.newText, 1))
		if c.oldText != "" {
			writeTestFile(t, filepath.Join(directory, "simulated.csv"), readFile(t, fixtureDirectory+"/simulated.csv"))
		}
		result := runCommand(t, "", path)
		assertContains(t, result.stderr, path, c.expected)
	}
}

func writeTestFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestReplacedDataAreFittedWithANotice(t *testing.T) {
	path := filepath.Join(t.TempDir(), "other.csv")
	writeTestFile(t, path, mustRunCommand(t, "", "simulate --experiment 1 --participants 3"))
	synctest.Test(t, func(t *testing.T) {
		s := mustOpenSession(t, "", fixtureDirectory, path)
		assertContains(t, s.pressKeys(""), "The data differ")
		assertContains(t, s.pressKeys("esc 2"), "other.csv")
	})
}

func TestDataWithoutAFileAreSavedWithTheWorkspace(t *testing.T) {
	counts := readFile(t, fixtureDirectory+"/simulated.csv")
	t.Chdir(t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		original := mustOpenSession(t, counts, "--draws", "20", "-")
		expected := cropPlots(original.pressKeys(""))
		original.pressKeys("6 s")
		if actual := cropPlots(mustOpenSession(t, "", "overlook-image-1").pressKeys("2")); actual != expected {
			t.Errorf("reopened as\n%s\nexpected\n%s", actual, expected)
		}
	})
}

func TestQuittingPrintsTheCommandForAnUnsavedScene(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		original := mustOpenSession(t, "", "--draws", "20")
		original.pressKeys("L")
		if notes := original.model.Notes(); len(notes) > 0 {
			t.Errorf("got the notes %q, expected none after a change of the ratio", notes)
		}
		expected := cropPlots(original.pressKeys("E c o v v right X E"))
		_, args, _ := strings.Cut(strings.Join(original.model.Notes(), ""), "To reopen it: overlook ")
		reopened := mustOpenSession(t, "", strings.Fields(strings.ReplaceAll(args, "'", "")+" --draws 20")...)
		if actual := cropPlots(reopened.pressKeys("")); actual != expected {
			t.Errorf("%s reopens as\n%s\nexpected\n%s", args, actual, expected)
		}
	})
}
