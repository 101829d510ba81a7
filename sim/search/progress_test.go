package search

import (
	"sync/atomic"
	"testing"
)

func TestProgressCountsTrainingDisplaysAndTrials(t *testing.T) {
	config := ObserverConfig{Method: Unified, TrainingDisplayCount: 7}
	experiment := Experiment{Scene: Default, Observer: config, Ratios: []float64{1}, TrialCount: 2 * maxBlockCount}
	var reportCount atomic.Int64
	countReport := func(_, _ int) { reportCount.Add(1) }
	observer := experiment.TrainObserverWithProgress(countReport)
	_, err := experiment.Test(t.Context(), countReport, observer)
	expected := int64(config.TrainingDisplayCount + experiment.TrialCount)
	if err != nil || reportCount.Load() != expected {
		t.Errorf("got %d reports (error: %v), expected %d", reportCount.Load(), err, expected)
	}
}
