package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"overlook/ui/explorer"
	"overlook/ui/files"
	"overlook/ui/flagset"
	"overlook/ui/workspace"
)

// applySceneFile replaces a --scene that names a workspace with that workspace's scene and trial.
// The other flags still change it. trial may be nil.
func applySceneFile(scene *flagset.SceneArgs, trial *flagset.TrialArgs) error {
	name := flagset.ValueOr(scene.Name, "")
	path, isDocument := workspace.FindDocument(name)
	if name == "" || flagset.IsSceneName(name) || !isDocument {
		return nil
	}
	document, err := workspace.ReadDocument(path)
	if err != nil {
		return err
	}
	scene.Name = nil
	if trial == nil {
		trial = new(flagset.TrialArgs)
	}
	applyStoredScene(document, scene, trial)
	if !scene.UsesPixels() && scene.BasisPath == document.BasisPath {
		scene.BasisPath = "" // only the explorer can switch to pixels
	}
	return nil
}

// applyStoredScene sets the flags that the command line has not set to the document's values.
func applyStoredScene(document workspace.Document, scene *flagset.SceneArgs, trial *flagset.TrialArgs) {
	// These flags select another display, to which the stored edits of single cells do not belong.
	selectsOtherDisplay := scene.Seed != nil || scene.SetSize != nil || scene.Layout != nil ||
		trial.DisplayNumber != nil
	givenEdits := trial.Edits
	trial.Edits = nil
	*trial = flagset.Trial.FillDefaults(*trial, document.TrialArgs)
	if selectsOtherDisplay {
		trial.Edits = nil
	}
	trial.Edits = append(trial.Edits, givenEdits...)
	*scene = flagset.Scene.FillDefaults(*scene, document.SceneArgs)
	scene.BasisPath = cmp.Or(scene.BasisPath, document.BasisPath)
}

// openWorkspace builds the explorer's configuration from a workspace file. Flags on the command line
// override its options, and replacementPaths its image or data.
func (a *app) openWorkspace(
	ctx context.Context, path string, replacementPaths []string, flags explorerFlags,
) (explorer.Config, error) {
	document, err := workspace.ReadDocument(path)
	if err != nil {
		return explorer.Config{}, err
	}
	if flags.scene.Name != nil {
		return explorer.Config{}, newUsageError("%s is a workspace, which has its own scene: remove --scene", path)
	}
	replacePaths(&document, replacementPaths, flags)
	if err := document.CheckPaths(); err != nil {
		return explorer.Config{}, fmt.Errorf("%s: %w. Give the new path of data or an image after the workspace's, "+
			"and that of a basis or a target with --basis or --target-image", path, err)
	}
	config, err := a.loadConfig(ctx, flags.applyDocument(document), flags)
	if err == nil && document.Pin != nil {
		config.Pin, err = loadPin(*document.Pin, document.BasisPath)
	}
	if err != nil {
		return config, fmt.Errorf("%s: %w", path, err)
	}
	config.Source = new(document.SelectSource())
	config.Sliders = document.Sliders
	if document.Data != nil && document.Data.Digest != "" && config.Files.Question == nil &&
		document.Data.Digest != workspace.ComputeDigest(config.Files.Dataset) {
		config.Notice = "The data differ from those with which this workspace was saved, so the results will too."
	}
	return config, nil
}

func loadPin(stored workspace.PinnedScene, basisPath string) (*workspace.Pin, error) {
	args := flagset.Scene.FillDefaults(flagset.SceneArgs{BasisPath: basisPath}, stored.SceneArgs)
	experiment, err := loadExperiment(args, stored.Ratio)
	settings := workspace.SearchSettings{Experiment: experiment, UsesPixels: args.UsesPixels()}
	return &workspace.Pin{Settings: settings, Ratio: stored.Ratio}, err
}

// replacePaths gives document the paths from the command line.
func replacePaths(document *workspace.Document, paths []string, flags explorerFlags) {
	if index := slices.IndexFunc(paths, files.IsImagePath); index >= 0 {
		document.Image = cmp.Or(document.Image, new(workspace.ImageReference))
		document.Image.Path = paths[index]
	}
	if dataPaths := slices.DeleteFunc(slices.Clone(paths), files.IsImagePath); len(dataPaths) > 0 {
		if document.Data == nil {
			document.Data = new(workspace.DataReference)
			document.Source = ""
		}
		document.Data.Paths = dataPaths
	}
	if document.Image != nil {
		document.Image.TargetPath = cmp.Or(flags.image.TargetPath, document.Image.TargetPath)
	}
	document.BasisPath = cmp.Or(flags.scene.BasisPath, document.BasisPath)
}

// applyDocument sets the flags that the command line has not set to the document's values, and returns its inputs.
func (f explorerFlags) applyDocument(document workspace.Document) explorerInputs {
	inputs := explorerInputs{imageArgs: *f.image}
	if document.Image != nil {
		inputs.imagePath = document.Image.Path
		inputs.imageArgs.Ratio = f.trial.Ratio
		inputs.imageArgs.TargetPath = document.Image.TargetPath
		inputs.imageArgs = flagset.Image.FillDefaults(inputs.imageArgs, document.Image.SearchArgs)
	}
	if document.Data != nil {
		inputs.dataPaths = document.Data.Paths
		*f.reading = flagset.Reading.FillDefaults(*f.reading, document.Data.ReadingArgs)
	}
	applyStoredScene(document, f.scene, f.trial)
	*f.fit = flagset.Fit.FillDefaults(*f.fit, document.ModelArgs)
	if f.explorer.Screen == nil && document.Screen != "" {
		f.explorer.Screen = &document.Screen
	}
	return inputs
}
