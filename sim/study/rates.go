package study

// CategoryCount is the size of the set of categories R in RateInputs.
const CategoryCount = 2

// RateInputs holds the inputs of TVA's rate and weight equations (Krüger, Tünnermann and Scharlau 2016):
//
//	w(x)    = Σⱼ η(x, j)·π(j)               Eq. 4
//	v(x, i) = η(x, i)·β(i)·w(x) / Σ w(z)    Eq. 3
//	v(x)    = Σᵢ v(x, i)                    Eq. 2
type RateInputs struct {
	Evidence   [StimulusCount][CategoryCount]float64 // η, in Hz; positive
	Pertinence [CategoryCount]float64                // π; positive
	Bias       [CategoryCount]float64                // β, in (0, 1]
}

// RateDerivation holds the result of each equation.
type RateDerivation struct {
	Weights         [StimulusCount]float64                // w(x)
	RelativeWeights [StimulusCount]float64                // w(x) / Σ w(z)
	CategoryRates   [StimulusCount][CategoryCount]float64 // v(x, i), in Hz
	Rates           [StimulusCount]float64                // v(x), in Hz
	// Observer has those rates. Its weight, v(probe)/C, equals the probe's relative weight only if
	// Σᵢ η(x, i)·β(i) is the same for both stimuli.
	Observer RaceObserver
}

// DeriveRates evaluates the equations.
func (in RateInputs) DeriveRates() RateDerivation {
	var d RateDerivation
	for stimulus, evidence := range in.Evidence {
		for category, pertinence := range in.Pertinence {
			d.Weights[stimulus] += evidence[category] * pertinence
		}
	}
	for stimulus, evidence := range in.Evidence {
		d.RelativeWeights[stimulus] = d.Weights[stimulus] / (d.Weights[Probe] + d.Weights[Reference])
		for category, bias := range in.Bias {
			d.CategoryRates[stimulus][category] = evidence[category] * bias * d.RelativeWeights[stimulus]
			d.Rates[stimulus] += d.CategoryRates[stimulus][category]
		}
	}
	capacity := d.Rates[Probe] + d.Rates[Reference]
	d.Observer = RaceObserver{Weight: d.Rates[Probe] / capacity, Capacity: capacity}
	return d
}
