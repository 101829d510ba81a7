package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"overlook/model/compute"
	"overlook/model/feature"
	"overlook/model/plaintext"
	"overlook/model/saliency"
	"overlook/sim/search"
	"overlook/ui/files"
	"overlook/ui/flagset"
	"overlook/ui/report"
)

// saliencyResult is the result for one image. Fixations are in the pixels of the upright original.
type saliencyResult struct {
	File     string          `json:"file"`
	Name     string          `json:"name"` // of its outputs
	Target   *files.Target   `json:"target,omitempty"`
	Scanpath []imageFixation `json:"scanpath"`
	Error    string          `json:"error,omitempty"`

	owner files.Owner // of its outputs
}

// saliencyBatch holds the settings and the results of one run of the saliency command.
type saliencyBatch struct {
	imageSearch
	Results []saliencyResult `json:"pictures"`

	maxSide         int // in pixels
	fixationCount   int
	outputDirectory string // empty without --out
	bank            *feature.FilterBank
	transaction     *files.Transaction // nil without --out
}

func (a *app) newSaliencyCommand() *cobra.Command {
	command := a.newCommand("saliency IMAGE…", "Find the saliency maps and scanpaths of images",
		"An IMAGE is a "+files.ImageFormatNames+" file, or a directory of them.",
		"overlook saliency photo.jpg --method aim --out maps\n"+
			"overlook saliency photo.jpg --target-box 320,200,80,80 --ratio 5",
		"write each overlay as NAME.png and each map as NAME.npy into `DIR`")
	args := addFlags(command, flagset.Saliency)
	command.RunE = func(_ *cobra.Command, operands []string) error { return a.runSaliency(command, operands, *args) }
	return command
}

// newSaliencyBatch returns a batch with validated settings and no images.
func newSaliencyBatch(args flagset.SaliencyArgs, outputDirectory string) (*saliencyBatch, error) {
	settings, err := newImageSearch(args.ImageArgs)
	if err != nil {
		return nil, err
	}
	b := &saliencyBatch{
		imageSearch:     settings,
		maxSide:         flagset.ValueOr(args.MaxSide, files.DefaultImageSize),
		fixationCount:   flagset.ValueOr(args.FixationCount, flagset.DefaultFixationCount),
		outputDirectory: outputDirectory,
	}
	switch {
	case b.maxSide < feature.PatchSize || b.maxSide > files.MaxImageSize:
		return nil, newUsageError("invalid --size %d: expected %d to %d",
			b.maxSide, feature.PatchSize, files.MaxImageSize)
	case b.fixationCount < 0 || b.fixationCount > saliency.MaxFixationCount:
		return nil, newUsageError("invalid --fixations %d: expected 0 to %d",
			b.fixationCount, saliency.MaxFixationCount)
	}
	return b, nil
}

func (a *app) runSaliency(command *cobra.Command, operands []string, args flagset.SaliencyArgs) error {
	batch, err := newSaliencyBatch(args, a.outputPath)
	if err != nil {
		return err
	}
	paths, err := a.listImagePaths(operands)
	if err != nil {
		return err
	}
	err = batch.checkTargetImage(command.Context())
	if err != nil {
		return err
	}
	batch.bank, err = loadFilterBank(args.BasisPath)
	if err != nil {
		return err
	}
	batch.Results = assignOutputNames(paths)
	if a.outputPath != "" {
		policy := a.newOutputPolicy(append(paths, args.BasisPath, args.TargetPath)...)
		batch.transaction, err = batch.beginTransaction(command.Name(), policy)
		if err != nil {
			return err
		}
		defer batch.transaction.Close()
	}
	_, err = runWithProgress(a, "Viewing", func(progress compute.Progress) (struct{}, error) {
		return struct{}{}, batch.processImages(command.Context(), progress)
	})
	if err != nil {
		return err
	}
	var failureCount int
	for _, result := range batch.Results {
		if result.Error != "" {
			failureCount++
			a.printStderr("overlook: " + result.Error)
		}
	}
	if batch.transaction != nil {
		err = batch.transaction.Commit()
	}
	if err == nil && failureCount > 0 {
		err = fmt.Errorf("%d of %s failed", failureCount, plaintext.FormatCount(len(paths), "image"))
	}
	return printResult(a, batch, err, batch.printScanpaths)
}

