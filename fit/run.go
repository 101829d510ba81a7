package fit

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"overlook/fit/hierarchy"
	"overlook/fit/mcmc"
	"overlook/fit/posterior"
	"overlook/model/compute"
	"overlook/model/dataset"
	"overlook/model/psychometric"
)

// WarmupStepCount is the number of steps that each chain takes before its first draw, unless the
// run has to lower its step size.
const WarmupStepCount = mcmc.WarmupStepCount

// Run is a fit in progress. The batch size of its steps never changes its draws. It is not safe for
// concurrent use, but the results that it returns are.
type Run struct {
	data           dataset.Dataset
	totals         dataset.Totals
	series         []dataset.Series
	seriesOffsets  []int
	model          psychometric.Model
	options        Options
	limits         samplingLimits
	baseline       int
	statistics     []statistic
	omittedEffects []OmittedEffect

	target    *hierarchy.Target
	sampler   *mcmc.Sampler[*hierarchy.Density]
	recorders []*recorder

	warmupStepCount int
	targetDrawCount int // per chain, unless the run extends itself
	reductionCount  int // of the step size
	isDone          bool

	summaries         []posterior.Summary // by statistic
	summaryStepCounts []int               // by statistic: the step count of its summary
}

// Fit samples to the end, and returns the whole analysis.
func Fit(ctx context.Context, data dataset.Dataset, options Options, progress compute.Progress) (Result, error) {
	run, err := Sample(ctx, data, options, progress)
	if err != nil {
		return Result{}, err
	}
	return run.Summarize(ctx)
}

// Sample starts a run and advances it to its end.
func Sample(ctx context.Context, data dataset.Dataset, options Options, progress compute.Progress) (*Run, error) {
	run, err := Start(data, options)
	for err == nil && !run.isDone {
		err = run.Advance(ctx, run.targetStepCount(), progress)
	}
	return run, err
}

// Start prepares a run, with its chains at their dispersed starts.
func Start(data dataset.Dataset, options Options) (*Run, error) {
	model, err := options.Spec.Build(data.Task)
	if err != nil {
		return nil, err
	}
	if options.Factors != nil {
		data, err = data.SplitFactors(options.Factors)
		if err != nil {
			return nil, &OptionError{Message: err.Error()}
		}
	}
	limits := options.selectLimits()
	options.ChainCount = limits.chainCount
	options.HDILevel = cmp.Or(options.HDILevel, posterior.DefaultHDILevel)
	r := &Run{
		data:            data,
		totals:          data.ComputeTotals(),
		series:          data.ListSeries(),
		seriesOffsets:   data.ListSeriesOffsets(),
		model:           model,
		options:         options,
		limits:          limits,
		warmupStepCount: WarmupStepCount,
	}
	r.targetDrawCount = r.limits.initialDrawCount
	r.target = hierarchy.NewTarget(model, data)
	if err := r.buildSchema(); err != nil {
		return nil, err
	}
	r.sampler, err = mcmc.NewSampler(r.target, options.ChainCount, options.Seed)
	if err != nil {
		return nil, err
	}
	r.sampler.ScaleTrajectoryLength(limits.lengthFactor)
	if r.isDemonstration() {
		r.sampler.Detune(options.StepSizeFactor)
	}
	for chainIndex := range options.ChainCount {
		r.recorders = append(r.recorders, r.newRecorder(chainIndex))
	}
	return r, nil
}

