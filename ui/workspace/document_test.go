package workspace

import (
	"os"
	"testing"

	"overlook/ui/flagset"
)

// FuzzParseDocument checks that an accepted document can be used without a panic.
func FuzzParseDocument(f *testing.F) {
	fixture, err := os.ReadFile("../cli/testdata/workspace-1/workspace.json")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(fixture)
	f.Add([]byte(`{"format":"overlook-workspace","version":1,"scene":[],"source":"experiment-4","image":{"path":"a"}}`))
	f.Fuzz(func(t *testing.T, content []byte) {
		document, err := parseDocument(content)
		if err != nil {
			return
		}
		if source := document.SelectSource(); source < LinkedObservers || source > UserFiles {
			t.Fatalf("accepted the source %d", source)
		}
		experiment, err := flagset.Scene.FillDefaults(flagset.SceneArgs{}, document.SceneArgs).BuildExperiment(nil)
		if err == nil {
			trial := flagset.Trial.FillDefaults(flagset.TrialArgs{}, document.TrialArgs)
			_, _ = experiment.GenerateDisplay(0).ApplyEdits(trial.Edits...)
		}
	})
}