// assignOutputNames returns an empty result for each of paths. Names that would collide get a numeric suffix.
func assignOutputNames(paths []string) []saliencyResult {
	var results []saliencyResult
	isUsed := map[string]bool{}
	for _, path := range paths {
		stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		name := stem
		for suffix := 2; isUsed[strings.ToLower(name)]; suffix++ {
			name = fmt.Sprintf("%s-%d", stem, suffix)
		}
		isUsed[strings.ToLower(name)] = true
		results = append(results, saliencyResult{File: path, Name: name, Scanpath: []imageFixation{}})
	}
	return results
}

// Extensions of an image's outputs.
const (
	overlayExtension = ".png"
	mapExtension     = ".npy"
)

// beginTransaction sets each image's owner, and checks the output names of all images before any is processed.
func (b *saliencyBatch) beginTransaction(commandName string, policy files.Policy) (*files.Transaction, error) {
	var claims []files.Claim
	for i, result := range b.Results {
		owner, err := files.NewInputOwner(commandName, result.File, b.outputDirectory)
		if err != nil {
			return nil, err
		}
		b.Results[i].owner = owner
		names := []string{result.Name + overlayExtension, result.Name + mapExtension}
		claims = append(claims, files.Claim{Owner: owner, Names: names})
	}
	if err := policy.CheckDirectory(b.outputDirectory, claims...); err != nil {
		return nil, err
	}
	return policy.BeginTransaction(b.outputDirectory)
}

// processImages records the error of each image in its result. It returns only the error of ctx.
func (b *saliencyBatch) processImages(ctx context.Context, progress compute.Progress) error {
	return compute.ParallelFor(ctx, len(b.Results), progress, func(i int) error {
		err := b.processImage(ctx, &b.Results[i])
		if err != nil {
			b.Results[i].Error = err.Error()
		}
		return ctx.Err()
	})
}

// processImage sets the scanpath of result, and stages its output files.
func (b *saliencyBatch) processImage(ctx context.Context, result *saliencyResult) error {
	outputs, err := compute.RunUntilCanceled(ctx, func() ([]files.File, error) { return b.searchImage(ctx, result) })
	if err != nil || b.transaction == nil {
		return err
	}
	return b.transaction.Stage(ctx, result.owner, outputs...)
}

// searchImage sets the target and the scanpath of result. With --out, it returns the output files.
func (b *saliencyBatch) searchImage(ctx context.Context, result *saliencyResult) ([]files.File, error) {
	loaded, err := files.LoadImage(ctx, result.File, files.LimitLongerSide(b.maxSide))
	if err != nil {
		return nil, err
	}
	target, err := loaded.ResolveTarget(ctx, result.File, b.targetPath, b.targetBox)
	if err != nil {
		return nil, err
	}
	evaluation, err := search.EvaluateImage(ctx, b.bank, loaded.Image, b.Method, target.ToScaled())
	if err != nil {
		return nil, err
	}
	result.Target = target.WithoutPixels()
	imageSaliency := evaluation.ComputeSaliency(flagset.ValueOr(b.Ratio, 0))
	scanpath := imageSaliency.ComputeScanpath(b.fixationCount)
	for _, pixel := range scanpath {
		result.Scanpath = append(result.Scanpath, newImageFixation(loaded.MapToOriginal(pixel), target))
	}
	if b.transaction == nil {
		return nil, nil
	}
	heatmap := imageSaliency.ComputeHeatmap(0)
	targetBox := target.LocateInScaledImage()
	overlay := files.NewOverlayPNG(result.Name+overlayExtension, loaded.Image, heatmap, scanpath, targetBox)
	saliencyMap := files.NewNPYFile(result.Name+mapExtension, imageSaliency.Map)
	return []files.File{overlay, saliencyMap}, nil
}

func (b *saliencyBatch) printScanpaths(p textPrinter) {
	for _, result := range b.Results {
		if result.Error != "" {
			continue
		}
		var text string
		for _, fixation := range result.Scanpath {
			text += fmt.Sprintf(" (%d,%d)", fixation.X, fixation.Y)
			if fixation.isOnTarget() {
				text += "*"
			}
		}
		if text == "" && b.fixationCount > 0 {
			text = " nothing stands out"
		}
		label := result.File
		if b.outputDirectory != "" {
			label += " → " + filepath.Join(b.outputDirectory, result.Name+overlayExtension)
		}
		p.printf("%s:%s", label, text)
		if result.Target.HasPosition() {
			targetRank := slices.IndexFunc(result.Scanpath, imageFixation.isOnTarget) + 1
			p.printf("  %s", report.DescribeTargetRank(targetRank, len(result.Scanpath)))
		}
	}
	hasSucceeded := slices.ContainsFunc(b.Results, func(result saliencyResult) bool { return result.Error == "" })
	if b.Note != "" && hasSucceeded {
		p.printf("%s", b.Note)
	}
}
