package study

import (
	"math"
	"testing"

	"overlook/model/compute"
)

func TestRacesAgreeWithPsychometricFunction(t *testing.T) {
	const (
		trialCount = 20_000
		maxZScore  = 4
	)
	for _, observer := range []RaceObserver{
		{Weight: 0.65, Capacity: 40},
		{Weight: 0.3, Capacity: 25, Latency: 30},
		{Weight: 0.8, Capacity: 60, Window: 40},
		{Weight: 0.5, Capacity: 40, Latency: -25, Window: 20},
	} {
		rng := compute.Seed(1).Rand()
		log := RaceLog{Observer: observer}
		for range trialCount {
			for _, soa := range []float64{60, -60, 0, 20, -20} {
				race := observer.RunRace(soa, rng)
				log.RecordRace(race)
			}
		}
		for _, cell := range log.Cells {
			expected := observer.PredictProbeFirst(cell.SOA)[0]
			actual := float64(cell.ProbeFirstCount) / trialCount
			if math.Abs(actual-expected) > maxZScore*math.Sqrt(expected*(1-expected)/trialCount) {
				t.Errorf("%+v at SOA %g: probe first in %.4f, expected %.4f", observer, cell.SOA, actual, expected)
			}
		}
		if !IsSimulated(log.NewDataset()) {
			t.Error("IsSimulated is false for a race log")
		}
	}
}

func TestEventVisibility(t *testing.T) {
	elapsedTimes := [...]float64{-1, 0, 79, 80}
	for event, expected := range map[Event][len(elapsedTimes)]bool{
		Onset:   {false, true, true, true},
		Offset:  {true, false, false, false},
		Flicker: {true, false, false, true},
	} {
		for i, elapsedTime := range elapsedTimes {
			if actual := event.IsVisible(elapsedTime); actual != expected[i] {
				t.Errorf("event %d at %g ms: IsVisible is %t, expected %t", event, elapsedTime, actual, expected[i])
			}
		}
	}
}

func TestDeriveRatesMatchesHandCalculation(t *testing.T) {
	derivation := RateInputs{
		Evidence:   [StimulusCount][CategoryCount]float64{Probe: {60, 20}, Reference: {10, 40}},
		Pertinence: [CategoryCount]float64{1, 0.5},
		Bias:       [CategoryCount]float64{0.5, 0.25},
	}.DeriveRates()
	for name, values := range map[string][2]float64{
		"w(probe)":     {derivation.Weights[Probe], 70},
		"w(reference)": {derivation.Weights[Reference], 30},
		"v(probe, 0)":  {derivation.CategoryRates[Probe][0], 21},
		"v(probe)":     {derivation.Observer.ComputeRates()[Probe], 24.5},
		"v(reference)": {derivation.Observer.ComputeRates()[Reference], 4.5},
	} {
		actual := values[0]
		expected := values[1]
		if math.Abs(actual-expected) > 1e-12 {
			t.Errorf("%s is %g, expected %g", name, actual, expected)
		}
	}
}