// buildSchema checks the options against the data, and lists the statistics.
func (r *Run) buildSchema() error {
	baseline, isNeutral, err := r.options.FindBaseline(r.totals.Conditions)
	if err != nil {
		return err
	}
	for _, rope := range r.options.ROPEs {
		if _, err := FindContrastedQuantity(r.model, rope.Quantity); err != nil {
			return err
		}
	}
	builder := schemaBuilder{
		model: r.model, target: r.target, conditionCount: len(r.data.Conditions), baseline: baseline,
	}
	sums, err := resolveWeightedSums(r.options.WeightedSums, r.totals.Conditions)
	if err != nil {
		return err
	}
	builder.effects, r.omittedEffects = listFactorialEffects(r.data, baseline)
	builder.effects = append(builder.effects, sums...)
	r.baseline = baseline
	r.statistics = builder.buildStatistics(isNeutral)
	r.summaries = make([]posterior.Summary, len(r.statistics))
	r.summaryStepCounts = slices.Repeat([]int{-1}, len(r.statistics))
	if size := r.computeStoredBytes(r.targetDrawCount); size > MaxStoredBytes {
		const gibibyte = 1 << 30
		return newOptionError("the traces of %d chains of %d draws take %.1f GiB, which exceeds the limit of %d GiB",
			r.options.ChainCount, r.targetDrawCount, size/gibibyte, MaxStoredBytes/gibibyte)
	}
	return nil
}

func (r *Run) computeStoredBytes(drawCount int) float64 {
	const bytesPerValue = 8
	stepCount := float64(r.warmupStepCount) + float64(drawCount)
	return bytesPerValue * float64(len(r.statistics)*r.options.ChainCount) * stepCount
}

// computeParticipantDrawLimit returns the maximum number of participant draws that a chain stores.
func (r *Run) computeParticipantDrawLimit() int {
	const (
		minCount      = 64
		maxCount      = 1024
		byteBudget    = 128 << 20
		bytesPerValue = 4
	)
	bytesPerDraw := bytesPerValue * len(r.series) * len(r.model.Parameters) * r.options.ChainCount
	return min(maxCount, r.limits.initialDrawCount, max(minCount, byteBudget/bytesPerDraw))
}

// StepCount returns the number of steps that each chain has taken, warm-up included.
func (r *Run) StepCount() int { return r.sampler.StepCount() }

// IsDone reports whether the run has reached its end.
func (r *Run) IsDone() bool { return r.isDone }

func (r *Run) isDemonstration() bool { return r.options.StepSizeFactor != 0 }

func (r *Run) drawCount() int { return max(0, r.StepCount()-r.warmupStepCount) }

func (r *Run) targetStepCount() int { return r.warmupStepCount + r.targetDrawCount }

// Advance takes up to stepCount more steps in every chain. After an error the run is unusable.
func (r *Run) Advance(ctx context.Context, stepCount int, progress compute.Progress) error {
	for end := r.StepCount() + stepCount; !r.isDone && r.StepCount() < end; {
		checkpoint := r.findNextCheckpoint()
		if err := r.takeSteps(ctx, min(end, checkpoint)-r.StepCount(), progress); err != nil {
			return err
		}
		if r.StepCount() < checkpoint {
			return nil
		}
		if r.needsSmallerStepSize() {
			r.reduceStepSize()
		} else if r.drawCount() == r.targetDrawCount {
			if err := r.finishOrExtend(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

// findNextCheckpoint returns the next step count at which the run may lower its step size, extend itself or end.
func (r *Run) findNextCheckpoint() int {
	if r.StepCount() < r.warmupStepCount {
		return r.warmupStepCount
	}
	return r.warmupStepCount + min(r.targetDrawCount, (r.drawCount()/checkInterval+1)*checkInterval)
}

// takeSteps must not cross the end of warm-up.
func (r *Run) takeSteps(ctx context.Context, stepCount int, progress compute.Progress) error {
	const reportInterval = 16
	for _, c := range r.recorders {
		c.reserveTraces(r.targetStepCount())
	}
	isDraw := r.StepCount() >= r.warmupStepCount
	total := r.targetStepCount() * len(r.recorders)
	var completedSteps atomic.Int64
	completedSteps.Store(int64(r.StepCount() * len(r.recorders)))
	return r.sampler.Advance(ctx, stepCount, func(chainIndex int, transition mcmc.Transition) {
		c := r.recorders[chainIndex]
		c.record(transition, isDraw)
		if len(c.traces[0])%reportInterval == 0 {
			completedCount := completedSteps.Add(reportInterval)
			progress.Report(int(completedCount), total)
		}
	})
}
