package psychometric

import (
	"math"

	"overlook/model/compute"
	"overlook/model/prior"
)

// TVA's parameters.
var (
	Weight   = Quantity{Name: "w", Description: "attentional weight"}
	Capacity = Quantity{Name: "C", Unit: "Hz", Description: "capacity"}
)

const secondsPerMillisecond = 0.001

// TVA is the Theory of Visual Attention's account of temporal order (Krüger, Tünnermann and
// Scharlau 2016). Probe and reference race at vp = C·w and vr = C·(1 − w). With s in seconds,
//
//	G = 1 − (1 − w)·exp(vp·s)   if s < 0
//	G = w·exp(−vr·s)            otherwise.
func TVA() BaseFunction {
	const (
		initialWeight   = 0.5
		initialCapacity = 50
	)
	return BaseFunction{
		Name:     "tva",
		Title:    "TVA",
		Citation: "the Theory of Visual Attention; Krüger, Tünnermann & Scharlau, 2016",
		Parameters: []Parameter{
			{
				Quantity: Weight, Link: Logit, Initial: initialWeight,
				Mu: prior.Normal{Mean: 0, SD: 1}, Sigma: prior.HalfNormal{Scale: 0.5},
			},
			{
				Quantity: Capacity, Link: Log, Initial: initialCapacity,
				Mu: prior.Normal{Mean: math.Log(50), SD: 1}, Sigma: prior.HalfNormal{Scale: 0.5},
			},
		},
		PaperParameters: []Parameter{
			{
				Quantity: Weight, Link: Identity, Initial: initialWeight,
				Mu: prior.Uniform{Low: 0, High: 1}, Sigma: prior.CauchyPrecision{TypicalSigma: 0.1},
				TruncationBounds: &prior.Interval{Low: 0, High: 1},
			},
			{
				Quantity: Capacity, Link: Identity, Initial: initialCapacity,
				Mu: prior.Uniform{Low: 0, High: 500}, Sigma: prior.CauchyPrecision{TypicalSigma: 10},
				TruncationBounds: &prior.Interval{Low: 0, High: math.Inf(1)},
			},
		},
		Derived: []Quantity{
			{Name: "vp", Unit: "Hz", Description: "probe's rate"},
			{Name: "vr", Unit: "Hz", Description: "reference's rate"},
			PSS,
			Width,
		},
		Evaluate:      evaluateTVA,
		Backpropagate: backpropagateTVA,
		Derive:        deriveTVA,
	}
}

// exponentialTail steps outward from SOA 0 along one branch of G. Over equally spaced SOAs it
// reuses the ratio between neighbors, and so needs one exp for the whole branch.
type exponentialTail struct {
	probability    float64 // at soa
	soa            float64
	soaStep, ratio float64 // of the latest step
}

func evaluateTVA(values [][]float64, curves *Curves) {
	weights := values[0]
	capacities := values[1]
	for i, points := range curves.Points {
		weight := weights[i]
		capacity := capacities[i] * secondsPerMillisecond

		// The branch of non-negative SOAs. zeroIndex is the index of its first point.
		zeroIndex := 0
		for zeroIndex < len(points) && points[zeroIndex].SOA < 0 {
			zeroIndex++
		}
		rate := capacity * (weight - 1)
		tail := exponentialTail{probability: weight, ratio: 1}
		for j := zeroIndex; j < len(points); j++ {
			point := &points[j]
			if soaStep := point.SOA - tail.soa; soaStep != tail.soaStep {
				tail.soaStep = soaStep
				tail.ratio = compute.FastExp(rate * soaStep)
			}
			tail.soa = point.SOA
			tail.probability *= tail.ratio
			point.First = tail.probability
			point.Second = 1 - tail.probability
		}

		// The branch of negative SOAs.
		rate = capacity * weight
		tail = exponentialTail{probability: 1 - weight, ratio: 1}
		for j := zeroIndex - 1; j >= 0; j-- {
			point := &points[j]
			if soaStep := point.SOA - tail.soa; soaStep != tail.soaStep {
				tail.soaStep = soaStep
				tail.ratio = compute.FastExp(rate * soaStep)
			}
			tail.soa = point.SOA
			tail.probability *= tail.ratio
			point.First = 1 - tail.probability
			point.Second = tail.probability
		}
	}
}

func backpropagateTVA(values [][]float64, curves *Curves, gradients [][]float64) {
	weights := values[0]
	capacities := values[1]
	weightGradients := gradients[0]
	capacityGradients := gradients[1]
	for i, points := range curves.Points {
		// Per branch: the sum of the derivatives with respect to the log of its tail, and the same
		// sum weighted by the SOA.
		var negativeSum, negativeMoment, positiveSum, positiveMoment float64
		for j := range points {
			point := &points[j]
			if point.SOA < 0 {
				term := point.Gradient * point.Second
				negativeSum -= term
				negativeMoment -= term * point.SOA
			} else {
				term := point.Gradient * point.First
				positiveSum += term
				positiveMoment += term * point.SOA
			}
		}
		weight := weights[i]
		complement := 1 - weight
		capacity := capacities[i] * secondsPerMillisecond
		interceptGradient := (positiveSum*complement - negativeSum*weight) / (weight * complement)
		weightGradients[i] += interceptGradient + capacity*(negativeMoment+positiveMoment)
		capacityGradients[i] += secondsPerMillisecond * (weight*negativeMoment - complement*positiveMoment)
		curves.ShiftGradients[i] = capacity * (weight*negativeSum - complement*positiveSum)
	}
}

// deriveTVA uses that each derived quantity is a term in w times a term in C.
func deriveTVA(populations []Population, means []float64) {
	const (
		logTenth      = -math.Ln10
		logHalf       = -math.Ln2
		logNineTenths = -0.10536051565782630
	)
	var buffer nodeBuffer
	var meanWeight, meanPSS, meanWidth float64 // the last two at C = 1
	weights, masses := populations[0].discretize(&buffer)
	for i, weight := range weights {
		logWeight := compute.FastLog(weight)
		logComplement := compute.FastLog(1 - weight)
		// findSOA inverts G at the probability p, given log p and log(1 − p).
		findSOA := func(logProbability, logRemainder float64) float64 {
			if logWeight > logProbability {
				return (logWeight - logProbability) / (1 - weight)
			}
			return (logRemainder - logComplement) / weight
		}
		meanWeight += masses[i] * weight
		meanPSS += masses[i] * findSOA(logHalf, logHalf)
		meanWidth += masses[i] * (findSOA(logTenth, logNineTenths) - findSOA(logNineTenths, logTenth))
	}
	var meanCapacity, meanDuration float64 // the latter is the mean of 1/C, in ms
	capacities, masses := populations[1].discretize(&buffer)
	for i, capacity := range capacities {
		meanCapacity += masses[i] * capacity
		meanDuration += masses[i] / (capacity * secondsPerMillisecond)
	}
	means[0] = meanCapacity * meanWeight
	means[1] = meanCapacity * (1 - meanWeight)
	means[2] = meanDuration * meanPSS
	means[3] = meanDuration * meanWidth
}

// ComputeEncodingProbability returns the probability that a stimulus, processed at rate Hz, is
// encoded within elapsed ms of its onset.
func ComputeEncodingProbability(rate, elapsed float64) float64 {
	return -math.Expm1(-rate * max(0, elapsed) * secondsPerMillisecond)
}
