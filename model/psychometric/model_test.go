package psychometric

import (
	"errors"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"overlook/model/compute"
	"overlook/model/dataset"
)

func TestDerivedQuantitiesDescribeTheCurve(t *testing.T) {
	model := NewModel(TVA(), dataset.Order, Modifiers{Latency: true})
	for _, weight := range []float64{0.05, 0.3, 0.5, 0.8, 0.95} {
		values := []float64{weight, 60, 12}
		derived := make([]float64, len(model.Function.Derived))
		model.Derive([]Population{{Mu: values[0]}, {Mu: values[1]}, {Mu: values[2]}}, derived)
		// findSOA inverts the curve by bisection.
		findSOA := func(probability float64) float64 {
			low, high := -1e4, 1e4
			for range 60 {
				middle := (low + high) / 2
				if model.Predict(values, []float64{middle})[0][dataset.ProbeFirst] > probability {
					low = middle
				} else {
					high = middle
				}
			}
			return low
		}
		expected := []float64{60 * weight, 60 * (1 - weight), findSOA(0.5), findSOA(0.1) - findSOA(0.9)}
		if !floats.EqualApprox(derived, expected, 1e-6) {
			t.Errorf("w = %g: got %v, expected %v", weight, derived, expected)
		}
	}
}

func TestDerivedMeansMatchMonteCarlo(t *testing.T) {
	const drawCount = 200_000
	rng := compute.Seed(1).Rand()
	populations := []Population{{Logit, 0.4, 0.5}, {Log, 3.9, 0.4}}
	expected := make([]float64, 4)
	derived := make([]float64, 4)
	actual := make([]float64, 4)
	for range drawCount {
		deriveTVA([]Population{{Logit, 0.4 + 0.5*rng.NormFloat64(), 0}, {Log, 3.9 + 0.4*rng.NormFloat64(), 0}}, derived)
		floats.AddScaled(expected, 1.0/drawCount, derived)
	}
	deriveTVA(populations, actual)
	if !floats.EqualApprox(actual, expected, 0.01) {
		t.Errorf("got %v, expected %v", actual, expected)
	}
}

func TestMomentsMatchMonteCarloAndInvert(t *testing.T) {
	rng := compute.Seed(1).Rand()
	for _, population := range []Population{{Identity, 3, 2}, {Log, 4, 0.4}, {Logit, 1, 0.5}, {LapseLogit, -2, 1.5}} {
		values := make([]float64, 100_000)
		for i := range values {
			values[i] = population.Link.ToNatural(population.Mu + population.Sigma*rng.NormFloat64())
		}
		expectedMean, expectedSD := stat.MeanStdDev(values, nil)
		mean, sd := population.ComputeMoments()
		if math.Abs(mean-expectedMean) > 0.015*sd || math.Abs(sd/expectedSD-1) > 0.015 {
			t.Errorf("%v: got %g ± %g, expected %g ± %g", population, mean, sd, expectedMean, expectedSD)
		}
		inverse, exists := population.Link.InvertMoments(mean, sd)
		if !exists || math.Abs(inverse.Mu-population.Mu)+math.Abs(inverse.Sigma-population.Sigma) > 1e-6 {
			t.Errorf("%v: the inverse is %v", population, inverse)
		}
	}
}

func TestBuildSelectsParameters(t *testing.T) {
	for _, c := range []struct {
		spec     Spec
		task     dataset.Task
		expected string
	}{
		{DefaultSpec(), dataset.Order, "tva+lapse: w C lapse"},
		{NewSpec("tva", Window, Latency), dataset.Order, "tva+latency+window: w C latency window"},
		{DefaultSpec(), dataset.Ternary, "tva+lapse: w C lapse latency window"},
		{NewSpec("logistic"), dataset.Simultaneity, "logistic: pss width window"},
	} {
		model, err := c.spec.Build(c.task)
		actual := model.Name() + ": " + strings.Join(model.ParameterNames(), " ")
		if err != nil || actual != c.expected {
			t.Errorf("got %q and %v, expected %q", actual, err, c.expected)
		}
	}
}

func TestBuildRejectsInvalidSpecs(t *testing.T) {
	for expected, spec := range map[string]Spec{
		"unknown model":         NewSpec("probit"),
		"cannot have a latency": NewSpec("logistic", Latency),
		"do not apply":          {Function: "logistic", Preset: PaperPreset},
		"unknown preset":        {Function: "tva", Preset: "other"},
		"to share":              {Function: "tva", Preset: DefaultPreset, Shared: []string{"lapse"}},
		"no prior named":        {Function: "tva", Preset: DefaultPreset, Priors: []string{"w_sd=normal(0,1)"}},
		"out of range":          {Function: "tva", Preset: DefaultPreset, Priors: []string{"C_mu=normal(50,10)"}},
		"is impossible":         {Function: "tva", Preset: PaperPreset, Priors: []string{"w_mu=normal(-1,1)"}},
		"far below":             {Function: "tva", Preset: PaperPreset, Priors: []string{"C_mu=normal(4,1)"}},
		"positive values":       {Function: "tva", Preset: DefaultPreset, Priors: []string{"w_sigma=uniform(-2,-1)"}},
	} {
		_, err := spec.Build(dataset.Order)
		specError, isSpecError := errors.AsType[*SpecError](err)
		if !isSpecError || !strings.Contains(specError.Message, expected) {
			t.Errorf("%+v: got %v, expected %q", spec, err, expected)
		}
	}
}
