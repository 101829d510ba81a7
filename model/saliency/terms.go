// Package saliency is the search model of "Inattentional Blindness in Visual Search" (CogSci 2019):
// saliency is a sum of precision-weighted errors, and each fixation selects the maximum.
package saliency

import (
	"math"

	"overlook/model/compute"
)

// Terms are the two summands of saliency.
type Terms struct {
	Task    float64 // error as a distractor, minus error as the target
	Generic float64 // error under the generic class
}

// Weights are the precisions of the two terms. The unified model has {nT/nα, 1}.
type Weights struct{ Task, Generic float64 }

// Weigh scales each term by its precision.
func (w Weights) Weigh(t Terms) Terms { return Terms{w.Task * t.Task, w.Generic * t.Generic} }

// Sum returns the saliency.
func (t Terms) Sum() float64 { return t.Task + t.Generic }

// ComputeCrossover returns the ratio above which the target is more salient than the singleton:
//
//	max(0, (singleton.Generic − target.Generic)/(target.Task − singleton.Task)).
//
// It returns +Inf if the denominator is not positive.
func ComputeCrossover(target, singleton Terms) float64 {
	taskDifference := target.Task - singleton.Task
	genericDifference := singleton.Generic - target.Generic
	if taskDifference <= 0 {
		return math.Inf(1)
	}
	return max(0, genericDifference/taskDifference)
}

// NormalizeSaliency maps a saliency to (0, 1] for rendering: exp((saliency − maxSaliency)/(2·sd)).
// sd is the population SD of the display's saliencies.
func NormalizeSaliency(saliency, maxSaliency, sd float64) float64 {
	if sd == 0 {
		return 1
	}
	return math.Exp((saliency - maxSaliency) / (2 * sd))
}

// linkGain gives an orientation contrast of 90° in free viewing the weight .643, which the TVA
// paper measured in its Experiment 3.
const linkGain = 0.14

// ComputeAttentionalWeight returns the TVA weight of a probe against a reference, from their saliencies:
// logistic(linkGain·(probe − reference)/sd). Neither paper links the two models: this link is a
// hypothesis of this project.
func ComputeAttentionalWeight(probe, reference, sd float64) float64 {
	if sd == 0 {
		return 0.5
	}
	return 1 / (1 + compute.FastExp(-linkGain*(probe-reference)/sd))
}
