package fit

import (
	"slices"
	"strings"

	"overlook/model/dataset"
)

// EffectLabel identifies a main effect, a two-way interaction or a WeightedSum.
type EffectLabel struct {
	// Effect is a factor, two factors joined by a colon, or the name of a WeightedSum.
	Effect string `json:"effect"`
	// Level minus Reference is the effect. Those of an interaction are joined by a colon, and a
	// WeightedSum has none.
	Level     string `json:"level,omitempty"`
	Reference string `json:"reference,omitempty"`
	// Comparisons has the same names by factor: one for a main effect, and two for an interaction.
	Comparisons []LevelComparison `json:"-"`
}

// LevelComparison is a level of a factor minus its reference level.
type LevelComparison struct{ Factor, Level, Reference string }

func (l *EffectLabel) addComparison(comparison LevelComparison) {
	separator := ""
	if len(l.Comparisons) > 0 {
		separator = ":"
	}
	l.Effect += separator + comparison.Factor
	l.Level += separator + comparison.Level
	l.Reference += separator + comparison.Reference
	l.Comparisons = append(l.Comparisons, comparison)
}

// OmittedEffect is an effect that cannot be computed, because the data lack one of its conditions.
type OmittedEffect struct {
	EffectLabel
	MissingLevels []string `json:"missing"` // of the first such condition, by factor
}

// effectDefinition is a weighted sum of the conditions' population means.
type effectDefinition struct {
	EffectLabel
	weights []float64 // by condition
}

// factorLevel is one level of one factor, by their indices.
type factorLevel struct{ factor, level int }

// effectBuilder lists the effects of crossed factors.
type effectBuilder struct {
	dataset.Crossing
	factors     []string
	references  []int // by factor: the baseline condition's level
	definitions []effectDefinition
	omitted     []OmittedEffect
}

// listFactorialEffects returns every main effect, and then every two-way interaction.
func listFactorialEffects(data dataset.Dataset, baseline int) ([]effectDefinition, []OmittedEffect) {
	b := effectBuilder{Crossing: data.FindCrossing(), factors: data.Factors}
	b.references = b.LevelIndices[baseline]
	var comparisons []factorLevel
	for factor, levels := range b.Levels {
		for level := range levels {
			if level != b.references[factor] {
				comparisons = append(comparisons, factorLevel{factor, level})
			}
		}
	}
	for _, comparison := range comparisons {
		b.addEffect(comparison)
	}
	for i, first := range comparisons {
		for _, second := range comparisons[i+1:] {
			if first.factor != second.factor {
				b.addEffect(first, second)
			}
		}
	}
	return b.definitions, b.omitted
}

// addEffect adds the product of the comparisons with their reference levels, averaged over all
// levels of the other factors.
func (b *effectBuilder) addEffect(comparisons ...factorLevel) {
	// levelWeights[f][l] is the factor of a condition's weight that its level l of factor f contributes.
	levelWeights := make([][]float64, len(b.Levels))
	for factor, levels := range b.Levels {
		levelWeights[factor] = slices.Repeat([]float64{1 / float64(len(levels))}, len(levels))
	}
	var label EffectLabel
	for _, c := range comparisons {
		reference := b.references[c.factor]
		levels := b.Levels[c.factor]
		clear(levelWeights[c.factor])
		levelWeights[c.factor][c.level] = 1
		levelWeights[c.factor][reference] = -1
		label.addComparison(LevelComparison{
			Factor: b.factors[c.factor], Level: levels[c.level], Reference: levels[reference],
		})
	}
	definition := effectDefinition{EffectLabel: label, weights: make([]float64, len(b.LevelIndices))}
	missing := b.assignWeights(definition.weights, levelWeights, nil, 1)
	if missing != nil {
		b.omitted = append(b.omitted, OmittedEffect{EffectLabel: label, MissingLevels: missing})
		return
	}
	b.definitions = append(b.definitions, definition)
}

// assignWeights visits the combinations of levels that extend prefix and have a nonzero weight. It
// stops at the first that is not a condition, and returns its levels.
func (b *effectBuilder) assignWeights(
	weights []float64, levelWeights [][]float64, prefix []int, weight float64,
) []string {
	if len(prefix) < len(levelWeights) {
		for level, levelWeight := range levelWeights[len(prefix)] {
			if levelWeight == 0 {
				continue
			}
			missing := b.assignWeights(weights, levelWeights, append(prefix, level), weight*levelWeight)
			if missing != nil {
				return missing
			}
		}
		return nil
	}
	if condition := b.FindCondition(prefix); condition >= 0 {
		weights[condition] = weight
		return nil
	}
	var missing []string
	for factor, level := range prefix {
		missing = append(missing, b.Levels[factor][level])
	}
	return missing
}

// resolveWeightedSums finds the conditions that the sums name.
func resolveWeightedSums(sums []WeightedSum, conditions []string) ([]effectDefinition, error) {
	var definitions []effectDefinition
	for i, sum := range sums {
		if slices.ContainsFunc(sums[:i], func(other WeightedSum) bool { return other.Name == sum.Name }) {
			return nil, newOptionError("two contrasts have the name %q", sum.Name)
		}
		definition := effectDefinition{
			EffectLabel: EffectLabel{Effect: sum.Name}, weights: make([]float64, len(conditions)),
		}
		for _, term := range sum.Terms {
			condition := findName(conditions, term.Condition)
			if condition < 0 {
				return nil, newOptionError("the contrast %q names %q, which is not a condition: the data have %s. "+
					"A name that contains +, - or * needs double quotes", sum.Name, term.Condition,
					strings.Join(conditions, ", "))
			}
			definition.weights[condition] += term.Weight
		}
		if !slices.ContainsFunc(definition.weights, func(weight float64) bool { return weight != 0 }) {
			return nil, newOptionError("the contrast %q gives every condition the weight zero", sum.Name)
		}
		definitions = append(definitions, definition)
	}
	return definitions, nil
}
