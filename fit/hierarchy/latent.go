package hierarchy

import "math"

// site is the Gaussian exp(h·θ − precision·θ²/2), with h = shift + Σ coefficient·node over its couplings.
type site struct {
	precision, shift float64
	couplings        []coupling
}

type coupling struct {
	node        int
	coefficient float64
}

// newSite returns an empty site, under which z is the non-centered coordinate η.
func newSite(parentNodes []int) site {
	s := site{couplings: make([]coupling, len(parentNodes))}
	for i, node := range parentNodes {
		s.couplings[i].node = node
	}
	return s
}

// latent holds what the forward pass of one latent value leaves for the reverse pass. The symbols
// are those of the package comment.
type latent struct {
	mean        float64 // m; the reverse pass replaces it with its gradient
	eta         float64
	shrinkage   float64 // 1/√q
	scaledShift float64 // (h − p·m)/q
	etaGradient float64 // from the later columns of the group
}

func (d *Density) selectLatents(c *column) []latent {
	return d.latents[c.firstLatent : c.firstLatent+len(c.nodes)]
}

// evaluateColumn computes the column's nodes from its coordinates z.
func (d *Density) evaluateColumn(c *column, coordinates []float64) {
	distribution := &d.conditionals[c.index]
	if c.group.structure == SingleParticipant {
		d.nodes[c.nodes[0]] = distribution.mean
		return
	}
	latents := d.selectLatents(c)
	for i := range latents {
		latents[i].mean = distribution.mean
	}
	participants := c.participants[:len(latents)]
	for j, loading := range distribution.loadings {
		earlier := d.selectLatents(c.group.columns[j])
		for i := range latents {
			latents[i].mean += loading * earlier[participants[i]].eta
		}
	}
	sites := d.target.sites[c.firstLatent:][:len(latents)]
	coordinates = coordinates[c.firstLatent:][:len(latents)]
	nodes := d.nodes
	nodeIndices := c.nodes[:len(latents)]
	scale := distribution.scale
	for i := range latents {
		value := &latents[i]
		s := &sites[i]
		shift := s.shift - s.precision*value.mean
		for _, term := range s.couplings {
			shift += term.coefficient * nodes[term.node]
		}
		variance := 1 / (1 + scale*scale*s.precision)
		value.shrinkage = math.Sqrt(variance)
		value.scaledShift = shift * variance
		value.eta = scale*value.scaledShift + coordinates[i]*value.shrinkage
		value.etaGradient = 0
		nodes[nodeIndices[i]] = value.mean + scale*value.eta
	}
}

// backpropagateColumn is the reverse pass of evaluateColumn. It adds the derivatives of the terms
// −η²/2 and log shrinkage, and writes the gradient of the column's coordinates.
func (d *Density) backpropagateColumn(c *column, coordinateGradients []float64) {
	distribution := &d.conditionals[c.index]
	if c.group.structure == SingleParticipant {
		distribution.meanGradient = d.nodeGradients[c.nodes[0]]
		return
	}
	latents := d.selectLatents(c)
	sites := d.target.sites[c.firstLatent:][:len(latents)]
	coordinateGradients = coordinateGradients[c.firstLatent:][:len(latents)]
	nodeGradients := d.nodeGradients
	nodeIndices := c.nodes[:len(latents)]
	scale := distribution.scale
	var meanGradient, scaleGradient float64
	for i := range latents {
		value := &latents[i]
		s := &sites[i]
		thetaGradient := nodeGradients[nodeIndices[i]]
		etaGradient := value.etaGradient + scale*thetaGradient - value.eta
		coordinateGradients[i] = etaGradient * value.shrinkage

		scaledVariance := scale * value.shrinkage * value.shrinkage
		shiftGradient := etaGradient * scaledVariance
		for _, term := range s.couplings {
			nodeGradients[term.node] += term.coefficient * shiftGradient
		}
		value.mean = thetaGradient - s.precision*shiftGradient
		meanGradient += value.mean

		decay := s.precision * scaledVariance // −d log shrinkage/d scale
		etaDerivative := value.scaledShift - decay*(value.eta+scale*value.scaledShift)
		scaleGradient += thetaGradient*value.eta + etaGradient*etaDerivative - decay
	}
	distribution.meanGradient = meanGradient
	distribution.scaleGradient = scaleGradient

	participants := c.participants[:len(latents)]
	for j, loading := range distribution.loadings {
		earlier := d.selectLatents(c.group.columns[j])
		var loadingGradient float64
		for i := range latents {
			source := &earlier[participants[i]]
			source.etaGradient += loading * latents[i].mean
			loadingGradient += source.eta * latents[i].mean
		}
		distribution.loadingGradients[j] = loadingGradient
	}
}

// invertColumn replaces the linked values in coordinates by the z that yield them, and evaluates
// the column there. θ is linear in z, with the slope scale·shrinkage.
func (d *Density) invertColumn(c *column, coordinates []float64) {
	if c.group.structure != SingleParticipant {
		// Any finite z serves as the point of expansion, so the linked values themselves do.
		d.evaluateColumn(c, coordinates)
		scale := d.conditionals[c.index].scale
		for i, value := range d.selectLatents(c) {
			z := &coordinates[c.firstLatent+i]
			*z += (*z - d.nodes[c.nodes[i]]) / (scale * value.shrinkage)
		}
	}
	d.evaluateColumn(c, coordinates)
}
