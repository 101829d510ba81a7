package fit

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"overlook/fit/hierarchy"
	"overlook/fit/mcmc"
	"overlook/model/compute"
	"overlook/model/psychometric"
)

// recorder stores the statistics of one chain's steps.
type recorder struct {
	model         psychometric.Model
	statistics    []statistic
	seriesOffsets []int
	density       *hierarchy.Density

	// The chain's current state. A rejected transition records it again.
	means, sds        [][]float64 // by condition, and by quantity or parameter
	row               []float64   // by statistic
	participantValues []float32   // by series and parameter

	traces [][]float64 // by statistic, warm-up included; only ever appended to
	// participantDraws holds only the current state until hasDraws, so that curves can be drawn in warm-up.
	participantDraws thinnedBuffer
	hasDraws         bool
	divergenceCount  int // among the draws

	populations []psychometric.Population // scratch, by parameter
	derived     []float64                 // scratch
}

func (r *Run) newRecorder(chainIndex int) *recorder {
	parameterCount := len(r.model.Parameters)
	c := &recorder{
		model:             r.model,
		statistics:        r.statistics,
		seriesOffsets:     r.seriesOffsets,
		density:           r.sampler.Density(chainIndex),
		row:               make([]float64, len(r.statistics)),
		participantValues: make([]float32, len(r.series)*parameterCount),
		traces:            make([][]float64, len(r.statistics)),
		populations:       make([]psychometric.Population, parameterCount),
		derived:           make([]float64, len(r.model.Function.Derived)),
	}
	for range r.data.Conditions {
		c.means = append(c.means, make([]float64, len(r.model.Quantities())))
		c.sds = append(c.sds, make([]float64, parameterCount))
	}
	c.participantDraws = newThinnedBuffer(len(c.participantValues), r.computeParticipantDrawLimit())
	c.readState()
	c.discardDraws()
	return c
}

// reserveTraces allocates capacity for traces of stepCount steps.
func (c *recorder) reserveTraces(stepCount int) {
	for i, trace := range c.traces {
		c.traces[i] = slices.Grow(trace, max(0, stepCount-len(trace)))
	}
}

// record stores the state after a transition. isDraw is false during warm-up.
func (c *recorder) record(transition mcmc.Transition, isDraw bool) {
	if transition.IsAccepted {
		c.readState()
	}
	for i, value := range c.row {
		c.traces[i] = append(c.traces[i], value)
	}
	if !isDraw {
		c.discardDraws()
		return
	}
	if !c.hasDraws {
		c.participantDraws.reset()
		c.hasDraws = true
	}
	c.participantDraws.appendRow(c.participantValues)
	if transition.IsDivergent {
		c.divergenceCount++
	}
}

// discardDraws turns the draws so far into warm-up.
func (c *recorder) discardDraws() {
	c.participantDraws.reset()
	c.participantDraws.appendRow(c.participantValues)
	c.divergenceCount = 0
	c.hasDraws = false
}

// readState reads the position at which the chain's density was last evaluated.
func (c *recorder) readState() {
	parameterCount := len(c.populations)
	for k, means := range c.means {
		for d := range c.populations {
			c.populations[d] = c.density.Population(d, k)
			means[d], c.sds[k][d] = c.populations[d].ComputeMoments()
		}
		if c.model.Preset == psychometric.PaperPreset {
			c.averageDerived(k, means[parameterCount:])
		} else {
			c.model.Derive(c.populations, means[parameterCount:])
		}
	}
	for i, s := range c.statistics {
		c.row[i] = c.computeStatistic(s)
	}
	for d, values := range c.density.Values() {
		for i, value := range values {
			c.participantValues[i*parameterCount+d] = float32(value)
		}
	}
}

// averageDerived writes the derived quantities' means over a condition's participants.
func (c *recorder) averageDerived(conditionIndex int, means []float64) {
	clear(means)
	start, end := c.seriesOffsets[conditionIndex], c.seriesOffsets[conditionIndex+1]
	for i := start; i < end; i++ {
		for d, values := range c.density.Values() {
			c.populations[d] = psychometric.Population{Link: psychometric.Identity, Mu: values[i]}
		}
		c.model.Derive(c.populations, c.derived)
		floats.AddScaled(means, 1/float64(end-start), c.derived)
	}
}

func (c *recorder) computeStatistic(s statistic) float64 {
	const unbiasedWeight = 0.5
	condition := max(0, s.condition) // a shared quantity is the same in every condition
	switch s.kind {
	case SD:
		return c.sds[condition][s.quantityIndex]
	case BiasCorrectedMean:
		return c.means[condition][s.quantityIndex] - (c.means[s.other][s.quantityIndex] - unbiasedWeight)
	case Difference:
		return c.means[condition][s.quantityIndex] - c.means[s.other][s.quantityIndex]
	case NaturalEffect, RatioEffect:
		return c.computeEffect(s)
	case Correlation:
		return c.density.ComputeCorrelation(s.quantityIndex, s.partner, s.other)
	default:
		return c.means[condition][s.quantityIndex]
	}
}

func (c *recorder) computeEffect(s statistic) float64 {
	var sum float64
	for k, weight := range s.effect.weights {
		mean := c.means[k][s.quantityIndex]
		if s.kind == RatioEffect {
			mean = compute.FastLog(mean)
		}
		sum += weight * mean
	}
	if s.kind == RatioEffect {
		return psychometric.Log.ToNatural(sum)
	}
	return sum
}
