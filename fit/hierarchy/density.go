package hierarchy

import (
	"slices"

	"overlook/model/compute"
	"overlook/model/psychometric"
)

// Density evaluates a Target. It implements mcmc.Density, and its other methods describe the latest
// position. It holds scratch memory, so each goroutine needs its own.
type Density struct {
	target     *Target
	likelihood *psychometric.Likelihood

	hyperparameters      []hyperparameterValue
	conditionals         []conditional // by column index
	latents              []latent
	nodes, nodeGradients []float64

	// Views of nodes and nodeGradients, by parameter and series.
	linked, linkedGradients   [][]float64
	natural, naturalGradients [][]float64
	linkDerivatives           [][]float64
}

// NewDensity implements mcmc.Target.
func (t *Target) NewDensity() *Density {
	d := &Density{
		target:          t,
		likelihood:      psychometric.NewLikelihood(t.model, t.series),
		hyperparameters: make([]hyperparameterValue, len(t.hyperparameters)),
		conditionals:    make([]conditional, t.columnCount),
		latents:         make([]latent, len(t.sites)),
		nodes:           make([]float64, t.nodeCount),
		nodeGradients:   make([]float64, t.nodeCount),
	}
	seriesCount := len(t.series)
	for parameterIndex, b := range t.parameterBlocks {
		linkedStart := t.linkedNode(parameterIndex, 0)
		naturalStart := t.naturalNode(parameterIndex, 0)
		d.linked = append(d.linked, d.nodes[linkedStart:][:seriesCount])
		d.linkedGradients = append(d.linkedGradients, d.nodeGradients[linkedStart:][:seriesCount])
		d.natural = append(d.natural, d.nodes[naturalStart:][:seriesCount])
		d.naturalGradients = append(d.naturalGradients, d.nodeGradients[naturalStart:][:seriesCount])
		d.linkDerivatives = append(d.linkDerivatives, make([]float64, seriesCount))
		for _, g := range b.groups {
			for _, c := range g.columns {
				d.conditionals[c.index] = newConditional(g)
			}
		}
	}
	return d
}

// ComputeGradient implements mcmc.Density.
func (d *Density) ComputeGradient(position, gradient []float64) bool {
	d.runForwardPass(position, (*Density).evaluateColumn)
	if !d.isInSupport() {
		return false
	}
	clear(d.nodeGradients)
	d.likelihood.Evaluate(d.natural)
	d.likelihood.ComputeGradient(d.natural, d.naturalGradients)
	for _, b := range slices.Backward(d.target.blocks) {
		d.backpropagateBlock(b, gradient[len(d.hyperparameters):])
	}
	for i := range d.hyperparameters {
		h := &d.hyperparameters[i]
		gradient[i] = h.priorGradient + h.gradient*h.derivative
	}
	return true
}

// ComputeLogDensity implements mcmc.Density.
func (d *Density) ComputeLogDensity() float64 {
	sum := d.likelihood.ComputeLogLikelihood(d.natural)
	for i := range d.hyperparameters {
		sum += d.target.hyperparameters[i].computeLogDensity(&d.hyperparameters[i])
	}
	for i := range d.latents {
		value := &d.latents[i]
		sum += compute.FastLog(value.shrinkage) - value.eta*value.eta/2
	}
	return sum
}

// runForwardPass computes every node. visitColumn is evaluateColumn or invertColumn.
func (d *Density) runForwardPass(position []float64, visitColumn func(*Density, *column, []float64)) {
	for i := range d.hyperparameters {
		d.target.hyperparameters[i].evaluate(position[i], &d.hyperparameters[i])
	}
	for _, b := range d.target.blocks {
		meanOffset := d.computeMeanOffset(b)
		for _, g := range b.groups {
			d.computeConditionals(g, meanOffset)
			for _, c := range g.columns {
				visitColumn(d, c, position[len(d.hyperparameters):])
			}
		}
		if b.sourceNodes != nil {
			d.copyParticipantValues(b, meanOffset)
		}
		index := b.parameterIndex
		b.parameter.Link.ApplyInverse(d.linked[index], d.natural[index], d.linkDerivatives[index])
	}
}

