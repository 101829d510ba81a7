package fit

import (
	"encoding/json"
	"slices"

	"overlook/fit/posterior"
	"overlook/model/compute"
	"overlook/model/dataset"
	"overlook/model/psychometric"
)

// Result is an analysis, as of some step of a run.
type Result struct {
	Task            dataset.Task   `json:"task"`
	Data            dataset.Totals `json:"data"`
	Sampler         SamplerStatus  `json:"sampler"`
	IsConverged     bool           `json:"converged"`
	DivergenceCount int            `json:"divergences"`
	HDILevel        float64        `json:"hdi_level"`

	Estimates      []Estimate            `json:"estimates"`
	Contrasts      []Contrast            `json:"contrasts"`
	Effects        []Effect              `json:"effects"`
	OmittedEffects []OmittedEffect       `json:"omitted_effects,omitempty"`
	Correlations   []CorrelationEstimate `json:"correlations"`
	Curves         []Curve               `json:"curves"`

	// Unconverged holds the estimates that must converge and have not.
	Unconverged   []Estimate         `json:"-"`
	Model         psychometric.Model `json:"-"`
	Dataset       dataset.Dataset    `json:"-"`
	BaselineIndex int                `json:"-"`
	// Findings and ParticipantDraws are set once the run is done.
	Findings         []Finding        `json:"-"`
	ParticipantDraws ParticipantDraws `json:"-"`
}

// SamplerStatus describes a run and its progress. Counts are per chain.
type SamplerStatus struct {
	Model           string       `json:"model"`
	Seed            compute.Seed `json:"seed"`
	ChainCount      int          `json:"chains"`
	DrawCount       int          `json:"draws"`
	WarmupStepCount int          `json:"warmup"`
	MinESS          float64      `json:"min_ess"` // that convergence requires
	StepSize        float64      `json:"step_size"`
	ReductionCount  int          `json:"step_size_reductions"`
	StepCount       int          `json:"-"` // warm-up included
	TargetStepCount int          `json:"-"` // unless the run extends itself
	IsDone          bool         `json:"-"`
}

// ConditionName is the name of a condition. It is empty, and null in JSON, for all conditions.
type ConditionName string

// MarshalJSON implements json.Marshaler.
func (n ConditionName) MarshalJSON() ([]byte, error) {
	if n == "" {
		return []byte("null"), nil
	}
	return json.Marshal(string(n))
}

// Estimate is the posterior of one number.
type Estimate struct {
	Name        string        `json:"name"`
	Condition   ConditionName `json:"condition"`
	Participant string        `json:"participant,omitempty"`
	posterior.Summary
	// IsSampleMean reports a mean over the participants, rather than over their population.
	IsSampleMean bool `json:"sample_mean,omitempty"`

	Kind           Kind                  `json:"-"`
	Quantity       psychometric.Quantity `json:"-"`
	ConditionIndex int                   `json:"-"` // may be NoCondition
	ConditionRank  int                   `json:"-"` // see Result.RankCondition
	Trace          Trace                 `json:"-"` // empty for an Individual
}

// Contrast is the posterior of a condition's mean minus the baseline's.
type Contrast struct {
	Estimate
	Baseline string `json:"baseline"`
	// IsPaired reports that the two conditions share participants.
	IsPaired bool `json:"paired"`
	Evidence
}

// Evidence summarizes a difference against no difference.
type Evidence struct {
	// PositiveProbability is the fraction of the draws above zero or, for a ratio, above one.
	PositiveProbability float64       `json:"p_positive"`
	ROPE                *ROPECoverage `json:"rope,omitempty"`
}

// Scale is the scale of an effect.
type Scale string

// The scales.
const (
	NaturalScale Scale = "natural" // Σ weight·mean
	RatioScale   Scale = "ratio"   // exp(Σ weight·log mean), for a parameter with a log link
)

// NullValue returns the value of an absent effect.
func (s Scale) NullValue() float64 {
	if s == RatioScale {
		return 1
	}
	return 0
}

// Effect is the posterior of a weighted sum of the conditions' population means.
type Effect struct {
	Estimate
	EffectLabel
	Scale Scale `json:"scale"`
	Evidence
}

// ROPECoverage is the fraction of a contrast's draws that lie within ±HalfWidth.
type ROPECoverage struct {
	HalfWidth float64 `json:"half_width"`
	Fraction  float64 `json:"share"`
}

// CorrelationEstimate is the posterior of a parameter's correlation, on the link scale, between
// Condition and Baseline. Without a Condition, it is the common correlation of all conditions that
// are connected to Baseline.
type CorrelationEstimate struct {
	Estimate
	Baseline string `json:"baseline"`
}

// Trace holds every step of each chain, warm-up included.
type Trace struct {
	Chains          [][]float64
	WarmupStepCount int
}

// Draws returns each chain's steps after warm-up or, while warm-up lasts, the later half of its steps.
func (t Trace) Draws() [][]float64 {
	var draws [][]float64
	for _, chain := range t.Chains {
		start := t.WarmupStepCount
		if len(chain) <= start {
			start = len(chain) / 2
		}
		draws = append(draws, chain[start:])
	}
	return draws
}

// BaselineRank is the rank of a baseline that other conditions are compared with.
const BaselineRank = 0

// RankCondition returns BaselineRank for the baseline, and numbers the other conditions, or the only
// one, from 1. NoCondition stays as it is.
func (r Result) RankCondition(conditionIndex int) int {
	switch {
	case conditionIndex == NoCondition || conditionIndex > r.BaselineIndex:
		return conditionIndex
	case conditionIndex == r.BaselineIndex && len(r.Data.Conditions) > 1:
		return BaselineRank
	default:
		return conditionIndex + 1
	}
}

// Select returns the estimates of one kind and quantity, in the order of the conditions.
func (r Result) Select(kind Kind, quantity string) []Estimate {
	var estimates []Estimate
	for _, estimate := range r.Estimates {
		if estimate.Kind == kind && estimate.Quantity.Name == quantity {
			estimates = append(estimates, estimate)
		}
	}
	return estimates
}

// SelectMeans returns the means of a parameter or derived quantity, in the order of the conditions.
func (r Result) SelectMeans(quantity string) []Estimate {
	return append(r.Select(Mean, quantity), r.Select(DerivedMean, quantity)...)
}

// SelectContrasts returns a quantity's contrasts, in the order of the conditions.
func (r Result) SelectContrasts(quantity string) []Contrast {
	return slices.DeleteFunc(slices.Clone(r.Contrasts), func(c Contrast) bool { return c.Name != quantity })
}

// SelectEffects returns a quantity's effects on one scale.
func (r Result) SelectEffects(quantity string, scale Scale) []Effect {
	return slices.DeleteFunc(slices.Clone(r.Effects), func(e Effect) bool {
		return e.Name != quantity || e.Scale != scale
	})
}

// ComputeDivergenceRate returns the fraction of the draws that were divergent transitions.
func (r Result) ComputeDivergenceRate() float64 {
	return float64(r.DivergenceCount) / float64(max(1, r.Sampler.ChainCount*r.Sampler.DrawCount))
}
