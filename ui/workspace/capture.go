package workspace

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"

	"overlook/fit/trials"
	"overlook/model/dataset"
	"overlook/model/psychometric"
	"overlook/ui/files"
	"overlook/ui/flagset"
	"overlook/ui/report"
)

// sourceNames holds Document.Source, by Source.
var sourceNames = []string{
	LinkedObservers: "linked-observers", "experiment-1", "experiment-2", "experiment-3", "experiment-4", UserFiles: "",
}

func parseSource(name string) (source Source, isKnown bool) {
	index := slices.Index(sourceNames, name)
	return Source(index), index >= 0
}

// SelectSource returns the data that the document fits.
func (d Document) SelectSource() Source {
	source, _ := parseSource(d.Source) // reading has validated it
	return source
}

// ComputeDigest returns a hash of the names and counts of data. Workspace files store it, so it must never change.
func ComputeDigest(data dataset.Dataset) string {
	hash := sha256.New()
	for _, condition := range data.Conditions {
		for _, series := range condition.Series {
			for _, cell := range series.Cells {
				fmt.Fprintf(hash, "%q %q %g %d %d %d\n", condition.Name, series.Participant,
					cell.SOA, cell.ProbeFirstCount, cell.SimultaneousCount, cell.TrialCount)
			}
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// Capture is the workspace's state at one moment, ready to be written off the update loop.
type Capture struct {
	Document
	data dataset.Dataset // what Document.Data reads
	// needsDataFile reports that data has no file: it came from standard input, or from the Race screen.
	needsDataFile bool
}

// Capture returns the shared state. The caller adds the screen and its sliders.
func (w *Workspace) Capture() Capture {
	sceneArgs, trialArgs := w.Search.newArgs()
	sceneArgs.BasisPath = ""
	capture := Capture{Document: Document{
		Format:    documentFormat,
		Version:   documentVersion,
		SceneArgs: flagset.Scene.FormatArgs(sceneArgs),
		TrialArgs: flagset.Trial.FormatArgs(trialArgs),
		BasisPath: w.Config.BasisPath,
	}}
	if pin := w.Search.Pin; pin != nil {
		args := flagset.NewSceneArgs(pin.Settings.Experiment, "")
		args.SetUsesPixels(pin.Settings.UsesPixels) // Observer.Bank lags behind it while pinJob runs
		capture.Pin = &PinnedScene{SceneArgs: flagset.Scene.FormatArgs(args), Ratio: pin.Ratio}
	}
	if w.ImageSearch.HasImage() {
		settings := w.ImageSearch.Settings
		args := settings.ToArgs()
		args.TargetPath = ""
		capture.Image = &ImageReference{
			Path: settings.Path, TargetPath: settings.TargetPath, SearchArgs: flagset.Image.FormatArgs(args),
		}
	}
	w.Fit.addTo(&capture)
	return capture
}

func (f *Fit) addTo(capture *Capture) {
	options := f.Options
	if f.Source == RaceTrials {
		options = f.SelectOptions()
		capture.data = f.race.data
		capture.needsDataFile = true
	} else {
		capture.Source = sourceNames[f.Source]
	}
	if f.Source != RaceTrials && f.Files != nil {
		capture.data = f.Files.Dataset
		capture.needsDataFile = slices.Contains(f.Files.Paths, stdinPath)
		capture.Data = &DataReference{
			Paths: slices.Clone(f.Files.Paths), ReadingArgs: flagset.Reading.FormatArgs(f.Files.Options),
		}
	}
	args := flagset.NewFitArgs(options)
	if f.isLapseExplicit {
		args.Modifiers[psychometric.Lapse] = new(options.Spec.Modifiers[psychometric.Lapse])
	}
	capture.ModelArgs = flagset.Fit.FormatArgs(args)
}

// listFiles returns the workspace file for directory, and a copy of the data if they have no file.
func (c Capture) listFiles(directory string) []files.File {
	const dataFileName = "workspace-data.csv"
	var outputs []files.File
	if c.needsDataFile {
		outputs = append(outputs, report.NewCountsFile(dataFileName, c.data))
		// The counts have been checked or simulated, so the reader must not question them.
		options := trials.Options{SOAUnit: "ms", TrustCoding: true}
		c.Data = &DataReference{
			Paths: []string{filepath.Join(directory, dataFileName)}, ReadingArgs: flagset.Reading.FormatArgs(options),
		}
	} else if c.data.Conditions != nil {
		c.Data.Digest = ComputeDigest(c.data)
	}
	c.convertPaths(func(path string) string { return relativizePath(directory, path) })
	return append(outputs, files.NewJSONFile(DocumentFileName, c.Document))
}
