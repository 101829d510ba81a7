package fit

import (
	"testing"
)

// sampleWithOversizedSteps multiplies the step size by factor after warm-up.
func sampleWithOversizedSteps(t *testing.T, factor float64) Result {
	run := startSmallRun(t, Options{DrawCount: 600})
	advanceAndSummarize(t, run, WarmupStepCount)
	run.sampler.ScaleStepSize(factor)
	return advanceAndSummarize(t, run, 10_000)
}

func TestDivergencesLowerTheStepSizeAndRestartTheDraws(t *testing.T) {
	result := sampleWithOversizedSteps(t, 4)
	status := result.Sampler
	if status.ReductionCount == 0 || result.ComputeDivergenceRate() > MaxDivergenceRate {
		t.Errorf("%d reductions left %d divergences", status.ReductionCount, result.DivergenceCount)
	}
	drawCount := len(result.Estimates[0].Trace.Draws()[0])
	if drawCount != 600 || status.WarmupStepCount <= WarmupStepCount {
		t.Errorf("%d draws after %d steps of warm-up", drawCount, status.WarmupStepCount)
	}
}

func TestStepSizeReductionsAreLimited(t *testing.T) {
	result := sampleWithOversizedSteps(t, 100)
	if result.Sampler.ReductionCount != maxReductionCount || result.ComputeDivergenceRate() <= MaxDivergenceRate {
		t.Errorf("%d reductions left %d divergences", result.Sampler.ReductionCount, result.DivergenceCount)
	}
}
