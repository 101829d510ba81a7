package saliency

// BetaDistribution is the distribution of one feature within one class: target, distractor or generic.
type BetaDistribution struct{ Alpha, Beta float64 }

// The distributions before training.
var (
	targetPrior     = BetaDistribution{25, 10}
	distractorPrior = BetaDistribution{10, 25}
	genericPrior    = BetaDistribution{10, 10}
)

// update adds count observations with the given sum: α += (1 − λ)·sum, β += (1 − λ)·(count − sum).
func (b *BetaDistribution) update(count, sum float64) {
	const learningRate = 0.7 // 1 − λ
	b.Alpha += learningRate * sum
	b.Beta += learningRate * (count - sum)
}

// Mean returns the expected feature value.
func (b BetaDistribution) Mean() float64 { return b.Alpha / (b.Alpha + b.Beta) }

// quadratic is square·f² + linear·f + constant.
type quadratic struct{ square, linear, constant float64 }

// computeExpectedError returns the precision-weighted expected squared error of a feature f:
//
//	(α + β − 1)·(f²/(α − 1) + (1 − f)²/(β − 1)) − 1.
func (b BetaDistribution) computeExpectedError() quadratic {
	n := b.Alpha + b.Beta - 1
	alphaWeight := n / (b.Alpha - 1)
	betaWeight := n / (b.Beta - 1)
	return quadratic{square: alphaWeight + betaWeight, linear: -2 * betaWeight, constant: betaWeight - 1}
}

func (q quadratic) subtract(other quadratic) quadratic {
	return quadratic{q.square - other.square, q.linear - other.linear, q.constant - other.constant}
}

// evaluateWithoutConstant returns q(f) − q(0).
func (q quadratic) evaluateWithoutConstant(f float64) float64 { return (q.square*f + q.linear) * f }

func (q quadratic) evaluate(f float64) float64 { return q.evaluateWithoutConstant(f) + q.constant }

// FeatureContribution is one feature's summand in the saliency terms.
type FeatureContribution struct {
	Name               string
	Value              float64 // the observed feature value
	Target, Distractor float64 // the mean of each class's distribution
	Terms
}
