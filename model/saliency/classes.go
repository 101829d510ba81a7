package saliency

import (
	"fmt"

	"overlook/model/feature"
)

// FeatureBelief is what an observer expects of one feature, in each class of item.
type FeatureBelief struct {
	Name               string // as in FeatureContribution
	Target, Distractor BetaDistribution
}

// PriorBelief returns the belief about any feature before practice.
func PriorBelief() FeatureBelief {
	return FeatureBelief{Target: targetPrior, Distractor: distractorPrior}
}

// ListBeliefs returns one belief per channel.
func (o *ObjectModel) ListBeliefs() []FeatureBelief {
	var beliefs []FeatureBelief
	for i, name := range feature.ChannelNames {
		beliefs = append(beliefs, FeatureBelief{name, o.Target[i], o.Distractor[i]})
	}
	return beliefs
}

// ListBeliefs returns one belief per filter, in the order of the basis.
func (o *PixelModel) ListBeliefs() []FeatureBelief {
	var beliefs []FeatureBelief
	for i := range feature.FilterCount {
		beliefs = append(beliefs, FeatureBelief{fmt.Sprintf("ICA %d", i+1), o.target[i], o.distractor[i]})
	}
	return beliefs
}
