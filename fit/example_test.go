package fit_test

import (
	"context"
	"fmt"
	"log"

	"overlook/fit"
	"overlook/model/dataset"
	"overlook/model/psychometric"
)

// This example estimates the population mean of TVA's attentional weight w from response counts.
func ExampleFit() {
	const trialCount = 100
	soas := []float64{-50, -20, 0, 20, 50} // in ms; negative if the probe leads
	probeFirstCounts := [][]int{
		{91, 78, 60, 40, 22},
		{94, 80, 63, 41, 20},
		{88, 75, 57, 39, 24},
		{92, 79, 61, 43, 23},
		{90, 76, 58, 37, 19},
	}
	condition := dataset.Condition{Name: "cued"}
	for participantIndex, counts := range probeFirstCounts {
		series := dataset.Series{Participant: fmt.Sprint("p", participantIndex+1)}
		for i, soa := range soas {
			cell := dataset.Cell{SOA: soa, ProbeFirstCount: counts[i], TrialCount: trialCount}
			series.Cells = append(series.Cells, cell)
		}
		condition.Series = append(condition.Series, series)
	}
	data := dataset.Dataset{Task: dataset.Order, Conditions: []dataset.Condition{condition}}

	options := fit.Options{Spec: psychometric.NewSpec("tva"), Seed: 1}
	result, err := fit.Fit(context.Background(), data, options, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("converged:", result.IsConverged)
	fmt.Printf("w: %.1f\n", result.SelectMeans("w")[0].Median)
	// Output:
	// converged: true
	// w: 0.6
}
