package study

import (
	"math"
	"slices"

	"overlook/fit"
	"overlook/model/psychometric"
)

// DecisionRule is a criterion on the HDI of an effect: a condition's mean of Quantity minus the baseline's or,
// with one population, minus the quantity's null value.
type DecisionRule struct {
	Quantity string `json:"quantity"`
	// MinEffectSize is the non-negative bound that the HDI must lie beyond, on the side of the true effect.
	MinEffectSize float64 `json:"smallest_effect"`
	// ROPEHalfWidth, if positive, makes the rule one of equivalence: the HDI must lie within ±ROPEHalfWidth.
	ROPEHalfWidth float64 `json:"rope,omitzero"`
}

// IsEquivalence reports whether the rule asks for an HDI inside a ROPE.
func (r DecisionRule) IsEquivalence() bool { return r.ROPEHalfWidth > 0 }

// ClassifyInterval returns 1 if interval lies above MinEffectSize, −1 if it lies below −MinEffectSize, else 0.
func (r DecisionRule) ClassifyInterval(interval [2]float64) int {
	switch {
	case interval[0] > r.MinEffectSize:
		return 1
	case interval[1] < -r.MinEffectSize:
		return -1
	}
	return 0
}

// Effect is a true difference of a condition's mean from the baseline's, or else from NullValue.
type Effect struct {
	Condition string            `json:"condition"`
	Baseline  fit.ConditionName `json:"baseline"`             // empty with one population
	NullValue *float64          `json:"null_value,omitempty"` // set with one population
	Size      float64           `json:"size"`
}

// Goal is a decision rule with the true effects to which it applies.
type Goal struct {
	DecisionRule
	Effects []Effect `json:"true_effects"`
	// HasNoEffect reports a goal of detection whose true effects are all zero.
	HasNoEffect bool `json:"no_effect"`
	// IsFalseAlarm reports that the true effects contradict the rule, so a study that meets it is in error.
	IsFalseAlarm bool `json:"false_alarm"`
}

// newGoal computes the true effects of a rule for the fitted model.
func newGoal(rule DecisionRule, populations []Population, baselineIndex int, model psychometric.Model) (Goal, error) {
	quantity, err := fit.FindContrastedQuantity(model, rule.Quantity)
	if err != nil {
		return Goal{}, err
	}
	rule.Quantity = quantity.Name
	effects, err := computeTrueEffects(quantity.Name, populations, baselineIndex)
	if err != nil {
		return Goal{}, err
	}
	goal := Goal{DecisionRule: rule, Effects: effects}
	goal.HasNoEffect = !rule.IsEquivalence() && !slices.ContainsFunc(effects, Effect.isNonzero)
	goal.IsFalseAlarm = goal.HasNoEffect || slices.ContainsFunc(effects, rule.isContradictedBy)
	return goal, nil
}

func (e Effect) isNonzero() bool { return e.Size != 0 }

// effectTolerance bounds the quadrature error of a true effect.
const effectTolerance = 1e-6

// isContradictedBy reports whether effect is outside the ROPE, or nonzero and no larger than MinEffectSize.
func (r DecisionRule) isContradictedBy(effect Effect) bool {
	if r.IsEquivalence() {
		return math.Abs(effect.Size) > r.ROPEHalfWidth-effectTolerance
	}
	return effect.isNonzero() && math.Abs(effect.Size) < r.MinEffectSize+effectTolerance
}

// findNullValue returns the value that a quantity has if neither stimulus has an advantage.
func findNullValue(quantity string) (float64, error) {
	const equalWeight = 0.5
	switch quantity {
	case psychometric.Weight.Name:
		return equalWeight, nil
	case psychometric.PSS.Name, psychometric.Latency.String():
		return 0, nil
	}
	return 0, newDesignError("a goal for %s needs two populations: one population is tested only against "+
		"w = 0.5, pss = 0 or latency = 0", quantity)
}

// computeTrueEffects returns one effect per population other than the baseline, or that of the only population.
func computeTrueEffects(quantity string, populations []Population, baselineIndex int) ([]Effect, error) {
	means := make([]float64, len(populations))
	for k, population := range populations {
		means[k] = population.ComputeTrueMean(quantity)
		if math.IsNaN(means[k]) {
			return nil, newDesignError("population %q has no quantity %s", population.Name, quantity)
		}
	}
	if len(populations) == 1 {
		nullValue, err := findNullValue(quantity)
		size := roundToZero(means[0] - nullValue)
		return []Effect{{Condition: populations[0].Name, NullValue: &nullValue, Size: size}}, err
	}
	baseline := fit.ConditionName(populations[baselineIndex].Name)
	var effects []Effect
	for k, population := range populations {
		if k != baselineIndex {
			size := roundToZero(means[k] - means[baselineIndex])
			effects = append(effects, Effect{Condition: population.Name, Baseline: baseline, Size: size})
		}
	}
	return effects, nil
}

func roundToZero(size float64) float64 {
	if math.Abs(size) < effectTolerance {
		return 0
	}
	return size
}

// listIntervals returns the HDI of each of the goal's effects in result.
func (g Goal) listIntervals(result fit.Result) [][2]float64 {
	if nullValue := g.Effects[0].NullValue; nullValue != nil {
		hdi := result.SelectMeans(g.Quantity)[0].HDI
		return [][2]float64{{hdi[0] - *nullValue, hdi[1] - *nullValue}}
	}
	var intervals [][2]float64
	for _, contrast := range result.SelectContrasts(g.Quantity) {
		intervals = append(intervals, contrast.HDI)
	}
	return intervals
}

// isMetBy reports whether intervals, one per effect, meet the goal. Equivalence needs all inside the ROPE.
// Detection needs every nonzero effect on its true side or, if there is none, any interval beyond the bound.
func (g Goal) isMetBy(intervals [][2]float64) bool {
	if g.IsEquivalence() {
		return !slices.ContainsFunc(intervals, func(interval [2]float64) bool {
			return interval[0] < -g.ROPEHalfWidth || interval[1] > g.ROPEHalfWidth
		})
	}
	if g.HasNoEffect {
		return slices.ContainsFunc(intervals, func(interval [2]float64) bool {
			return g.ClassifyInterval(interval) != 0
		})
	}
	for i, effect := range g.Effects {
		isDetected := float64(g.ClassifyInterval(intervals[i]))*effect.Size > 0
		if effect.isNonzero() && !isDetected {
			return false
		}
	}
	return true
}
