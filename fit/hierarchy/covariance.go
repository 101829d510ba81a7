package hierarchy

import "math"

// conditional is the distribution of a column's values given the earlier columns of its group:
// θ = mean + Σ loadings[j]·η(column j) + scale·η. The gradients accumulate in the reverse pass.
type conditional struct {
	mean, scale                 float64
	meanGradient, scaleGradient float64
	loadings, loadingGradients  []float64
}

// newConditional allocates for any position of the column in its group.
func newConditional(g *group) conditional {
	capacity := min(len(g.columns), MaxFullCorrelationSize)
	return conditional{loadings: make([]float64, 0, capacity), loadingGradients: make([]float64, 0, capacity)}
}

// reset zeroes the gradients, and sets the number of earlier columns that the column loads on.
func (c *conditional) reset(mean float64, loadingCount int) {
	c.mean = mean
	c.meanGradient = 0
	c.scaleGradient = 0
	c.loadings = c.loadings[:loadingCount]
	c.loadingGradients = c.loadingGradients[:loadingCount]
	clear(c.loadingGradients)
}

// selectPartialCorrelations returns the canonical partial correlations of a Full group's column
// with the columns before it.
func (d *Density) selectPartialCorrelations(g *group, row int) []hyperparameterValue {
	start := g.correlationStart + row*(row-1)/2
	return d.hyperparameters[start : start+row]
}

// computeConditionals evaluates the Cholesky factor of the group's covariance. Every mean is
// raised by meanShift.
func (d *Density) computeConditionals(g *group, meanShift float64) {
	if g.structure == Common {
		d.computeFactorConditionals(g)
		return
	}
	for row, c := range g.columns {
		result := &d.conditionals[c.index]
		if g.structure == SingleParticipant {
			result.reset(d.hyperparameters[c.mu].value+meanShift, 0)
			continue
		}
		result.reset(d.hyperparameters[c.mu].value+meanShift, row)
		result.scale = d.hyperparameters[c.sigma].value
		for j, correlation := range d.selectPartialCorrelations(g, row) {
			r := correlation.value
			result.loadings[j] = r * result.scale
			result.scale *= math.Sqrt(1 - r*r)
		}
	}
}

// computeFactorConditionals evaluates θ = mu + sigma·(√ρ·η(factor) + √(1 − ρ)·η). Only the factor's
// η enters the model; its mean and scale are averages that put its site on the scale of the data.
func (d *Density) computeFactorConditionals(g *group) {
	correlation := d.hyperparameters[g.correlationStart].value
	commonLoading := math.Sqrt(correlation)
	uniqueLoading := math.Sqrt(1 - correlation)
	weight := 1 / float64(len(g.columns)-1)
	factor := &d.conditionals[g.columns[0].index]
	factor.reset(0, 0)
	factor.scale = 0
	for _, c := range g.columns[1:] {
		result := &d.conditionals[c.index]
		sigma := d.hyperparameters[c.sigma].value
		result.reset(d.hyperparameters[c.mu].value, 1)
		result.loadings[0] = sigma * commonLoading
		result.scale = sigma * uniqueLoading
		factor.mean += weight * result.mean
		factor.scale += weight * result.loadings[0]
	}
}

// backpropagateConditionals is the reverse pass of computeConditionals. It returns the derivative
// with respect to meanShift.
func (d *Density) backpropagateConditionals(g *group) (meanShiftGradient float64) {
	if g.structure == Common {
		d.backpropagateFactorConditionals(g)
		return 0
	}
	for row, c := range g.columns {
		result := &d.conditionals[c.index]
		d.hyperparameters[c.mu].gradient += result.meanGradient
		meanShiftGradient += result.meanGradient
		if g.structure == SingleParticipant {
			continue
		}
		// The scale that remains after j loadings is a factor of all later entries of the row.
		// logGradient is the derivative with respect to its log.
		logGradient := result.scaleGradient * result.scale
		remainingScale := result.scale
		correlations := d.selectPartialCorrelations(g, row)
		for j := row - 1; j >= 0; j-- {
			r := correlations[j].value
			complement := 1 - r*r
			remainingScale /= math.Sqrt(complement)
			correlations[j].gradient += result.loadingGradients[j]*remainingScale - logGradient*r/complement
			logGradient += result.loadingGradients[j] * result.loadings[j]
		}
		d.hyperparameters[c.sigma].gradient += logGradient / d.hyperparameters[c.sigma].value
	}
	return meanShiftGradient
}

func (d *Density) backpropagateFactorConditionals(g *group) {
	correlation := &d.hyperparameters[g.correlationStart]
	weight := 1 / float64(len(g.columns)-1)
	factor := &d.conditionals[g.columns[0].index]
	for _, c := range g.columns[1:] {
		result := &d.conditionals[c.index]
		sigma := &d.hyperparameters[c.sigma]
		d.hyperparameters[c.mu].gradient += result.meanGradient + weight*factor.meanGradient
		logLoadingGradient := (result.loadingGradients[0] + weight*factor.scaleGradient) * result.loadings[0]
		logScaleGradient := result.scaleGradient * result.scale
		sigma.gradient += (logLoadingGradient + logScaleGradient) / sigma.value
		correlation.gradient += (logLoadingGradient/correlation.value - logScaleGradient/(1-correlation.value)) / 2
	}
}

// computeCorrelation returns the correlation between two different columns of a group.
func (d *Density) computeCorrelation(a, b *column) float64 {
	if a.group.structure == Common {
		return d.hyperparameters[a.group.correlationStart].value
	}
	earlier := &d.conditionals[a.index]
	later := &d.conditionals[b.index]
	if len(earlier.loadings) > len(later.loadings) {
		earlier, later = later, earlier
	}
	covariance := earlier.scale * later.loadings[len(earlier.loadings)]
	for j, loading := range earlier.loadings {
		covariance += loading * later.loadings[j]
	}
	return covariance / (d.hyperparameters[a.sigma].value * d.hyperparameters[b.sigma].value)
}
