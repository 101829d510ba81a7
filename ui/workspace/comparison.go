package workspace

import (
	"context"
	"math"
	"sync/atomic"
	"time"

	"overlook/fit"
)

// Comparison ranks the candidate models on the shared fit's data, in the background.
type Comparison struct {
	// Result has no models until a comparison of the present data has finished.
	Result fit.Comparison
	// Progress is the finished fraction of a running comparison, from 0 to 1.
	Progress float64

	job, pollingJob Job
}

// IsRunning reports whether models are being compared.
func (c *Comparison) IsRunning() bool { return c.job.IsRunning() }

// Reset cancels a running comparison, and discards the result.
func (c *Comparison) Reset() {
	c.job.Stop()
	c.pollingJob.Stop()
	c.Result = fit.Comparison{}
	c.Progress = 0
}

// StartComparison compares the models, as the command compare does. It does nothing without data.
func (f *Fit) StartComparison() {
	if f.Dataset.Conditions == nil {
		return
	}
	comparison := &f.Comparison
	data := f.Dataset
	options := f.SelectOptions()
	options.ROPEs = nil // they name quantities that only some of the models have
	comparison.Reset()
	var progressBits atomic.Uint64
	f.workspace.StartJob(&comparison.job, 0, func(ctx context.Context) (func(), error) {
		result, err := fit.Compare(ctx, data, options, func(done, total int) {
			progressBits.Store(math.Float64bits(float64(done) / float64(total)))
		})
		return func() { comparison.Result = result }, err
	})
	f.pollComparison(&progressBits)
}

// pollComparison copies the progress to the update loop, for as long as the comparison runs.
func (f *Fit) pollComparison(progressBits *atomic.Uint64) {
	const pollingInterval = 200 * time.Millisecond
	comparison := &f.Comparison
	f.workspace.Schedule(&comparison.pollingJob, pollingInterval, func() {
		// A run that extends itself reports a smaller fraction than before.
		comparison.Progress = max(comparison.Progress, math.Float64frombits(progressBits.Load()))
		if comparison.IsRunning() {
			f.pollComparison(progressBits)
		}
	})
}
