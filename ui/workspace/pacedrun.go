package workspace

import (
	"context"
	"math"
	"time"

	"overlook/fit"
	"overlook/model/dataset"
)

// Speed is a pace of the sampler.
type Speed int

// The speeds.
const (
	QuarterSpeed Speed = iota
	NormalSpeed
	QuadrupleSpeed
	FullSpeed
)

func (s Speed) String() string { return [...]string{"¼×", "1×", "4×", "flat out"}[s] }

func (s Speed) getRateFactor() float64 { return [...]float64{0.25, 1, 4, 1000}[s] }

// Pacing is the rate of steps at NormalSpeed. It grows with the run, so that the start is slow
// enough to see and the end comes soon.
type Pacing struct {
	InitialRate float64 // steps per second
	Growth      float64 // per second, relative to the steps so far
}

// Inspector runs off the update loop after each batch of steps. It returns a result, and a function
// for the update loop to call once that result is stored, which may be nil.
type Inspector func(ctx context.Context, run *fit.Run) (result fit.Result, apply func(), err error)

// PacedRun advances a fit in the background, slowly enough for a person to follow it.
type PacedRun struct {
	// Result is the latest. It has no estimates until the chains have started.
	Result   fit.Result
	Speed    Speed
	IsPaused bool

	workspace    *Workspace
	pacing       Pacing
	newInspector func() Inspector
	run          *fit.Run // belongs to job while that runs
	job          Job
}

// NewPacedRun returns an idle run. newInspector is called on the update loop before each batch.
func NewPacedRun(w *Workspace, pacing Pacing, newInspector func() Inspector) *PacedRun {
	return &PacedRun{Speed: NormalSpeed, workspace: w, pacing: pacing, newInspector: newInspector}
}

// HasResult reports whether the chains have started.
func (p *PacedRun) HasResult() bool { return p.Result.Estimates != nil }

// Stop discards the run and its result.
func (p *PacedRun) Stop() {
	p.Abandon()
	p.Result = fit.Result{}
	p.IsPaused = false
}

// Abandon discards the run, and keeps its latest result to show.
func (p *PacedRun) Abandon() {
	p.job.Stop()
	p.run = nil
}

// Start replaces the run with one of the given data, and takes its first initialStepCount steps at once.
func (p *PacedRun) Start(data dataset.Dataset, options fit.Options, initialStepCount int) {
	p.Stop()
	p.workspace.StartJob(&p.job, 0, func(context.Context) (func(), error) {
		run, err := fit.Start(data, options)
		return func() {
			p.run = run
			p.advance(initialStepCount, 0)
		}, err
	})
}

// The time between batches of steps.
const (
	frameInterval    = 50 * time.Millisecond
	maxFrameInterval = time.Second
)

// advance takes stepCount steps after a delay, and then plans the next ones.
func (p *PacedRun) advance(stepCount int, delay time.Duration) {
	run := p.run
	inspect := p.newInspector()
	start := time.Now()
	p.workspace.StartJob(&p.job, delay, func(ctx context.Context) (func(), error) {
		if err := run.Advance(ctx, stepCount, nil); err != nil {
			return nil, err
		}
		result, apply, err := inspect(ctx, run)
		return func() {
			p.Result = result
			if apply != nil {
				apply()
			}
			if !p.IsPaused && !result.Sampler.IsDone {
				p.planNextBatch(time.Since(start) - delay)
			}
		}, err
	})
}

// planNextBatch takes how long the last batch worked. A rate below one step per frame lengthens the delay.
func (p *PacedRun) planNextBatch(workTime time.Duration) {
	rate := p.Speed.getRateFactor() * max(p.pacing.InitialRate, p.pacing.Growth*float64(p.Result.Sampler.StepCount))
	stepInterval := time.Duration(float64(time.Second) / rate)
	interval := min(max(workTime, frameInterval, stepInterval), maxFrameInterval)
	p.advance(int(math.Round(max(1, rate*interval.Seconds()))), max(0, interval-workTime))
}

// resume takes stepCount steps, unless steps are in progress: canceling those would corrupt the run.
func (p *PacedRun) resume(stepCount int) {
	if p.run != nil && !p.job.IsRunning() {
		p.advance(stepCount, 0)
	}
}

// Reinspect renews the result of a run that is paused or done.
func (p *PacedRun) Reinspect() { p.resume(0) }

// TogglePause pauses or resumes the run.
func (p *PacedRun) TogglePause() {
	p.IsPaused = !p.IsPaused
	if !p.IsPaused {
		p.resume(1)
	}
}

// Step pauses the run, and takes one step.
func (p *PacedRun) Step() {
	p.IsPaused = true
	p.resume(1)
}

// ChangeSpeed selects the next speed in the given direction.
func (p *PacedRun) ChangeSpeed(direction int) {
	p.Speed = min(max(p.Speed+Speed(direction), QuarterSpeed), FullSpeed)
}
