package hierarchy

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// minReorderRatio is the factor by which a later column's score must exceed an earlier one's for
// the group to be reordered. It keeps similar conditions from swapping in every window.
const minReorderRatio = 1.5

// groupOrder is a new evaluation order for the columns of a Full group.
type groupOrder struct {
	group   *group
	columns []*column
}

// findColumnOrders sorts each Full group's columns by descending sigma²·precision. A nearly constant
// condition must come last: otherwise its η, which its own data hardly constrain, has to carry the
// information of the later conditions through a factor of 1/sigma.
func (t *Target) findColumnOrders(d *Density, draws [][]float64) []groupOrder {
	var groups []*group
	for _, b := range t.blocks {
		for _, g := range b.groups {
			if g.structure == Full && len(g.columns) > 1 {
				groups = append(groups, g)
			}
		}
	}
	if groups == nil {
		return nil
	}
	scores := t.scoreColumns(d, draws)
	var orders []groupOrder
	for _, g := range groups {
		minScore := math.Inf(1)
		isOrdered := true
		for _, c := range g.columns {
			isOrdered = isOrdered && !(scores[c.index] > minReorderRatio*minScore)
			minScore = min(minScore, scores[c.index])
		}
		if !isOrdered {
			columns := slices.Clone(g.columns)
			slices.SortStableFunc(columns, func(a, b *column) int {
				return cmp.Compare(scores[b.index], scores[a.index])
			})
			orders = append(orders, groupOrder{g, columns})
		}
	}
	return orders
}

// scoreColumns returns, by column index, the geometric mean of sigma² times the sum of the
// precisions that the column's own data give its values.
func (t *Target) scoreColumns(d *Density, draws [][]float64) []float64 {
	const maxDrawCount = 60
	regressions := make([]regression, len(t.sites))
	for i := range regressions {
		regressions[i] = newRegression(1)
	}
	meanLogVariances := make([]float64, t.columnCount)
	gradient := make([]float64, t.Dimension())
	drawCount := min(len(draws), maxDrawCount)
	for drawIndex := range drawCount {
		d.ComputeGradient(draws[drawIndex*len(draws)/drawCount], gradient)
		for c := range t.listLatentColumns() {
			if c.group.structure != Full {
				continue
			}
			meanLogVariances[c.index] += 2 * math.Log(d.hyperparameters[c.sigma].value) / float64(drawCount)
			for i, node := range c.nodes {
				regressions[c.firstLatent+i].add([]float64{d.nodes[node], d.nodeGradients[node]}, 1)
			}
		}
	}
	scores := make([]float64, t.columnCount)
	for c := range t.listLatentColumns() {
		var slope [1]float64
		for i := range c.nodes {
			regressions[c.firstLatent+i].solve(slope[:])
			scores[c.index] += max(0, -slope[0]) * math.Exp(meanLogVariances[c.index])
		}
	}
	return scores
}

// reorderColumns applies the orders, and rewrites the draws so that they describe the same values.
func (t *Target) reorderColumns(d *Density, draws [][]float64, orders []groupOrder) {
	for _, draw := range draws {
		d.runForwardPass(draw, (*Density).evaluateColumn)
		t.storeLinkedValues(d, draw)
		for _, order := range orders {
			t.storePartialCorrelations(d, order, draw)
		}
	}
	for _, order := range orders {
		order.group.columns = order.columns
	}
	d.restoreCoordinates(draws)
}

// storePartialCorrelations writes the coordinates that give, in the new order, the correlation
// matrix that d has evaluated. If that is numerically singular, the draw keeps its coordinates.
func (t *Target) storePartialCorrelations(d *Density, order groupOrder, draw []float64) {
	correlations := mat.NewSymDense(len(order.columns), nil)
	for row, c := range order.columns {
		correlations.SetSym(row, row, 1)
		for j, earlier := range order.columns[:row] {
			correlations.SetSym(row, j, d.computeCorrelation(c, earlier))
		}
	}
	var cholesky mat.Cholesky
	isPositiveDefinite := cholesky.Factorize(correlations)
	if !isPositiveDefinite {
		return
	}
	upper := cholesky.RawU()
	index := order.group.correlationStart
	for row := range order.columns {
		remainingVariance := 1.0
		for j := range row {
			loading := upper.At(j, row)
			draw[index] = t.hyperparameters[index].invertBounded(loading / math.Sqrt(remainingVariance))
			remainingVariance -= loading * loading
			index++
		}
	}
}