func (d *Density) computeMeanOffset(b *block) float64 {
	var mean float64
	for _, offset := range b.offsets {
		mean += d.hyperparameters[offset].value / float64(len(b.offsets))
	}
	return mean
}

// copyParticipantValues gives each series its participant's value, plus its condition's offset.
func (d *Density) copyParticipantValues(b *block, meanOffset float64) {
	linked := d.linked[b.parameterIndex]
	bounds := d.target.seriesOffsets
	for k := range b.columns {
		var offset float64
		if b.offsets != nil {
			offset = d.hyperparameters[b.offsets[k]].value - meanOffset
		}
		for i := bounds[k]; i < bounds[k+1]; i++ {
			linked[i] = d.nodes[b.sourceNodes[i]] + offset
		}
	}
}

// backpropagateBlock is the reverse pass of one parameter.
func (d *Density) backpropagateBlock(b *block, coordinateGradients []float64) {
	linkedGradients := d.linkedGradients[b.parameterIndex]
	naturalGradients := d.naturalGradients[b.parameterIndex][:len(linkedGradients)]
	derivatives := d.linkDerivatives[b.parameterIndex][:len(linkedGradients)]
	for i := range linkedGradients {
		linkedGradients[i] += naturalGradients[i] * derivatives[i]
	}
	var meanOffsetGradient float64
	if b.sourceNodes != nil {
		meanOffsetGradient = -d.backpropagateCopies(b)
	}
	for _, g := range b.groups {
		for _, c := range slices.Backward(g.columns) {
			d.backpropagateColumn(c, coordinateGradients)
		}
		meanOffsetGradient += d.backpropagateConditionals(g)
	}
	for _, offset := range b.offsets {
		d.hyperparameters[offset].gradient += meanOffsetGradient / float64(len(b.offsets))
	}
}

// backpropagateCopies is the reverse pass of copyParticipantValues. It returns the sum of the
// series' gradients.
func (d *Density) backpropagateCopies(b *block) (total float64) {
	linkedGradients := d.linkedGradients[b.parameterIndex]
	bounds := d.target.seriesOffsets
	for k := range b.columns {
		var sum float64
		for i := bounds[k]; i < bounds[k+1]; i++ {
			d.nodeGradients[b.sourceNodes[i]] += linkedGradients[i]
			sum += linkedGradients[i]
		}
		if b.offsets != nil {
			d.hyperparameters[b.offsets[k]].gradient += sum
		}
		total += sum
	}
	return total
}

func (d *Density) isInSupport() bool {
	for _, b := range d.target.blocks {
		bounds := b.parameter.TruncationBounds
		if bounds == nil {
			continue
		}
		for _, value := range d.natural[b.parameterIndex] {
			if !bounds.Contains(value) {
				return false
			}
		}
	}
	return true
}

// Values returns the natural values by parameter and series. The next evaluation overwrites them.
func (d *Density) Values() [][]float64 { return d.natural }

// Population returns a parameter's population in a condition. That of a single participant has Sigma 0.
func (d *Density) Population(parameterIndex, conditionIndex int) psychometric.Population {
	b := d.target.parameterBlocks[parameterIndex]
	c := b.columns[conditionIndex]
	population := psychometric.Population{Link: b.parameter.Link, Mu: d.hyperparameters[c.mu].value}
	if c.sigma != noIndex {
		population.Sigma = d.hyperparameters[c.sigma].value
	}
	if b.offsets != nil {
		population.Mu += d.hyperparameters[b.offsets[conditionIndex]].value
	}
	return population
}

// ComputeCorrelation returns a parameter's correlation, on the link scale, between two conditions
// of one CorrelatedSet.
func (d *Density) ComputeCorrelation(parameterIndex, conditionA, conditionB int) float64 {
	columns := d.target.parameterBlocks[parameterIndex].columns
	return d.computeCorrelation(columns[conditionA], columns[conditionB])
}
