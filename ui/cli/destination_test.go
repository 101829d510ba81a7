package cli

import (
	"context"
	"image"
	"image/color"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"overlook/ui/report"
)

const userContent = "the user's own file\n"

func createFile(t *testing.T, path, content string) {
	t.Helper()
	err := os.MkdirAll(filepath.Dir(path), os.ModePerm)
	if err != nil {
		t.Fatal(err)
	}
	err = os.WriteFile(path, []byte(content), 0o666)
	if err != nil {
		t.Fatal(err)
	}
}

func createImage(t *testing.T, path string) {
	t.Helper()
	createFile(t, path, string(encodePNG(t, drawDarkSquare(image.NewGray(image.Rect(0, 0, 200, 100)), color.White))))
}

func listVisibleNames(t *testing.T, directory string) []string {
	t.Helper()
	entries, err := os.ReadDir(directory)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, entry.Name())
		}
	}
	return names
}

// Empty standard output shows that a command failed before its computation.
func TestEveryCommandRefusesAFileThatItDidNotWrite(t *testing.T) {
	counts := mustRunCommand(t, "", smallStudyCommand)
	for line, name := range map[string]string{
		smallStudyCommand + " --out out/study.csv": "study.csv",
		"search --out out/display.png":             "display.png",
		"basis photo.png --out out/mine.json":      "mine.json",
		"saliency photo.png --out out":             "photo.npy",
		"fit - --out out":                          "summary.csv",
		"compare - --out out":                      "compare.json",
		"sweep --out out":                          "blindness.svg",
		"power --experiment 3 --out out":           "power.svg",
		"reproduce --out out":                      "scorecard.md",
	} {
		t.Chdir(t.TempDir())
		createImage(t, "photo.png")
		createFile(t, "out/"+name, userContent)
		result := runCommand(t, counts, line)
		if result.status != ExitFailure || !strings.Contains(result.stderr, "--force") {
			t.Errorf("%s: %+v", line, result)
		}
		if result.stdout != "" && name != "display.png" {
			t.Errorf("%s was refused only after its computation", line)
		}
		if readFile(t, "out/"+name) != userContent || len(listVisibleNames(t, "out")) != 1 {
			t.Errorf("%s changed the directory", line)
		}
	}
}

func TestForceReplacesAFileButNotStandardInput(t *testing.T) {
	t.Chdir(t.TempDir())
	createFile(t, "summary.csv", userContent)
	mustRunCommand(t, "", smallStudyCommand+" --out summary.csv --force")
	stdin, err := os.Open("summary.csv")
	if err != nil {
		t.Fatal(err)
	}
	defer stdin.Close()
	status := Run(t.Context(), strings.Fields("fit - --out . --force"), stdin, io.Discard, io.Discard)
	if status != ExitFailure || readFile(t, "summary.csv") != mustRunCommand(t, "", smallStudyCommand) {
		t.Errorf("status = %d, expected a refusal and the simulated counts", status)
	}
}

func TestSecondFitLeavesOnlyItsOwnResults(t *testing.T) {
	t.Chdir(t.TempDir())
	population := func(name string) string { return " --population " + name + ":w_mean=.5,w_sd=.02,C_mean=60,C_sd=9" }
	factorial := "simulate --participants 3" +
		population("a_x") + population("a_y") + population("b_x") + population("b_y")
	runCommand(t, mustRunCommand(t, "", factorial), "fit - --out out --draws 50 --factors first,second")
	actual := listVisibleNames(t, "out")
	expected := slices.Sorted(slices.Values(report.ListFitFileNames()))
	if !slices.Equal(actual, expected) {
		t.Errorf("a factorial fit wrote %v, and ListFitFileNames returns %v", actual, expected)
	}
	mustRunCommand(t, "", "sweep --trials 5 --out out")
	runCommand(t, mustRunCommand(t, "", "simulate --participants 3"+population("a")), "fit - --out out --draws 50")
	actual = listVisibleNames(t, "out")
	if slices.Contains(actual, "contrasts.svg") || !slices.Contains(actual, "sweep.json") {
		t.Errorf("files = %v, expected sweep.json and no contrasts.svg", actual)
	}
}

func TestSaliencyOutputsBelongToTheirImage(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, path := range []string{"a/photo.jpg", "a/photo.png", "b/photo.png", "b/other.png"} {
		createImage(t, path)
	}
	mustRunCommand(t, "", "saliency a/photo.png --out maps")
	mustRunCommand(t, "", "saliency b/other.png --out maps")
	for _, line := range []string{"saliency b/photo.png --out maps", "saliency a/photo.jpg --out a"} {
		result := runCommand(t, "", line)
		if result.status != ExitFailure || !strings.Contains(result.stderr, "will not overwrite") {
			t.Errorf("%s: %+v", line, result)
		}
	}
	t.Chdir("a")
	mustRunCommand(t, "", "saliency photo.png --method aim --out ../maps")
	actual := listVisibleNames(t, "../maps")
	if !slices.Equal(actual, []string{"other.npy", "other.png", "photo.npy", "photo.png"}) {
		t.Errorf("files = %v, expected two per image", actual)
	}
}

func TestPowerRefusesExcessiveWork(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	var stderr strings.Builder
	args := strings.Fields("power --experiment 3 --studies 100000 --participants 10000")
	status := Run(ctx, args, nil, io.Discard, &stderr)
	if status != ExitUsage || !strings.Contains(stderr.String(), "limit of 1e+12") {
		t.Errorf("status = %d, stderr = %q", status, stderr.String())
	}
}
