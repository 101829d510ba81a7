package fit

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"overlook/model/compute"
	"overlook/model/dataset"
	"overlook/model/psychometric"
)

// devianceSignificanceLevel bounds the false-alarm rate of the deviance check over all series.
const devianceSignificanceLevel = 0.05

// checkDeviances screens each series by the χ² distribution of its deviance, and confirms a misfit
// by posterior predictive simulation, because that distribution does not hold for small counts.
func (r *Run) checkDeviances(ctx context.Context) ([]Finding, error) {
	threshold := devianceSignificanceLevel / float64(len(r.series))
	findings := make([]Finding, len(r.series))
	err := compute.ParallelFor(ctx, len(r.series), nil, func(seriesIndex int) error {
		series := r.series[seriesIndex]
		p := r.newPredictor(series.Cells)
		deviance := computeFittedDeviance(p, seriesIndex)
		degreesOfFreedom := r.countDegreesOfFreedom(series)
		if (distuv.ChiSquared{K: float64(degreesOfFreedom)}).Survival(deviance) > threshold {
			return nil
		}
		rng := r.options.Seed.DeriveSeed(devianceStream).DeriveSeed(seriesIndex).Rand()
		isExtreme := isDevianceExtreme(ctx, p, seriesIndex, threshold, rng)
		if isExtreme {
			findings[seriesIndex] = Finding{
				Check:            DevianceCheck,
				Participant:      series.Participant,
				Condition:        r.data.Conditions[r.findCondition(seriesIndex)].Name,
				Deviance:         deviance,
				DegreesOfFreedom: degreesOfFreedom,
			}
		}
		return ctx.Err()
	})
	return slices.DeleteFunc(findings, func(f Finding) bool { return f.Check == "" }), err
}

func (r *Run) countDegreesOfFreedom(series dataset.Series) int {
	return len(series.Cells) * len(r.data.Task.CountedResponses())
}

// computeCellDeviance returns 2·Σ observed·log(observed/expected) over the responses.
func computeCellDeviance(cell dataset.Cell, probabilities psychometric.Probabilities) float64 {
	var deviance float64
	for response, probability := range probabilities {
		if count := float64(cell.Count(dataset.Response(response))); count > 0 {
			deviance += 2 * count * compute.FastLog(count/(float64(cell.TrialCount)*probability))
		}
	}
	return deviance
}

// computeFittedDeviance returns a series' deviance from its posterior mean probabilities.
func computeFittedDeviance(p *predictor, seriesIndex int) float64 {
	const drawCount = 64
	cells := p.run.series[seriesIndex].Cells
	means := make([]psychometric.Probabilities, len(cells))
	for drawIndex := range drawCount {
		p.evaluate(seriesIndex, drawIndex, drawCount)
		for j := range cells {
			probabilities := p.computeProbabilities(j)
			floats.AddScaled(means[j][:], 1.0/drawCount, probabilities[:])
		}
	}
	var deviance float64
	for j, cell := range cells {
		deviance += computeCellDeviance(cell, means[j])
	}
	return deviance
}

// isDevianceExtreme reports whether replicated data reach the observed deviance in at most the
// given fraction of posterior draws. It stops as soon as they exceed that fraction.
func isDevianceExtreme(ctx context.Context, p *predictor, seriesIndex int, fraction float64, rng *rand.Rand) bool {
	const replicationCount = 2000
	remainingCount := int(math.Floor(fraction * replicationCount))
	for i := 0; i < replicationCount && remainingCount >= 0 && ctx.Err() == nil; i++ {
		p.evaluate(seriesIndex, rng.IntN(replicationCount), replicationCount)
		var excess float64
		for j, cell := range p.run.series[seriesIndex].Cells {
			probabilities := p.computeProbabilities(j)
			replica := probabilities.DrawCell(cell.SOA, cell.TrialCount, rng)
			excess += computeCellDeviance(replica, probabilities) - computeCellDeviance(cell, probabilities)
		}
		if excess >= 0 {
			remainingCount--
		}
	}
	return remainingCount >= 0
}
