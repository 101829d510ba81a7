package fit

import (
	"slices"

	"overlook/fit/hierarchy"
	"overlook/model/psychometric"
)

// Kind is the kind of a reported number.
type Kind int

// The kinds.
const (
	Mean              Kind = iota // of a parameter in the population
	SD                            // of a parameter in the population
	DerivedMean                   // of a derived quantity; over the participants under the paper's preset
	BiasCorrectedMean             // w_mean, minus the baseline's distance from one half
	Difference                    // of a quantity's mean between a condition and the baseline
	Correlation                   // of a parameter between two conditions
	NaturalEffect                 // a weighted sum of a quantity's means
	RatioEffect                   // exp of the same sum of their logs
	Individual                    // one participant's parameter
)

// NoCondition is the condition index of a statistic that holds for all conditions.
const NoCondition = -1

// statistic is one number that every step records.
type statistic struct {
	kind          Kind
	quantityIndex int
	// condition may be NoCondition: for a shared quantity, or for the common correlation of all
	// conditions that are connected to other.
	condition int
	// other is the second condition of a BiasCorrectedMean, Difference or Correlation.
	other int
	// partner is the condition whose correlation with other is read.
	partner int
	effect  *effectDefinition // of a NaturalEffect or RatioEffect
}

// formatName returns the statistic's name in tables and files.
func (s statistic) formatName(quantity psychometric.Quantity) string {
	switch s.kind {
	case Mean:
		return quantity.Name + "_mean"
	case SD:
		return quantity.Name + "_sd"
	case BiasCorrectedMean:
		return quantity.Name + "_clean"
	default:
		return quantity.Name
	}
}

// schemaBuilder lists the statistics of a run, in the order of the report.
type schemaBuilder struct {
	model          psychometric.Model
	target         *hierarchy.Target
	conditionCount int
	baseline       int
	effects        []effectDefinition
	statistics     []statistic
}

func (b *schemaBuilder) buildStatistics(isBaselineNeutral bool) []statistic {
	for index := range b.model.Quantities() {
		if index >= len(b.model.Parameters) {
			b.addPerCondition(DerivedMean, index)
			continue
		}
		b.addPerCondition(Mean, index)
		b.addPerCondition(SD, index)
	}
	if index := b.model.FindParameter(psychometric.Weight.Name); isBaselineNeutral && index >= 0 {
		b.addAgainstBaseline(BiasCorrectedMean, index)
	}
	for index := range b.model.Quantities() {
		b.addAgainstBaseline(Difference, index)
	}
	for index := range b.model.Quantities() {
		b.addEffects(NaturalEffect, index)
		if index < len(b.model.Parameters) && b.model.Parameters[index].Link == psychometric.Log {
			b.addEffects(RatioEffect, index)
		}
	}
	for index := range b.model.Parameters {
		for _, set := range b.target.ListCorrelatedSets(index) {
			b.addCorrelations(index, set)
		}
	}
	return b.statistics
}

func (b *schemaBuilder) addPerCondition(kind Kind, quantityIndex int) {
	isShared := b.model.IsShared(quantityIndex) && b.conditionCount > 1
	for condition := range b.conditionCount {
		if kind == SD && !b.target.HasSigma(quantityIndex, condition) {
			continue
		}
		if isShared {
			b.statistics = append(b.statistics, statistic{
				kind: kind, quantityIndex: quantityIndex, condition: NoCondition,
			})
			return
		}
		b.statistics = append(b.statistics, statistic{kind: kind, quantityIndex: quantityIndex, condition: condition})
	}
}

func (b *schemaBuilder) addAgainstBaseline(kind Kind, quantityIndex int) {
	for condition := range b.conditionCount {
		if condition != b.baseline && !b.model.IsShared(quantityIndex) {
			s := statistic{kind: kind, quantityIndex: quantityIndex, condition: condition, other: b.baseline}
			b.statistics = append(b.statistics, s)
		}
	}
}

func (b *schemaBuilder) addEffects(kind Kind, quantityIndex int) {
	if b.model.IsShared(quantityIndex) {
		return
	}
	for i := range b.effects {
		s := statistic{kind: kind, quantityIndex: quantityIndex, condition: NoCondition, effect: &b.effects[i]}
		b.statistics = append(b.statistics, s)
	}
}

// addCorrelations adds every pair of a set. The baseline, where it takes part, is the second of a pair.
func (b *schemaBuilder) addCorrelations(parameterIndex int, set hierarchy.CorrelatedSet) {
	conditions := slices.Clone(set.Conditions)
	if index := slices.Index(conditions, b.baseline); index > 0 {
		conditions = slices.Insert(slices.Delete(conditions, index, index+1), 0, b.baseline)
	}
	for i, other := range conditions {
		for _, condition := range conditions[i+1:] {
			s := statistic{
				kind:          Correlation,
				quantityIndex: parameterIndex,
				condition:     condition,
				other:         other,
				partner:       condition,
			}
			if set.Structure == hierarchy.Common {
				s.condition = NoCondition
				b.statistics = append(b.statistics, s)
				return
			}
			b.statistics = append(b.statistics, s)
		}
	}
}
