package psychometric

import (
	"math"

	"overlook/model/compute"
	"overlook/model/dataset"
)

// outcome holds a cell's counts. In a binary task, first counts the task's counted response and
// simultaneous is zero.
type outcome struct{ first, simultaneous, second float64 }

func newOutcome(task dataset.Task, cell dataset.Cell) outcome {
	result := outcome{
		first:  float64(cell.Count(task.CountedResponses()[0])),
		second: float64(cell.Count(dataset.Remainder)),
	}
	if task == dataset.Ternary {
		result.simultaneous = float64(cell.SimultaneousCount)
	}
	return result
}

// lapseMixture mixes a response probability with uniform guessing.
type lapseMixture struct{ floor, scale float64 }

const (
	binaryGuess  = 1.0 / 2
	ternaryGuess = 1.0 / 3
	// minProbability keeps logs and quotients finite when there are no lapses.
	minProbability = 1e-250
)

// newLapseMixture takes the probability of each response when guessing.
func newLapseMixture(lapseRate, guess float64) lapseMixture {
	return lapseMixture{floor: lapseRate*guess + minProbability, scale: 1 - lapseRate}
}

func (m lapseMixture) apply(probability float64) float64 { return m.floor + m.scale*probability }

// differentiateBinomial writes the Gradient of l.center's points, and the lapse rates' gradients.
func (l *Likelihood) differentiateBinomial(values, gradients [][]float64) {
	lapseRates := l.selectModifier(values, l.lapseIndex)
	for i, points := range l.center.Points {
		mixture := newLapseMixture(lapseRates[i], binaryGuess)
		outcomes := l.outcomes[i][:len(points)]
		var lapseGradient float64
		for j := range points {
			point := &points[j]
			counts := &outcomes[j]
			first := mixture.apply(point.First)
			second := mixture.apply(point.Second)
			gradient := (counts.first*second - counts.second*first) / (first * second)
			point.Gradient = mixture.scale * gradient
			lapseGradient += gradient * (binaryGuess - point.First)
		}
		if l.lapseIndex >= 0 {
			gradients[l.lapseIndex][i] = lapseGradient
		}
	}
}

// differentiateMultinomial writes the Gradient of the window's edges, and the lapse rates' gradients.
func (l *Likelihood) differentiateMultinomial(values, gradients [][]float64) {
	lapseRates := l.selectModifier(values, l.lapseIndex)
	for i, outcomes := range l.outcomes {
		mixture := newLapseMixture(lapseRates[i], ternaryGuess)
		lowers, uppers := l.lower.Points[i][:len(outcomes)], l.upper.Points[i][:len(outcomes)]
		var lapseGradient float64
		for j, counts := range outcomes {
			lower, upper := &lowers[j], &uppers[j]
			simultaneous := computeSimultaneousProbability(lower, upper)
			firstGradient := counts.first / mixture.apply(upper.First)
			simultaneousGradient := counts.simultaneous / mixture.apply(simultaneous)
			secondGradient := counts.second / mixture.apply(lower.Second)
			lower.Gradient = mixture.scale * (simultaneousGradient - secondGradient)
			upper.Gradient = mixture.scale * (firstGradient - simultaneousGradient)
			lapseGradient += firstGradient*(ternaryGuess-upper.First) +
				simultaneousGradient*(ternaryGuess-simultaneous) +
				secondGradient*(ternaryGuess-lower.Second)
		}
		if l.lapseIndex >= 0 {
			gradients[l.lapseIndex][i] = lapseGradient
		}
	}
}

// Probabilities holds the probability of each dataset.Response in one cell.
type Probabilities [dataset.ResponseCount]float64

