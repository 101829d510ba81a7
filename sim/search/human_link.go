package search

import (
	"context"

	"overlook/model/compute"
	"overlook/model/display"
)

// LinkGridSizes are the side of the grid on which the link was calibrated, and that of the TVA paper's array.
// The link divides by the SD of a display's saliencies, so its weights depend on the grid size.
var LinkGridSizes = []int{defaultGridSize, tvaGridSize}

// WeightComparison pairs a probe's published weight with the link's.
type WeightComparison struct {
	HumanProbe
	SimulatedWeights []float64 `json:"simulated_w"` // by element of LinkGridSizes
}

// compareWeights returns one comparison per element of HumanProbes.
func compareWeights(ctx context.Context, seed compute.Seed) ([]WeightComparison, error) {
	var comparisons []WeightComparison
	for probeIndex, probe := range HumanProbes {
		comparison := WeightComparison{HumanProbe: probe}
		for _, gridSize := range LinkGridSizes {
			weight, err := probe.simulateWeight(ctx, gridSize, seed.DeriveSeed(probeIndex))
			if err != nil {
				return nil, err
			}
			comparison.SimulatedWeights = append(comparison.SimulatedWeights, weight)
		}
		comparisons = append(comparisons, comparison)
	}
	return comparisons, nil
}

// simulateWeight returns the probe's mean weight in free viewing of a full grid, over the background angles
// 0°, 15°, …, 165°. The generic term does not learn, so the observer is untrained.
func (p HumanProbe) simulateWeight(ctx context.Context, gridSize int, seed compute.Seed) (float64, error) {
	const (
		angleCount, angleStep = 12, 15
		trialsPerAngle        = 25 // gives the mean a standard error of about .002
	)
	e := Experiment{Observer: ObserverConfig{Method: Unified}, Ratios: []float64{0}, TrialCount: trialsPerAngle}
	var weight float64
	for angleIndex := range angleCount {
		angle := float64(angleIndex * angleStep)
		bar := Gray(tvaGrayLevel, angle)
		probe := Gray(p.grayLevel, angle+p.angleContrast)
		e.Scene = NewScene("", bar, bar).WithSingleton(probe).fillLayout(display.NewGrid(gridSize, gridSize))
		e.Seed = seed.DeriveSeed(angleIndex)
		sweep, err := e.Run(ctx, nil)
		if err != nil {
			return 0, err
		}
		weight += sweep.Points[0].Weight / angleCount
	}
	return weight, nil
}
