package saliency

import (
	"context"
	"fmt"
	"sync"

	"overlook/model/compute"
	"overlook/model/display"
	"overlook/model/feature"
)

// maxCachedResponseCount bounds the term cache's memory when a bar's angle changes continuously.
const maxCachedResponseCount = 64

// PixelModel computes saliency from filter responses. It omits the errors' constant terms, so that
// a point with zero responses has zero saliency. It is safe for concurrent use.
type PixelModel struct {
	bank               *feature.FilterBank
	target, distractor [feature.FilterCount]BetaDistribution
	taskError          [feature.FilterCount]quadratic
	genericErrors      [feature.FilterCount]polarityErrors

	mutex     sync.Mutex
	termCache map[*feature.ItemResponse][]Point
}

// polarityErrors holds the generic error of a negative response (index 0) and a positive one (index 1).
type polarityErrors [2]quadratic

func fitPolarityErrors(sums *feature.EnergySums, filterIndex int, pointCount float64) polarityErrors {
	negative, positive := genericPrior, genericPrior
	negative.update(pointCount, sums.Negative[filterIndex])
	positive.update(pointCount, sums.Positive[filterIndex])
	return polarityErrors{negative.computeExpectedError(), positive.computeExpectedError()}
}

func (p *polarityErrors) computeError(response float32) float64 {
	var sign int
	if response > 0 {
		sign = 1
	}
	return p[sign].evaluateWithoutConstant(float64(feature.ComputeEnergy(response)))
}

// TrainPixelModel fits the class distributions to trainingSet.
func TrainPixelModel(bank *feature.FilterBank, trainingSet TrainingSet) *PixelModel {
	m := &PixelModel{bank: bank, termCache: map[*feature.ItemResponse][]Point{}}
	for i := range m.taskError {
		m.target[i], m.distractor[i] = targetPrior, distractorPrior
	}
	var totals feature.EnergySums
	var pointCount float64
	for d, weight := range trainingSet {
		size := d.Layout.MeasureImage().Div(2)
		pointCount += weight * float64(size.X*size.Y)
		for _, item := range d.Items {
			class := &m.distractor
			if item.Role == display.Target {
				class = &m.target
			}
			itemResponse, _, _ := bank.FilterItem(d, item)
			for i := range class {
				class[i].update(weight*itemResponse.ItemPointCount, weight*itemResponse.OnItem[i])
				totals.Positive[i] += weight * itemResponse.Positive[i]
				totals.Negative[i] += weight * itemResponse.Negative[i]
			}
		}
	}
	for i := range m.taskError {
		m.taskError[i] = m.distractor[i].computeExpectedError().subtract(m.target[i].computeExpectedError())
		m.genericErrors[i] = fitPolarityErrors(&totals, i, pointCount)
	}
	return m
}

func (m *PixelModel) computeFilterTerms(filterIndex int, response float32) Terms {
	return Terms{
		Task:    m.taskError[filterIndex].evaluateWithoutConstant(float64(feature.ComputeEnergy(response))),
		Generic: m.genericErrors[filterIndex].computeError(response),
	}
}

// ComputeTerms returns the terms at the points of a display, item by item.
func (m *PixelModel) ComputeTerms(d display.Display) SparseTermMap {
	const typicalPointsPerItem = 350
	size := d.Layout.MeasureImage()
	points := make([]Point, 0, typicalPointsPerItem*len(d.Items))
	termMap := SparseTermMap{Width: size.X, Height: size.Y, Points: points}
	for _, item := range d.Items {
		itemResponse, x, y := m.bank.FilterItem(d, item)
		for _, point := range m.computeItemTerms(itemResponse) {
			point.X += int16(x)
			point.Y += int16(y)
			termMap.Points = append(termMap.Points, point)
		}
	}
	return termMap
}

// computeItemTerms returns the terms at each point of itemResponse. The result is cached and must not be modified.
func (m *PixelModel) computeItemTerms(itemResponse *feature.ItemResponse) []Point {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.termCache[itemResponse] == nil {
		if len(m.termCache) == maxCachedResponseCount {
			clear(m.termCache)
		}
		points := make([]Point, len(itemResponse.Points))
		for p, sample := range itemResponse.Points {
			points[p].X, points[p].Y = int16(sample.X), int16(sample.Y)
			for i, response := range sample.Responses {
				terms := m.computeFilterTerms(i, response)
				points[p].Task += float32(terms.Task)
				points[p].Generic += float32(terms.Generic)
			}
		}
		m.termCache[itemResponse] = points
	}
	return m.termCache[itemResponse]
}

// ComputeContributions splits the terms at an item's most salient point by filter.
func (m *PixelModel) ComputeContributions(d display.Display, itemIndex int, w Weights) []FeatureContribution {
	itemResponse, _, _ := m.bank.FilterItem(d, d.Items[itemIndex])
	var peak feature.ResponseSample // zero for an item that has the background's color
	if len(itemResponse.Points) > 0 {
		peak = itemResponse.Points[FindMaxIndex(m.computeItemTerms(itemResponse), w)]
	}
	var contributions []FeatureContribution
	for i, response := range peak.Responses {
		contributions = append(contributions, FeatureContribution{
			Name:       fmt.Sprintf("ICA %d", i+1),
			Value:      float64(feature.ComputeEnergy(response)),
			Target:     m.target[i].Mean(),
			Distractor: m.distractor[i].Mean(),
			Terms:      m.computeFilterTerms(i, response),
		})
	}
	return contributions
}

// ResponseScorer estimates the distribution of one filter's responses to an image. It returns a
// function that adds the score of each element of a slice of those responses to scores.
type ResponseScorer func(responses []float32) (accumulate func(responses, scores []float32))

// ScoreGenericError is the ResponseScorer for the generic term in free viewing.
func ScoreGenericError(responses []float32) func(responses, scores []float32) {
	var sums feature.EnergySums
	sums.AddAll(0, responses)
	fitted := fitPolarityErrors(&sums, 0, float64(len(responses)))
	return func(responses, scores []float32) {
		for i, response := range responses {
			scores[i] += float32(fitted.computeError(response))
		}
	}
}

// ComputeBottomUpMap returns max(0, the sum of the filters' scores) at every point, computed in parallel.
func ComputeBottomUpMap(ctx context.Context, responses feature.Responses, scorer ResponseScorer) (Map, error) {
	var accumulators [feature.FilterCount]func(responses, scores []float32)
	err := compute.ParallelFor(ctx, len(accumulators), nil, func(i int) error {
		accumulators[i] = scorer(responses.Planes[i])
		return nil
	})
	if err != nil {
		return Map{}, err
	}
	const chunkSize = 4096
	saliencyMap := Map{Width: responses.Width, Height: responses.Height}
	saliencyMap.Values = make([]float32, responses.Width*responses.Height)
	chunkCount := (len(saliencyMap.Values) + chunkSize - 1) / chunkSize
	err = compute.ParallelFor(ctx, chunkCount, nil, func(chunkIndex int) error {
		start := chunkIndex * chunkSize
		scores := saliencyMap.Values[start:min(len(saliencyMap.Values), start+chunkSize)]
		for i, accumulate := range accumulators {
			accumulate(responses.Planes[i][start:][:len(scores)], scores)
		}
		for i, score := range scores {
			scores[i] = max(0, score)
		}
		return nil
	})
	return saliencyMap, err
}
