package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"overlook/fit/ica"
	"overlook/model/compute"
	"overlook/model/display"
	"overlook/model/feature"
	"overlook/sim/search"
	"overlook/ui/files"
	"overlook/ui/report"
)

const (
	maxPatchCount         = 250_000
	maxPatchCountPerPhoto = 50_000
	maxPhotoSide          = 640 // in pixels, after downscaling
	maxPhotoCount         = 500

	// The pop-out check runs the default scene in free viewing with the learned basis.
	popOutTrialCount           = 100
	popOutTrainingDisplayCount = 100
	minPopOutFraction          = 0.9
)

// basisResult is the JSON output of the basis command.
type basisResult struct {
	FilterCount      int     `json:"filters"`
	PatchCount       int     `json:"patches"`
	VarianceFraction float64 `json:"variance"`
	// PopOutFraction is the fraction of the pop-out check's trials whose first fixation is on the singleton.
	PopOutFraction float64 `json:"singleton_first"`
}

func (a *app) newBasisCommand() *cobra.Command {
	command := a.newCommand("basis PHOTO…", "Learn an ICA basis from photographs",
		"A PHOTO is an image or a directory of images. Give five or more, varied in colour and texture. "+
			"Each gives 50,000 patches, up to 250,000 in all. Use the result with --basis.",
		"overlook basis photos/ --out mine.json\noverlook sweep --features pixel --basis mine.json",
		"write the basis to `FILE` (required)")
	command.RunE = func(_ *cobra.Command, operands []string) error { return a.runBasis(command.Context(), operands) }
	return command
}

func (a *app) runBasis(ctx context.Context, operands []string) error {
	paths, err := a.listImagePaths(operands)
	switch {
	case a.outputPath == "":
		return newUsageError("missing --out: expected the name of the basis file")
	case files.IsImagePath(a.outputPath):
		return newUsageError("--out %s names an image: expected a JSON file, such as mine.json", a.outputPath)
	case err != nil:
		return err
	case len(paths) > maxPhotoCount:
		return fmt.Errorf("%d photographs exceed the limit of %d", len(paths), maxPhotoCount)
	}
	policy := a.newOutputPolicy(paths...)
	err = checkBasisTarget(policy, a.outputPath)
	if err != nil {
		return err
	}
	patchCountPerPhoto := min(maxPatchCountPerPhoto, maxPatchCount/len(paths))
	learned, err := computeWithProgress(a, "Learning", func(progress compute.Progress) (ica.Result, error) {
		photos, err := loadPhotos(ctx, paths)
		if err != nil {
			return ica.Result{}, err
		}
		return ica.Learn(ctx, photos, patchCountPerPhoto, a.seed(), progress)
	})
	if err != nil {
		return err
	}
	popOutFraction, err := measurePopOut(ctx, learned.Basis, a.seed())
	if err != nil {
		return err
	}
	writeBasis := func(w io.Writer) error { return ica.WriteBasis(w, learned.Basis) }
	err = policy.WriteFile(ctx, files.File{Name: a.outputPath, Write: writeBasis})
	if _, isConflict := errors.AsType[*files.ConflictError](err); isConflict {
		err = errors.Join(err, a.saveRefusedBasis(ctx, writeBasis))
	}
	if err == nil && popOutFraction < minPopOutFraction {
		a.printStderr("Warning: a blue bar among red ones does not pop out with this basis. " +
			"Try more photographs, with more colours, or another --seed.")
	}
	result := basisResult{
		FilterCount:      feature.FilterCount,
		PatchCount:       patchCountPerPhoto * len(paths),
		VarianceFraction: learned.Variance,
		PopOutFraction:   popOutFraction,
	}
	return printResult(a, result, err, result.printSummary)
}

// saveRefusedBasis writes a basis that --out refused into a new temporary directory, and prints its path.
func (a *app) saveRefusedBasis(ctx context.Context, writeBasis func(io.Writer) error) error {
	directory, err := os.MkdirTemp("", "overlook-basis-")
	if err != nil {
		return err
	}
	path := filepath.Join(directory, filepath.Base(a.outputPath))
	err = files.Policy{}.WriteFile(ctx, files.File{Name: path, Write: writeBasis})
	if err != nil {
		return errors.Join(err, os.Remove(directory))
	}
	a.printStderr(fmt.Sprintf("%s holds another basis, so the new one was saved as %s", a.outputPath, path))
	return nil
}

// loadPhotos loads paths in parallel, and downscales each by an integer factor to at most maxPhotoSide.
func loadPhotos(ctx context.Context, paths []string) ([]display.Image, error) {
	selectFactor := func(longerSide int) float64 { return math.Ceil(float64(longerSide) / maxPhotoSide) }
	photos := make([]display.Image, len(paths))
	err := compute.ParallelFor(ctx, len(paths), nil, func(i int) error {
		loaded, err := files.LoadImage(ctx, paths[i], selectFactor)
		if err != nil {
			return err
		}
		if min(loaded.Width, loaded.Height) < feature.PatchSize {
			return fmt.Errorf("%s is smaller than one patch of %d × %[2]d pixels", paths[i], feature.PatchSize)
		}
		photos[i] = loaded.Image
		return nil
	})
	return photos, err
}

// measurePopOut returns basisResult.PopOutFraction for basis.
func measurePopOut(ctx context.Context, basis *feature.Basis, seed compute.Seed) (float64, error) {
	observer := search.ObserverConfig{
		Method: search.Unified, TrainingDisplayCount: popOutTrainingDisplayCount, Bank: feature.NewFilterBank(basis),
	}
	freeViewing := search.Experiment{
		Scene: search.Default, Observer: observer, Ratios: []float64{0}, TrialCount: popOutTrialCount, Seed: seed,
	}
	sweep, err := freeViewing.Run(ctx, nil)
	if err != nil {
		return 0, err
	}
	return sweep.Points[0].SingletonFirst, nil
}

func (r basisResult) printSummary(p textPrinter) {
	p.printf("%d filters from %d patches; they span %s of the variance.",
		r.FilterCount, r.PatchCount, report.FormatPercent(r.VarianceFraction, 1))
	p.printf("In free viewing, the default scene's blue bar comes first in %s of %d simulated displays.",
		report.FormatPercent(r.PopOutFraction, 0), popOutTrialCount)
}

// checkBasisTarget returns the conflicts at path that are known before learning. An existing basis is not one
// of them, because it may equal the result.
func checkBasisTarget(policy files.Policy, path string) error {
	err := policy.CheckFile(path)
	if err != nil || policy.Force {
		return err
	}
	existing, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer existing.Close()
	_, err = ica.ReadBasis(existing)
	if err != nil {
		return &files.ConflictError{Path: path, Reason: files.DifferentContent}
	}
	return nil
}
