package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"overlook/fit/trials"
	"overlook/model/dataset"
	"overlook/model/feature"
	"overlook/model/psychometric"
	"overlook/ui/explorer"
	"overlook/ui/files"
	"overlook/ui/flagset"
	"overlook/ui/workspace"
)

// buildExplorerConfig reads all inputs. It runs before the alternate screen starts, so errors go to standard error.
func (a *app) buildExplorerConfig(
	command *cobra.Command, paths []string, flags explorerFlags,
) (explorer.Config, error) {
	if err := checkMisspelledCommand(command, paths); err != nil {
		return explorer.Config{}, wrapUsageError(err)
	}
	if len(paths) > 0 {
		if documentPath, isDocument := workspace.FindDocument(paths[0]); isDocument {
			return a.openWorkspace(command.Context(), documentPath, paths[1:], flags)
		}
	}
	if err := applySceneFile(flags.scene, flags.trial); err != nil {
		return explorer.Config{}, err
	}
	inputs := explorerInputs{dataPaths: paths, imageArgs: *flags.image}
	inputs.imageArgs.Method = flags.scene.Method
	inputs.imageArgs.Ratio = flags.trial.Ratio
	if slices.ContainsFunc(paths, files.IsImagePath) {
		if len(paths) > 1 {
			return explorer.Config{}, newUsageError(
				"the explorer shows one image at a time; 'overlook saliency' takes many")
		}
		inputs.imagePath = paths[0]
		inputs.dataPaths = nil
	}
	return a.loadConfig(command.Context(), inputs, flags)
}

// explorerInputs names the user's files.
type explorerInputs struct {
	dataPaths []string
	imagePath string // empty without an image
	imageArgs flagset.ImageArgs
}

func (a *app) loadConfig(ctx context.Context, inputs explorerInputs, flags explorerFlags) (explorer.Config, error) {
	config := flags.newConfig()
	err := errors.Join(
		validateAppearance(config, flagset.ValueOr(flags.explorer.Color, flagset.Auto)),
		flagset.ValidateReading(*flags.reading),
	)
	if err != nil {
		return config, wrapUsageError(err)
	}
	config.Experiment, err = loadExperiment(*flags.scene, flagset.ValueOr(config.Ratio, flagset.DefaultExplorerRatio))
	if err != nil {
		return config, err
	}
	_, err = buildDisplay(config.Experiment, *flags.trial)
	if err != nil {
		return config, err
	}
	config.Fit, _, err = buildFitOptions(*flags.fit, flagset.NewDefaultFitOptions())
	if err != nil {
		return config, err
	}
	config.Image, err = loadImage(ctx, inputs.imagePath, inputs.imageArgs)
	if err != nil {
		return config, err
	}
	err = a.loadData(ctx, inputs.dataPaths, *flags.reading, &config)
	switch {
	case flags.explorer.Screen != nil:
	case config.Image != nil:
		config.Screen = flagset.DefaultImageScreen
	case config.Files != nil:
		config.Screen = flagset.DefaultDataScreen
	}
	return config, err
}

// newConfig returns the part of the configuration that needs no loading.
func (f explorerFlags) newConfig() explorer.Config {
	config := explorer.Config{
		Theme:      flagset.ValueOr(f.explorer.Theme, flagset.Auto),
		Screen:     flagset.ValueOr(f.explorer.Screen, flagset.DefaultScreen),
		HasBraille: !f.explorer.DisablesBraille,
		UsesMouse:  !f.explorer.DisablesMouse,
	}
	config.AllowsGraphics = flagset.ValueOr(f.explorer.Graphics, flagset.Auto) != flagset.GraphicsOff
	config.Ratio = f.trial.Ratio
	config.DisplayIndex = flagset.ValueOr(f.trial.DisplayNumber, flagset.DefaultDisplayNumber) - 1
	config.Edits = f.trial.Edits
	config.BasisPath = f.scene.BasisPath
	config.LoadFilterBank = sync.OnceValues(func() (*feature.FilterBank, error) {
		return loadFilterBank(f.scene.BasisPath)
	})
	config.IsLapseExplicit = f.fit.Modifiers[psychometric.Lapse] != nil
	return config
}

// loadImage reads an image and its target. It returns nil for an empty path.
func loadImage(ctx context.Context, path string, args flagset.ImageArgs) (*workspace.Image, error) {
	settings, err := workspace.NewImageSettings(path, args)
	if err != nil || path == "" {
		return nil, wrapUsageError(err)
	}
	return workspace.LoadImage(ctx, settings)
}

func validateAppearance(config explorer.Config, colorMode string) error {
	_, isProfile := colorProfiles[colorMode]
	screenNames := explorer.ListScreenNames()
	switch {
	case !isProfile && colorMode != flagset.Auto:
		return fmt.Errorf("invalid --color %q: expected auto, truecolor, 256 or none", colorMode)
	case !slices.Contains([]string{flagset.Auto, "dark", "light"}, config.Theme):
		return fmt.Errorf("invalid --theme %q: expected auto, dark or light", config.Theme)
	case !slices.Contains(screenNames, config.Screen):
		return fmt.Errorf("invalid --screen %q: expected one of %s", config.Screen, strings.Join(screenNames, ", "))
	}
	return nil
}

// loadData reads paths into config, and checks that the model suits the data.
func (a *app) loadData(ctx context.Context, paths []string, reading trials.Options, config *explorer.Config) error {
	if len(paths) == 0 {
		_, err := config.Fit.Spec.Build(dataset.Order)
		return err
	}
	data, source, err := a.readDataset(ctx, paths, reading)
	ambiguity, isAmbiguous := errors.AsType[*trials.AmbiguityError](err)
	config.Files = &workspace.Files{
		Paths: paths, Options: reading, Dataset: data, Audit: source.Audit, Question: ambiguity,
	}
	// The explorer resolves an ambiguity by reading again, which standard input does not allow.
	if isAmbiguous && len(ambiguity.Choices) > 0 && !slices.Contains(paths, "-") {
		return nil
	}
	if err != nil {
		return err
	}
	_, err = config.Fit.Spec.Build(data.Task)
	return err
}
