package study

import (
	"math"

	"overlook/model/psychometric"
)

// Experiment is a study of the TVA paper (Krüger, Tünnermann and Scharlau 2016). Its raw data are
// not available, so its populations have the published means, with SDs of this project's choosing
// and no lapses. The first population is the baseline.
type Experiment struct {
	Judgment string
	Design
}

// Experiments returns the paper's four experiments.
func Experiments() []Experiment {
	newPopulation := newPublishedPopulation
	return []Experiment{
		{"onset", NewPaperDesign(20, newPopulation("neutral", 0.516, 48.1), newPopulation("salient", 0.507, 49.4))},
		{"offset", NewPaperDesign(20, newPopulation("neutral", 0.526, 60.1), newPopulation("salient", 0.423, 55.3))},
		{"flicker", NewPaperDesign(19, newPopulation("neutral", 0.518, 38.7), newPopulation("salient", 0.658, 40.7))},
		{
			"flicker, luminance",
			NewPaperDesign(30, newPopulation("low", 0.539, 35.1), newPopulation("high", 0.582, 32.2)),
		},
	}
}

func newPublishedPopulation(name string, weight, capacity float64) Population {
	const (
		neutralWeightSD   = 0.02
		otherWeightSD     = 0.05
		capacitySDPercent = 30
	)
	weightSD := otherWeightSD
	if name == "neutral" {
		weightSD = neutralWeightSD
	}
	capacitySD := math.Round(capacitySDPercent*capacity) / 100
	return NewTVAPopulation(name, Moments{weight, weightSD}, Moments{capacity, capacitySD})
}

// NewAppendixBDesign returns Experiment 3 as the logistic function described it.
func NewAppendixBDesign() Design {
	model := newModel(psychometric.Logistic(), psychometric.Modifiers{})
	return NewPaperDesign(19,
		Population{Name: "neutral", Model: model, Moments: []Moments{{-2.08, 4}, {195, 58.5}}},
		Population{Name: "salient", Model: model, Moments: []Moments{{32.4, 10}, {194, 58.2}}},
	)
}

// NewSaliencyLinkedDesign returns Experiment 3 for observers who give the singleton the given
// weight. Its samples are centered, because its purpose is to show that weight.
func NewSaliencyLinkedDesign(weight float64) Design {
	const (
		neutralWeight = 0.5
		capacity      = 40
		weightScale   = 1000 // weight is rounded to three decimals
	)
	design := NewPaperDesign(19,
		newPublishedPopulation("neutral", neutralWeight, capacity),
		newPublishedPopulation("singleton", math.Round(weightScale*weight)/weightScale, capacity),
	)
	design.IsCentered = true
	return design
}
