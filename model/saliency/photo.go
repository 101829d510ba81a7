package saliency

import (
	"context"
	"image"
	"slices"

	"overlook/model/compute"
	"overlook/model/feature"
)

// Search in a photograph is this project's adaptation of the pixel model. A photograph has no labeled
// distractors, so the task term is the error as the target alone.

// photoObservationCount is the number of observations of the mean features that each belief is updated with.
const photoObservationCount = 20_000

// polarities are the signs by which each filter's feature is split, in the order of polarityErrors.
var polarities = [2]float32{-1, 1}

// ChannelMeans holds the mean feature of each filter's negative (index 0) and positive (index 1) responses.
type ChannelMeans [feature.FilterCount][len(polarities)]float64

// ComputeChannelMeans averages the features over area, which is in points and must be a nonempty part of responses.
func ComputeChannelMeans(responses feature.Responses, area image.Rectangle) (means ChannelMeans) {
	var sums feature.EnergySums
	pointCount := float64(area.Dx() * area.Dy())
	for i, plane := range responses.Planes {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			sums.AddAll(i, plane[y*responses.Width:][area.Min.X:area.Max.X])
		}
		means[i] = [...]float64{sums.Negative[i] / pointCount, sums.Positive[i] / pointCount}
	}
	return means
}

// fitChannelError returns the error under prior after photoObservationCount observations of mean.
func fitChannelError(prior BetaDistribution, mean float64) quadratic {
	prior.update(photoObservationCount, photoObservationCount*mean)
	return prior.computeExpectedError()
}

// ComputePhotoTerms returns the terms at every point of responses, in row-major order, for a target with the
// given mean features and a size of windowSize points.
//
// The generic term is the error of the features under the belief about the whole image. The task term is minus the
// error of their window means under the belief about the target. It is then shifted to a median of zero, and scaled
// so that its maximum equals the generic term's maximum minus median.
func ComputePhotoTerms(
	ctx context.Context, responses feature.Responses, target ChannelMeans, windowSize image.Point,
) ([]Terms, error) {
	size := image.Pt(responses.Width, responses.Height)
	imageMeans := ComputeChannelMeans(responses, image.Rectangle{Max: size})
	terms := make([]Terms, size.X*size.Y)
	features := make([]float64, len(terms))
	averager := compute.NewWindowAverager(size, windowSize)
	for filterIndex, plane := range responses.Planes {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for polarityIndex, sign := range polarities {
			genericError := fitChannelError(genericPrior, imageMeans[filterIndex][polarityIndex])
			for i, response := range plane {
				features[i] = float64(feature.ComputeEnergy(max(0, sign*response)))
				terms[i].Generic += genericError.evaluateWithoutConstant(features[i])
			}
			averager.Average(features)
			targetError := fitChannelError(targetPrior, target[filterIndex][polarityIndex])
			for i, mean := range features {
				terms[i].Task -= targetError.evaluateWithoutConstant(mean)
			}
		}
	}
	normalizeTaskTerms(terms)
	return terms, nil
}

// normalizeTaskTerms gives the task terms a median of zero, and the generic terms' maximum minus median as maximum.
func normalizeTaskTerms(terms []Terms) {
	taskMedian, taskMax := computeMedianAndMax(terms, func(t Terms) float64 { return t.Task })
	genericMedian, genericMax := computeMedianAndMax(terms, func(t Terms) float64 { return t.Generic })
	// If most points match the target best, as with a blank target, the task term selects nothing.
	const minTaskRange = 1e-9
	var scale float64
	if taskMax-taskMedian > minTaskRange {
		scale = (genericMax - genericMedian) / (taskMax - taskMedian)
	}
	for i := range terms {
		terms[i].Task = scale * (terms[i].Task - taskMedian)
	}
}

func computeMedianAndMax(terms []Terms, selectTerm func(Terms) float64) (median, maximum float64) {
	values := make([]float64, len(terms))
	for i, pointTerms := range terms {
		values[i] = selectTerm(pointTerms)
	}
	slices.Sort(values)
	return values[len(values)/2], values[len(values)-1]
}
