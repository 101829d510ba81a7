// Package hierarchy is the population model of temporal judgments, as a log density with a gradient.
//
// For each parameter, a participant's values in the conditions are multivariate normal on the link
// scale. The coordinates are the hyperparameters, then one z per latent value. Column by column,
//
//	m = mu + Σ loading·η(earlier column),   θ = m + s·η,
//
// where η is standard normal and s is the conditional SD. A Gaussian site exp(h·θ − p·θ²/2), learned
// in warm-up, approximates the terms downstream of θ and gives the partially centered coordinate z:
//
//	q = 1 + s²·p,   η = s·(h − p·m)/q + z/√q.
//
// This change of variables is exact, so an inaccurate site only reduces sampling efficiency.
package hierarchy

import (
	"math/rand/v2"
	"slices"

	"overlook/model/dataset"
	"overlook/model/psychometric"
)

// MaxFullCorrelationSize is the largest set of connected conditions with a full correlation
// matrix. A larger set has one common correlation, so that its cost stays linear.
const MaxFullCorrelationSize = 8

// Structure is the covariance structure of a group of conditions.
type Structure int

// The structures.
const (
	// SingleParticipant is for a single participant, whose value is mu. There is no sigma.
	SingleParticipant Structure = iota
	// Full has an LKJ(1) correlation matrix, which is trivial for one condition.
	Full
	// Common has one correlation for all pairs, by way of a latent factor per participant.
	Common
)

// noIndex marks an index that does not apply.
const noIndex = -1

// Target is the posterior of one model on one dataset. It implements mcmc.Target.
//
// Values are stored in nodes. With S series, the linked value of parameter d in series i is node
// d·S + i, the natural values follow in the same order, and the rest belong to no series.
type Target struct {
	model         psychometric.Model
	series        []dataset.Series
	seriesOffsets []int

	hyperparameters []hyperparameter
	blocks          []*block // in evaluation order
	parameterBlocks []*block // by parameter index
	columnCount     int
	sites           []site // one per latent value
	nodeCount       int
}

// block holds the populations of one parameter.
type block struct {
	parameterIndex int
	parameter      psychometric.Parameter
	groups         []*group
	columns        []*column // by condition index

	// A shared parameter, or the lapse rate, has one value per participant. sourceNodes then has the
	// node that each series copies; otherwise it is nil.
	sourceNodes []int
	// offsets has, per condition, the hyperparameter that is added to the copies. It may be nil.
	// The participants' values include the mean offset, so that they are what the data identify.
	offsets []int
}

// group holds the columns of one parameter in a set of connected conditions.
type group struct {
	structure Structure
	// columns are in evaluation order. Under Common, the first is the factor.
	columns []*column
	// correlationStart is the first hyperparameter of the correlations. Under Full there follows, for
	// each column, its canonical partial correlation with each earlier one.
	correlationStart int
}

// column holds the participants' values of one parameter in one condition.
type column struct {
	index        int
	group        *group
	mu, sigma    int // hyperparameter indices, or noIndex
	firstLatent  int
	nodes        []int // per latent value
	participants []int // per latent value: its index among the group's participants
}

// NewTarget returns the posterior of model given data.
func NewTarget(model psychometric.Model, data dataset.Dataset) *Target {
	t := &Target{
		model:           model,
		series:          data.ListSeries(),
		seriesOffsets:   data.ListSeriesOffsets(),
		parameterBlocks: make([]*block, len(model.Parameters)),
	}
	t.nodeCount = 2 * len(model.Parameters) * len(t.series)
	conditionSets := findConditionSets(model, data)
	for _, parameterIndex := range orderParameters(model) {
		b := &block{
			parameterIndex: parameterIndex,
			parameter:      model.Parameters[parameterIndex],
			columns:        make([]*column, len(data.Conditions)),
		}
		if model.HasParticipantValues(parameterIndex) {
			t.addParticipantGroup(b)
		} else {
			for _, conditions := range conditionSets {
				t.addConditionGroup(b, conditions)
			}
		}
		t.blocks = append(t.blocks, b)
		t.parameterBlocks[parameterIndex] = b
	}
	return t
}

// findConditionSets returns the sets of conditions within which values are correlated.
func findConditionSets(model psychometric.Model, data dataset.Dataset) [][]int {
	if model.Preset != psychometric.PaperPreset {
		return data.FindConnectedConditions()
	}
	sets := make([][]int, len(data.Conditions))
	for k := range sets {
		sets[k] = []int{k}
	}
	return sets
}

// orderParameters returns the evaluation order, in which each site may depend on the parameters
// before it: the lapse rate, the shared parameters, and then the others from last to first.
func orderParameters(model psychometric.Model) []int {
	var lapse, shared, others []int
	for index, parameter := range slices.Backward(model.Parameters) {
		switch {
		case index == model.FindModifier(psychometric.Lapse):
			lapse = append(lapse, index)
		case parameter.IsShared:
			shared = append(shared, index)
		default:
			others = append(others, index)
		}
	}
	return slices.Concat(lapse, shared, others)
}

// Dimension implements mcmc.Target.
func (t *Target) Dimension() int { return len(t.hyperparameters) + len(t.sites) }

// DenseDimension implements mcmc.Target. The hyperparameters are the dense coordinates.
func (t *Target) DenseDimension() int { return len(t.hyperparameters) }

// DrawInitialPosition implements mcmc.Target.
func (t *Target) DrawInitialPosition(rng *rand.Rand) []float64 {
	position := make([]float64, t.Dimension())
	for i := range position {
		position[i] = 2*rng.Float64() - 1
	}
	return position
}

// HasSigma reports whether a parameter has a population in a condition, rather than a single participant.
func (t *Target) HasSigma(parameterIndex, conditionIndex int) bool {
	return t.parameterBlocks[parameterIndex].columns[conditionIndex].sigma != noIndex
}

// CorrelatedSet is a set of conditions between which a parameter is correlated.
type CorrelatedSet struct {
	Structure  Structure // Full or Common
	Conditions []int     // ascending
}

// ListCorrelatedSets returns the sets of two or more conditions in which a parameter is correlated.
func (t *Target) ListCorrelatedSets(parameterIndex int) []CorrelatedSet {
	b := t.parameterBlocks[parameterIndex]
	var sets []CorrelatedSet
	for _, g := range b.groups {
		if g.structure == SingleParticipant || len(g.columns) < 2 {
			continue
		}
		set := CorrelatedSet{Structure: g.structure}
		for conditionIndex, c := range b.columns {
			if c.group == g {
				set.Conditions = append(set.Conditions, conditionIndex)
			}
		}
		sets = append(sets, set)
	}
	return sets
}

func (t *Target) linkedNode(parameterIndex, seriesIndex int) int {
	return parameterIndex*len(t.series) + seriesIndex
}

func (t *Target) naturalNode(parameterIndex, seriesIndex int) int {
	return t.linkedNode(len(t.model.Parameters)+parameterIndex, seriesIndex)
}
