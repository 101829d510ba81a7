package search_test

import (
	"context"
	"fmt"
	"log"

	"overlook/sim/search"
)

// The singleton captures attention at a low precision ratio, and is missed at a high one.
func ExampleExperiment_Run() {
	experiment := search.Experiment{
		Scene:      search.Default,
		Observer:   search.ObserverConfig{Method: search.Unified, TrainingDisplayCount: 100},
		Ratios:     []float64{0.005, 20},
		TrialCount: 200,
		Seed:       1,
	}
	sweep, err := experiment.Run(context.Background(), nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, point := range sweep.Points {
		fmt.Printf("ratio %g: singleton first %.1f, blind %.1f\n", point.Ratio, point.SingletonFirst, point.Blind)
	}
	// Output:
	// ratio 0.005: singleton first 1.0, blind 0.0
	// ratio 20: singleton first 0.0, blind 1.0
}

// The crossover is the ratio above which the target of one display is fixated before its singleton.
func ExampleMethod_ComputeCrossover() {
	config := search.ObserverConfig{Method: search.Unified, TrainingDisplayCount: 100}
	experiment := search.Experiment{Scene: search.Default, Observer: config, Seed: 1}
	evaluated := experiment.TrainObserver().EvaluateDisplay(experiment.GenerateDisplay(0))
	crossover := search.Unified.ComputeCrossover(evaluated)
	for _, factor := range []float64{0.5, 2} {
		trial := evaluated.Search(search.Unified.Weights(factor * crossover))
		fmt.Printf("blind at %g × crossover: %v\n", factor, trial.IsBlind())
	}
	// Output:
	// blind at 0.5 × crossover: false
	// blind at 2 × crossover: true
}
