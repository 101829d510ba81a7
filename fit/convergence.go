package fit

import (
	"context"
	"slices"
)

// The response to divergent transitions.
const (
	// MaxDivergenceRate is the largest acceptable fraction of divergent draws.
	MaxDivergenceRate = 0.005
	maxReductionCount = 3
	stepSizeReduction = 0.6
	// checkInterval is the number of draws per chain between checks. An early check acts only on a
	// rate of earlyRateFactor times the limit, or on a count that already breaks the limit.
	checkInterval   = 250
	earlyRateFactor = 2
)

func (r *Run) countDivergences() int {
	count := 0
	for _, c := range r.recorders {
		count += c.divergenceCount
	}
	return count
}

func (r *Run) needsSmallerStepSize() bool {
	drawCount := min(r.targetDrawCount, earlyRateFactor*r.drawCount())
	limit := MaxDivergenceRate * float64(drawCount*len(r.recorders))
	return float64(r.countDivergences()) > limit && r.reductionCount < maxReductionCount && !r.isDemonstration()
}

// reduceStepSize restarts the draws with a smaller step size. The earlier ones become warm-up.
func (r *Run) reduceStepSize() {
	r.sampler.ScaleStepSize(stepSizeReduction)
	r.reductionCount++
	r.warmupStepCount = r.StepCount()
	for _, c := range r.recorders {
		c.discardDraws()
	}
}

// finishOrExtend ends the run if it has converged or reached its limits, and else doubles its draws.
func (r *Run) finishOrExtend(ctx context.Context) error {
	// A run with less than this fraction of the required ESS is mixing by diffusion. Longer
	// trajectories then help more than more draws do, and take no memory.
	const (
		slowMixingFraction = 0.5
		lengthFactor       = 2
		maxLengthFactor    = 4
	)
	if err := r.updateSummaries(ctx, r.requiresConvergence); err != nil {
		return err
	}
	unconverged := r.listUnconverged()
	canExtend := r.targetDrawCount < r.limits.maxDrawCount &&
		r.computeStoredBytes(2*r.targetDrawCount) <= MaxStoredBytes
	if len(unconverged) == 0 || !canExtend || r.isDemonstration() {
		r.isDone = true
		return nil
	}
	r.targetDrawCount *= 2
	isMixingSlowly := func(i int) bool { return r.summaries[i].ESSBulk < slowMixingFraction*r.limits.minESS }
	if r.targetDrawCount <= maxLengthFactor*r.limits.initialDrawCount &&
		slices.ContainsFunc(unconverged, isMixingSlowly) {
		r.sampler.ScaleTrajectoryLength(lengthFactor)
	}
	return nil
}

func (r *Run) requiresConvergence(s statistic) bool {
	return s.kind == Mean || s.kind == SD && !r.options.UseReducedDraws
}

// listUnconverged returns the indices of the statistics that must converge and have not.
func (r *Run) listUnconverged() []int {
	var indices []int
	for i, s := range r.statistics {
		if r.requiresConvergence(s) && !r.summaries[i].IsConverged(r.limits.minESS) {
			indices = append(indices, i)
		}
	}
	return indices
}
