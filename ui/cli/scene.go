package cli

import (
	"bytes"
	"fmt"
	"os"

	"overlook/assets"
	"overlook/fit/ica"
	"overlook/model/compute"
	"overlook/model/feature"
	"overlook/sim/search"
	"overlook/ui/flagset"
)

// buildExperiment returns the validated experiment of a subcommand, at ratios.
func buildExperiment(args flagset.SceneArgs, ratios ...float64) (search.Experiment, error) {
	if args.BasisPath != "" && !args.UsesPixels() {
		return search.Experiment{}, newUsageError("--basis is for the pixel level: add --features pixel")
	}
	return loadExperiment(args, ratios...)
}

// loadExperiment is buildExperiment, except that it allows --basis at the object level, as the explorer does.
func loadExperiment(args flagset.SceneArgs, ratios ...float64) (search.Experiment, error) {
	for _, ratio := range ratios {
		if err := flagset.ValidateRatio(ratio); err != nil {
			return search.Experiment{}, wrapUsageError(err)
		}
	}
	var bank *feature.FilterBank
	if args.UsesPixels() {
		var err error
		bank, err = loadFilterBank(args.BasisPath)
		if err != nil {
			return search.Experiment{}, err
		}
	}
	experiment, err := args.BuildExperiment(bank)
	experiment.Ratios = ratios
	return experiment, wrapUsageError(addSceneFlagAdvice(err))
}

// trainObserver trains the observer of experiment, with a progress bar.
func (a *app) trainObserver(experiment search.Experiment) (*search.Observer, error) {
	return computeWithProgress(a, "Training", func(progress compute.Progress) (*search.Observer, error) {
		return experiment.TrainObserverWithProgress(progress), nil
	})
}

// loadFilterBank reads a basis file or, for an empty path, the built-in one.
func loadFilterBank(path string) (*feature.FilterBank, error) {
	basis, err := loadBasis(path)
	if err != nil {
		return nil, err
	}
	return feature.NewFilterBank(basis), nil
}

func loadBasis(path string) (*feature.Basis, error) {
	if path == "" {
		return ica.ReadBasis(bytes.NewReader(assets.Basis))
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	basis, err := ica.ReadBasis(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return basis, nil
}
