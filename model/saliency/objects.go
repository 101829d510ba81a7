package saliency

import (
	"iter"

	"overlook/model/display"
	"overlook/model/feature"
)

// TrainingSet yields displays without a singleton, each with the weight of its observations.
type TrainingSet = iter.Seq2[display.Display, float64]

// ObjectModel computes saliency from the feature channels of each item.
type ObjectModel struct {
	Target, Distractor [display.ChannelCount]BetaDistribution
	taskError          [display.ChannelCount]quadratic
}

// genericError is constant, because training does not update the generic class at the object level.
var genericError = genericPrior.computeExpectedError()

// TrainObjectModel fits the class distributions to trainingSet. It trains every channel, because a
// singleton or an edit can activate one in which the training displays do not differ.
func TrainObjectModel(trainingSet TrainingSet) *ObjectModel {
	m := new(ObjectModel)
	var channelIndices []int
	for k := range m.taskError {
		m.Target[k], m.Distractor[k] = targetPrior, distractorPrior
		channelIndices = append(channelIndices, k)
	}
	for d, displayWeight := range trainingSet {
		for i, features := range feature.ComputeItemFeatures(d, channelIndices) {
			class, weight := &m.Target, displayWeight
			if d.Items[i].Role != display.Target { // the distractors share the display's weight
				class, weight = &m.Distractor, displayWeight/float64(len(d.Items)-1)
			}
			for k, f := range features {
				class[k].update(weight, weight*f)
			}
		}
	}
	for k := range m.taskError {
		m.taskError[k] = m.Distractor[k].computeExpectedError().subtract(m.Target[k].computeExpectedError())
	}
	return m
}

// ComputeTerms returns each item's terms.
func (m *ObjectModel) ComputeTerms(d display.Display) []Terms {
	terms := make([]Terms, len(d.Items))
	channelIndices := feature.ListActiveChannels(d)
	for i, features := range feature.ComputeItemFeatures(d, channelIndices) {
		for _, k := range channelIndices {
			f := features[k]
			terms[i].Task += m.taskError[k].evaluate(f)
			terms[i].Generic += genericError.evaluate(f)
		}
	}
	return terms
}

// ComputeContributions splits one item's terms by active channel.
func (m *ObjectModel) ComputeContributions(d display.Display, itemIndex int) (contributions []FeatureContribution) {
	channelIndices := feature.ListActiveChannels(d)
	features := feature.ComputeItemFeatures(d, channelIndices)[itemIndex]
	for _, k := range channelIndices {
		f := features[k]
		contributions = append(contributions, FeatureContribution{
			Name:       feature.ChannelNames[k],
			Value:      f,
			Target:     m.Target[k].Mean(),
			Distractor: m.Distractor[k].Mean(),
			Terms:      Terms{Task: m.taskError[k].evaluate(f), Generic: genericError.evaluate(f)},
		})
	}
	return contributions
}
