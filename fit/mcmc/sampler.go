package mcmc

import (
	"context"
	"math"
	"slices"

	"overlook/model/compute"
)

// window is a stage of warm-up. The coordinates and the metric change after each but the last.
type window struct {
	end          int // the step count at which it ends
	maxStepCount int // of a trajectory; long ones are inefficient before the metric is adapted
}

// WarmupStepCount is the number of steps that each chain takes before its first draw.
const WarmupStepCount = 200

var warmupWindows = []window{
	{end: 15, maxStepCount: 12},
	{end: 30, maxStepCount: 16},
	{end: 50, maxStepCount: 24},
	{end: 90, maxStepCount: 48},
	{end: 160, maxStepCount: 64},
	{end: WarmupStepCount, maxStepCount: maxLeapfrogStepCount},
}

const (
	maxLeapfrogStepCount = 256
	// trajectoryLength is the mean integration time, in units where the target is about standard normal.
	trajectoryLength = 3.0
	// maxWindowValueCount bounds the memory for a window's draws, by thinning them.
	maxWindowValueCount = 1 << 22
	minWindowDrawCount  = 64
)

// Sampler steps several chains in parallel. Neither the stepCount of Advance nor the number of cores
// changes their draws. It is not safe for concurrent use.
type Sampler[D Density] struct {
	target       Target[D]
	densities    []D
	chains       []*chain
	settings     integrator
	stepCount    int
	detuneFactor float64
	// windowIndex is len(warmupWindows) after warm-up.
	windowIndex int
}

// NewSampler starts chainCount chains at dispersed positions. Each derives its random stream from seed.
func NewSampler[D Density](target Target[D], chainCount int, seed compute.Seed) (*Sampler[D], error) {
	s := &Sampler[D]{target: target, detuneFactor: 1}
	s.settings = integrator{
		metric:           newUnitMetric(target.Dimension()),
		trajectoryLength: trajectoryLength,
		maxStepCount:     warmupWindows[0].maxStepCount,
		stepFactor:       1,
	}
	for i := range chainCount {
		rng := seed.DeriveSeed(i).Rand()
		density := target.NewDensity()
		c, err := newChain(density, target.DrawInitialPosition(rng), rng)
		if err != nil {
			return nil, err
		}
		s.densities = append(s.densities, density)
		s.chains = append(s.chains, c)
	}
	return s, nil
}

// Density returns a chain's density. Before the first step it is evaluated at the chain's start.
func (s *Sampler[D]) Density(chainIndex int) D { return s.densities[chainIndex] }

// StepCount returns the number of steps that each chain has taken, warm-up included.
func (s *Sampler[D]) StepCount() int { return s.stepCount }

// StepSize returns the first chain's step size, which all chains share after warm-up.
func (s *Sampler[D]) StepSize() float64 { return s.chains[0].stepSize.value }

// ScaleStepSize multiplies the step size of every chain by factor.
func (s *Sampler[D]) ScaleStepSize(factor float64) {
	for _, c := range s.chains {
		c.stepSize.value *= factor
	}
}

// ScaleTrajectoryLength multiplies the length of later trajectories by factor.
func (s *Sampler[D]) ScaleTrajectoryLength(factor float64) { s.settings.trajectoryLength *= factor }

// Detune scales the steps after warm-up by factor and keeps their number, to show how a sampler fails.
func (s *Sampler[D]) Detune(factor float64) { s.detuneFactor = factor }

// Observer is called after every step of every chain, concurrently for different chains.
type Observer func(chainIndex int, transition Transition)

// Advance takes stepCount steps in every chain. After an error the sampler is unusable.
func (s *Sampler[D]) Advance(ctx context.Context, stepCount int, observe Observer) error {
	for end := s.stepCount + stepCount; s.stepCount < end; {
		isWarmup := s.windowIndex < len(warmupWindows)
		batchEnd := end
		if isWarmup {
			batchEnd = min(end, warmupWindows[s.windowIndex].end)
		}
		err := compute.ParallelFor(ctx, len(s.chains), nil, func(chainIndex int) error {
			c := s.chains[chainIndex]
			for stepIndex := s.stepCount; stepIndex < batchEnd && ctx.Err() == nil; stepIndex++ {
				transition := c.step(s.settings)
				if isWarmup {
					s.recordWarmupStep(c, stepIndex, transition)
				}
				observe(chainIndex, transition)
			}
			return ctx.Err()
		})
		if err != nil {
			return err
		}
		s.stepCount = batchEnd
		if isWarmup && batchEnd == warmupWindows[s.windowIndex].end {
			s.finishWindow()
		}
	}
	return nil
}

func (s *Sampler[D]) recordWarmupStep(c *chain, stepIndex int, transition Transition) {
	c.adapt(transition, s.settings)
	if s.windowIndex == len(warmupWindows)-1 {
		return
	}
	start, end := 0, warmupWindows[s.windowIndex].end
	if s.windowIndex > 0 {
		start = warmupWindows[s.windowIndex-1].end
	}
	maxDrawCount := max(minWindowDrawCount, maxWindowValueCount/s.target.Dimension())
	stride := 1 + (end-start)*len(s.chains)/(maxDrawCount+1)
	// Counting from the end keeps the window's last draw, from which the chain continues.
	if (end-1-stepIndex)%stride == 0 {
		c.windowDraws = append(c.windowDraws, slices.Clone(c.current.position))
	}
}

func (s *Sampler[D]) finishWindow() {
	var meanLogStepSize float64
	for _, c := range s.chains {
		meanLogStepSize += c.stepSize.computeMeanLog() / float64(len(s.chains))
	}
	for _, c := range s.chains {
		c.stepSize.restart(math.Exp(meanLogStepSize))
		c.lengthFactor = 1
	}
	s.windowIndex++
	if s.windowIndex < len(warmupWindows) {
		s.settings.maxStepCount = warmupWindows[s.windowIndex].maxStepCount
		s.adaptGeometry()
	} else {
		s.settings.stepFactor = s.detuneFactor
	}
	if s.windowIndex == 1 {
		// The first window's step size was for coordinates without any scaling.
		for _, c := range s.chains {
			c.stepSize.restart(initialStepSize)
		}
	}
}

// adaptGeometry learns coordinates and a metric from the window's draws of all chains.
func (s *Sampler[D]) adaptGeometry() {
	var draws [][]float64
	for _, c := range s.chains {
		draws = append(draws, c.windowDraws...)
	}
	s.target.Reparameterize(draws)
	gradients := make([][]float64, len(draws))
	for i, draw := range draws {
		gradients[i] = make([]float64, len(draw))
		s.chains[0].density.ComputeGradient(draw, gradients[i])
	}
	s.settings.metric = estimateMetric(draws, gradients, s.target.DenseDimension(), s.settings.metric)
	for _, c := range s.chains {
		copy(c.current.position, c.windowDraws[len(c.windowDraws)-1])
		c.current.evaluate(c.density)
		c.windowDraws = nil
		c.latest.isValid = false
	}
}
