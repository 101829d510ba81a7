package hierarchy

import (
	"iter"
	"math"

	"gonum.org/v1/gonum/floats"
)

// Reparameterize implements mcmc.Target. It reorders the conditions, and refits the sites.
func (t *Target) Reparameterize(draws [][]float64) {
	d := t.NewDensity()
	if orders := t.findColumnOrders(d, draws); len(orders) > 0 {
		t.reorderColumns(d, draws, orders)
	}
	t.refitSites(d, draws)
}

// listLatentColumns yields every column that has latent values.
func (t *Target) listLatentColumns() iter.Seq[*column] {
	return func(yield func(*column) bool) {
		for _, b := range t.blocks {
			for _, g := range b.groups {
				for _, c := range g.columns {
					if g.structure != SingleParticipant && !yield(c) {
						return
					}
				}
			}
		}
	}
}

// storeLinkedValues replaces the coordinates z of the draw that d has evaluated by the linked
// values, which do not depend on the parameterization.
func (t *Target) storeLinkedValues(d *Density, draw []float64) {
	coordinates := draw[len(t.hyperparameters):]
	for c := range t.listLatentColumns() {
		for i, node := range c.nodes {
			coordinates[c.firstLatent+i] = d.nodes[node]
		}
	}
}

// restoreCoordinates is the inverse of storeLinkedValues, under the current parameterization.
func (d *Density) restoreCoordinates(draws [][]float64) {
	for _, draw := range draws {
		d.runForwardPass(draw, (*Density).invertColumn)
	}
}

// refitSites regresses the downstream gradient of every θ on θ and on its parent nodes. The slope
// on θ is minus the site's precision, and the rest of the fit is h.
func (t *Target) refitSites(d *Density, draws [][]float64) {
	regressions := make([]regression, len(t.sites))
	for i, s := range t.sites {
		regressions[i] = newRegression(1 + len(s.couplings))
	}
	gradient := make([]float64, t.Dimension())
	for _, draw := range draws {
		d.ComputeGradient(draw, gradient)
		for c := range t.listLatentColumns() {
			d.addSiteObservations(c, regressions[c.firstLatent:])
		}
		t.storeLinkedValues(d, draw)
	}
	for i := range t.sites {
		t.sites[i].fitRegression(&regressions[i])
	}
	d.restoreCoordinates(draws)
}

// addSiteObservations adds the latest evaluation to the regressions of a column's sites.
func (d *Density) addSiteObservations(c *column, regressions []regression) {
	scale := d.conditionals[c.index].scale
	row := make([]float64, 0, len(d.target.blocks)+1)
	for i, value := range d.selectLatents(c) {
		node := c.nodes[i]
		row = append(row[:0], d.nodes[node])
		for _, term := range d.target.sites[c.firstLatent+i].couplings {
			row = append(row, d.nodes[term.node])
		}
		row = append(row, d.nodeGradients[node]+value.etaGradient/scale)
		// The gradient from later columns has a variance that grows as 1/scale².
		weight := 1.0
		if value.etaGradient != 0 {
			weight = scale * scale
		}
		regressions[i].add(row, weight)
	}
}

// fitRegression sets the site from a regression. Terms that are not concave in θ give an empty site.
func (s *site) fitRegression(r *regression) {
	slopes := make([]float64, 1+len(s.couplings))
	intercept := r.solve(slopes)
	if total := intercept + floats.Sum(slopes); !(slopes[0] < 0) || math.IsNaN(total) || math.IsInf(total, 0) {
		intercept = 0
		clear(slopes)
	}
	s.precision = -slopes[0]
	s.shift = intercept
	for i := range s.couplings {
		s.couplings[i].coefficient = slopes[1+i]
	}
}