// ComputeProbabilities returns the response probabilities, with lapses, in one cell of one series.
func (l *Likelihood) ComputeProbabilities(values [][]float64, seriesIndex, cellIndex int) Probabilities {
	lapseRate := l.selectModifier(values, l.lapseIndex)[seriesIndex]
	if l.model.Task == dataset.Ternary {
		mixture := newLapseMixture(lapseRate, ternaryGuess)
		lower, upper := &l.lower.Points[seriesIndex][cellIndex], &l.upper.Points[seriesIndex][cellIndex]
		return Probabilities{
			dataset.ProbeFirst:   mixture.apply(upper.First),
			dataset.Simultaneous: mixture.apply(computeSimultaneousProbability(lower, upper)),
			dataset.Remainder:    mixture.apply(lower.Second),
		}
	}
	mixture := newLapseMixture(lapseRate, binaryGuess)
	point := &l.center.Points[seriesIndex][cellIndex]
	first := mixture.apply(point.First)
	second := mixture.apply(point.Second)
	if l.model.Task == dataset.Order {
		return Probabilities{dataset.ProbeFirst: first, dataset.Remainder: second}
	}
	return Probabilities{dataset.Simultaneous: first, dataset.Remainder: second}
}

// ComputeCellLogLikelihood returns one cell's log likelihood, without the multinomial coefficient.
func (l *Likelihood) ComputeCellLogLikelihood(values [][]float64, seriesIndex, cellIndex int) float64 {
	if l.model.Task != dataset.Ternary {
		mixture := newLapseMixture(l.selectModifier(values, l.lapseIndex)[seriesIndex], binaryGuess)
		points := l.center.Points[seriesIndex][cellIndex : cellIndex+1]
		return sumBinomialLogLikelihood(points, l.outcomes[seriesIndex][cellIndex:], mixture)
	}
	probabilities := l.ComputeProbabilities(values, seriesIndex, cellIndex)
	counts := l.outcomes[seriesIndex][cellIndex]
	return counts.first*compute.FastLog(probabilities[dataset.ProbeFirst]) +
		counts.simultaneous*compute.FastLog(probabilities[dataset.Simultaneous]) +
		counts.second*compute.FastLog(probabilities[dataset.Remainder])
}

// ComputeLogLikelihood returns the log likelihood of all cells, without multinomial coefficients.
func (l *Likelihood) ComputeLogLikelihood(values [][]float64) float64 {
	lapseRates := l.selectModifier(values, l.lapseIndex)
	var sum float64
	for i, outcomes := range l.outcomes {
		if l.model.Task != dataset.Ternary {
			sum += sumBinomialLogLikelihood(l.center.Points[i], outcomes, newLapseMixture(lapseRates[i], binaryGuess))
			continue
		}
		for j := range outcomes {
			sum += l.ComputeCellLogLikelihood(values, i, j)
		}
	}
	return sum
}

func sumBinomialLogLikelihood(points []Point, outcomes []outcome, mixture lapseMixture) float64 {
	outcomes = outcomes[:len(points)]
	var sum float64
	for j := range points {
		sum += outcomes[j].first*compute.FastLog(mixture.apply(points[j].First)) +
			outcomes[j].second*compute.FastLog(mixture.apply(points[j].Second))
	}
	return sum
}

// ComputeLogMultinomialCoefficient returns the log of the number of trial sequences with the cell's counts.
func ComputeLogMultinomialCoefficient(cell dataset.Cell) float64 {
	logCoefficient, _ := math.Lgamma(float64(cell.TrialCount + 1))
	for response := range dataset.Response(dataset.ResponseCount) {
		logFactorial, _ := math.Lgamma(float64(cell.Count(response) + 1))
		logCoefficient -= logFactorial
	}
	return logCoefficient
}

// Predict returns one participant's response probabilities at ascending SOAs. Values holds the
// natural value of each parameter.
func (m Model) Predict(values, soas []float64) []Probabilities {
	cells := make([]dataset.Cell, len(soas))
	for j, soa := range soas {
		cells[j].SOA = soa
	}
	rows := make([][]float64, len(values))
	for d := range values {
		rows[d] = values[d : d+1]
	}
	likelihood := NewLikelihood(m, []dataset.Series{{Cells: cells}})
	likelihood.Evaluate(rows)
	probabilities := make([]Probabilities, len(soas))
	for j := range soas {
		probabilities[j] = likelihood.ComputeProbabilities(rows, 0, j)
	}
	return probabilities
}
