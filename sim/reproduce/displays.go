package reproduce

import (
	"context"
	"fmt"

	"overlook/model/compute"
	"overlook/model/display"
	"overlook/sim/search"
)

// runDisplayScenes adds the results of the scenes with grays and shapes.
func (c *Scorecard) runDisplayScenes(ctx context.Context, seed compute.Seed) error {
	e := newObjectExperiment(seed)
	err := c.runLightness(ctx, e)
	if err != nil {
		return err
	}
	return c.runCapture(ctx, e)
}

func (c *Scorecard) runLightness(ctx context.Context, e search.Experiment) error {
	const minStep = 0.05
	var noticedFractions []float64
	isDecreasing := true
	for i, level := range []int{100, 67, 33, 0} {
		singleton := *search.Lightness.Singleton
		singleton.Color = display.NewGray(level)
		e.Scene = search.Lightness.WithSingleton(singleton)
		sweep, err := e.RunPooled(ctx)
		if err != nil {
			return err
		}
		noticedFractions = append(noticedFractions, 1-sweep.Points[0].Blind)
		if i > 0 && noticedFractions[i-1]-noticedFractions[i] < minStep {
			isDecreasing = false
		}
	}
	c.addResult(Result{
		Name:      "search/lightness",
		Published: "a singleton nearer the target's lightness is noticed more often (Most et al., 2001)",
		Criterion: "a fall of ≥ 5 points at each step",
		Passed:    isDecreasing,
		Measured: fmt.Sprintf("singleton before the white target in %s at the gray levels 100, 67, 33, 0",
			formatList("%.0f%%", noticedFractions, func(fraction float64) float64 { return 100 * fraction })),
	})
	return nil
}

func (c *Scorecard) runCapture(ctx context.Context, e search.Experiment) error {
	e.Scene = search.Capture
	e.Ratios = []float64{captureRatio, 0.1, objectTaskRatio}
	sweep, err := e.RunPooled(ctx)
	if err != nil {
		return err
	}
	c.addResult(Result{
		Name:      "search/capture",
		Published: "a colour singleton captures attention in a search for a shape",
		Criterion: "first in ≥ 25% (twice chance) at 0.005, and in ≤ 2% at 1",
		Passed:    sweep.Points[0].SingletonFirst >= 0.25 && sweep.Points[2].SingletonFirst <= 0.02,
		Measured: fmt.Sprintf("singleton first in %s at the ratios 0.005, 0.1, 1",
			formatList("%.0f%%", sweep.Points, func(point search.Point) float64 { return 100 * point.SingletonFirst })),
	})
	return nil
}
