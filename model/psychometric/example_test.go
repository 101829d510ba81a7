package psychometric_test

import (
	"fmt"
	"log"

	"overlook/model/dataset"
	"overlook/model/psychometric"
)

// At an SOA of zero, TVA's probability of a "probe first" response equals the attentional weight w.
func ExampleModel_Predict() {
	model, err := psychometric.NewSpec("tva").Build(dataset.Order)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.ParameterNames())

	const (
		weight   = 0.6
		capacity = 50 // in Hz
	)
	soas := []float64{-50, 0, 50} // in ms; negative if the probe leads
	for i, probabilities := range model.Predict([]float64{weight, capacity}, soas) {
		fmt.Printf("SOA %g ms: %.2f\n", soas[i], probabilities[dataset.ProbeFirst])
	}
	// Output:
	// [w C]
	// SOA -50 ms: 0.91
	// SOA 0 ms: 0.60
	// SOA 50 ms: 0.22
}
