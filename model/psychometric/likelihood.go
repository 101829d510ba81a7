package psychometric

import (
	"slices"

	"overlook/model/dataset"
)

// Likelihood evaluates a model on the cells of several series. In its methods, values[d][i] is the
// natural value of parameter d in series i, and cells are numbered series after series. It holds
// scratch memory, so each goroutine needs its own.
type Likelihood struct {
	model                                 Model
	lapseIndex, latencyIndex, windowIndex int // among the parameters, or −1
	soas                                  [][]float64
	zeros                                 []float64 // per series: the value of an absent modifier

	// center is G at the SOA plus the latency. With a window, G is needed only at the window's
	// edges, lower at s − δ and upper at s + δ, and center holds the responses of a binary task.
	center, lower, upper Curves
	outcomes             [][]outcome // per series and cell
}

// NewLikelihood prepares the series for the model.
func NewLikelihood(model Model, series []dataset.Series) *Likelihood {
	l := &Likelihood{
		model:        model,
		lapseIndex:   model.FindModifier(Lapse),
		latencyIndex: model.FindModifier(Latency),
		windowIndex:  model.FindModifier(Window),
		zeros:        make([]float64, len(series)),
		center:       newCurves(series),
		soas:         allocatePerCell[float64](series),
		outcomes:     allocatePerCell[outcome](series),
	}
	if l.windowIndex >= 0 {
		l.lower = newCurves(series)
		l.upper = newCurves(series)
	}
	for i, entry := range series {
		for j, cell := range entry.Cells {
			l.soas[i][j] = cell.SOA
			l.center.Points[i][j].SOA = cell.SOA
			l.outcomes[i][j] = newOutcome(model.Task, cell)
		}
	}
	return l
}

// allocatePerCell returns one slice per series, with an element per cell, in contiguous memory.
func allocatePerCell[T any](series []dataset.Series) [][]T {
	cellCount := 0
	for _, entry := range series {
		cellCount += len(entry.Cells)
	}
	storage := make([]T, cellCount)
	rows := make([][]T, len(series))
	for i, entry := range series {
		rows[i] = slices.Clip(storage[:len(entry.Cells)])
		storage = storage[len(entry.Cells):]
	}
	return rows
}

func newCurves(series []dataset.Series) Curves {
	return Curves{Points: allocatePerCell[Point](series), ShiftGradients: make([]float64, len(series))}
}

// selectModifier returns the row of a modifier's parameter, or zeros if the index is −1.
func (l *Likelihood) selectModifier(values [][]float64, parameterIndex int) []float64 {
	if parameterIndex < 0 {
		return l.zeros
	}
	return values[parameterIndex]
}

// shiftSOAs sets the SOAs of curves to SOA + latency + windowSign·window.
func (l *Likelihood) shiftSOAs(values [][]float64, windowSign float64, curves *Curves) {
	latencies := l.selectModifier(values, l.latencyIndex)
	windows := l.selectModifier(values, l.windowIndex)
	for i, soas := range l.soas {
		shift := latencies[i] + windowSign*windows[i]
		points := curves.Points[i][:len(soas)]
		for j, soa := range soas {
			points[j].SOA = soa + shift
		}
	}
}

// Evaluate computes the response probabilities before lapses. The other methods read its results,
// and must be given the same values.
func (l *Likelihood) Evaluate(values [][]float64) {
	if l.windowIndex < 0 {
		if l.latencyIndex >= 0 {
			l.shiftSOAs(values, 0, &l.center)
		}
		l.model.Function.Evaluate(values, &l.center)
		return
	}
	l.shiftSOAs(values, -1, &l.lower)
	l.shiftSOAs(values, 1, &l.upper)
	l.model.Function.Evaluate(values, &l.lower)
	l.model.Function.Evaluate(values, &l.upper)
	if l.model.Task != dataset.Ternary {
		l.mergeWindowEdges()
	}
}

// ComputeGradient writes the derivatives of the log likelihood, indexed like values.
func (l *Likelihood) ComputeGradient(values, gradients [][]float64) {
	for _, row := range gradients {
		clear(row)
	}
	if l.model.Task == dataset.Ternary {
		l.differentiateMultinomial(values, gradients)
	} else {
		l.differentiateBinomial(values, gradients)
	}
	if l.windowIndex < 0 {
		l.backpropagate(values, 0, &l.center, gradients)
		return
	}
	if l.model.Task != dataset.Ternary {
		l.splitWindowGradients()
	}
	l.backpropagate(values, -1, &l.lower, gradients)
	l.backpropagate(values, 1, &l.upper, gradients)
}

// backpropagate is the reverse pass of shiftSOAs and the base function.
func (l *Likelihood) backpropagate(values [][]float64, windowSign float64, curves *Curves, gradients [][]float64) {
	l.model.Function.Backpropagate(values, curves, gradients)
	if l.latencyIndex >= 0 {
		for i, gradient := range curves.ShiftGradients {
			gradients[l.latencyIndex][i] += gradient
		}
	}
	if l.windowIndex >= 0 {
		for i, gradient := range curves.ShiftGradients {
			gradients[l.windowIndex][i] += windowSign * gradient
		}
	}
}
