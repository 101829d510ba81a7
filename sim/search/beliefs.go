package search

import "overlook/model/saliency"

// ListBeliefs returns what the observer has learned about each feature.
func (o *Observer) ListBeliefs() []saliency.FeatureBelief {
	if o.Bank == nil {
		return o.objectModel.ListBeliefs()
	}
	return o.pixelModel.ListBeliefs()
}
