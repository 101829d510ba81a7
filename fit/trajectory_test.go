package fit

import (
	"math"
	"slices"
	"testing"

	"overlook/model/dataset"
	"overlook/model/psychometric"
)

func startSmallRun(t *testing.T, options Options) *Run {
	t.Helper()
	cells := []dataset.Cell{
		{SOA: -50, ProbeFirstCount: 35, TrialCount: 40}, {SOA: 50, ProbeFirstCount: 5, TrialCount: 40},
	}
	series := []dataset.Series{{Participant: "a", Cells: cells}, {Participant: "b", Cells: cells}}
	options.Spec = psychometric.DefaultSpec()
	run, err := Start(dataset.Dataset{Conditions: []dataset.Condition{{Name: "all", Series: series}}}, options)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func advanceAndSummarize(t *testing.T, run *Run, stepCount int) Result {
	t.Helper()
	if err := run.Advance(t.Context(), stepCount, nil); err != nil {
		t.Fatal(err)
	}
	result, err := run.Summarize(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestTrajectoriesJoinConsecutiveDrawsAndLeaveThemUnchanged(t *testing.T) {
	const (
		drawCount = 40
		tolerance = 1e-9
	)
	run := startSmallRun(t, Options{DrawCount: drawCount})
	result := advanceAndSummarize(t, run, WarmupStepCount+1)
	for !run.IsDone() {
		result = advanceAndSummarize(t, run, 1)
		trajectories := run.TraceTrajectories(0)
		if len(trajectories) != DefaultChainCount {
			t.Fatalf("got %d trajectories, expected one per chain", len(trajectories))
		}
		for chainIndex, trajectory := range trajectories {
			chain := result.Estimates[0].Trace.Chains[chainIndex]
			start, end := trajectory.Means[0][0], trajectory.Means[len(trajectory.Means)-1][0]
			if !trajectory.IsAccepted {
				end = start
			}
			if math.Abs(start-chain[len(chain)-2]) > tolerance || math.Abs(end-chain[len(chain)-1]) > tolerance {
				t.Fatalf("the trajectory runs from %g to %g, expected %v", start, end, chain[len(chain)-2:])
			}
		}
	}
	expected := advanceAndSummarize(t, startSmallRun(t, Options{DrawCount: drawCount}), WarmupStepCount+drawCount)
	if !slices.Equal(result.Estimates[0].Trace.Chains[0], expected.Estimates[0].Trace.Chains[0]) {
		t.Error("tracing the trajectories changed the draws")
	}
}

func TestDiagnosticsDetectADetunedStepSize(t *testing.T) {
	const drawCount = 1500
	for factor, isConvergenceExpected := range map[float64]bool{0.01: false, 1: true, 5: false} {
		run := startSmallRun(t, Options{DrawCount: drawCount, StepSizeFactor: factor})
		result := advanceAndSummarize(t, run, WarmupStepCount+drawCount)
		if result.IsConverged != isConvergenceExpected || result.Sampler.ReductionCount != 0 {
			t.Errorf("factor %g: IsConverged = %t after %d reductions",
				factor, result.IsConverged, result.Sampler.ReductionCount)
		}
	}
}
