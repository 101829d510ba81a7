package study

import (
	"cmp"
	"context"

	"overlook/fit"
	"overlook/model/compute"
)

// Limits on a power analysis.
const (
	// MaxStudyCount limits the studies per sample size.
	MaxStudyCount = 100_000
	// MaxCost limits the sum, over all studies, of participants × conditions × SOAs × draws.
	MaxCost = 1e12
)

// ValidateCost returns a *DesignError if studyCount studies at each of participantCounts exceed MaxCost.
func ValidateCost(design Design, participantCounts []int, studyCount int, options fit.Options) error {
	chainCount := cmp.Or(options.ChainCount, fit.ReducedChainCount)
	drawCount := float64(chainCount) * float64(max(fit.ReducedDrawCount, options.DrawCount))
	var cellCount float64
	for _, participantCount := range participantCounts {
		cellCount += float64(participantCount * len(design.Populations) * len(design.SOAs))
	}
	cost := float64(studyCount) * cellCount * drawCount
	if cost > MaxCost {
		return newDesignError("studies × participants × conditions × SOAs × draws, summed over the sample sizes, "+
			"is %.3g and exceeds the limit of %g", cost, MaxCost)
	}
	return nil
}

// RunReplications simulates design studyCount times, and fits each study with reduced draws. It calls
// handleResult from several goroutines.
func RunReplications(
	ctx context.Context, design Design, studyCount int, options fit.Options, progress compute.Progress,
	handleResult func(studyIndex int, result fit.Result),
) error {
	options.UseReducedDraws = true
	return compute.ParallelFor(ctx, studyCount, progress, func(studyIndex int) error {
		studyOptions := options
		studyOptions.Seed = options.Seed.DeriveSeed(design.ParticipantCount).DeriveSeed(studyIndex)
		run, err := fit.Sample(ctx, design.Simulate(studyOptions.Seed), studyOptions, nil)
		if err != nil {
			return err
		}
		result, err := run.SummarizePopulation(ctx)
		if err != nil {
			return err
		}
		handleResult(studyIndex, result)
		return nil
	})
}
