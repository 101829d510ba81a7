package psychometric

import "overlook/model/dataset"

// computeSimultaneousProbability returns G(s − δ) − G(s + δ), from the side on which both terms are precise.
func computeSimultaneousProbability(lower, upper *Point) float64 {
	simultaneous := lower.First - upper.First
	if upper.First > 0.5 {
		simultaneous = upper.Second - lower.Second
	}
	if simultaneous < 0 { // by rounding
		return 0
	}
	return simultaneous
}

// mergeWindowEdges writes the probabilities of a binary task's two responses into l.center. An
// order judgment splits the unordered arrivals evenly.
func (l *Likelihood) mergeWindowEdges() {
	isOrder := l.model.Task == dataset.Order
	for i, points := range l.center.Points {
		lowers, uppers := l.lower.Points[i][:len(points)], l.upper.Points[i][:len(points)]
		for j := range points {
			point := &points[j]
			lower := &lowers[j]
			upper := &uppers[j]
			if isOrder {
				point.First = (lower.First + upper.First) / 2
				point.Second = (lower.Second + upper.Second) / 2
			} else {
				point.First = computeSimultaneousProbability(lower, upper)
				point.Second = upper.First + lower.Second
			}
		}
	}
}

// splitWindowGradients is the reverse pass of mergeWindowEdges.
func (l *Likelihood) splitWindowGradients() {
	lowerFactor, upperFactor := 0.5, 0.5
	if l.model.Task == dataset.Simultaneity {
		lowerFactor, upperFactor = 1, -1
	}
	for i, points := range l.center.Points {
		lowers, uppers := l.lower.Points[i][:len(points)], l.upper.Points[i][:len(points)]
		for j := range points {
			lowers[j].Gradient = lowerFactor * points[j].Gradient
			uppers[j].Gradient = upperFactor * points[j].Gradient
		}
	}
}
