package psychometric

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"

	"overlook/model/dataset"
)

// DrawCell returns random response counts for trialCount trials.
func (p Probabilities) DrawCell(soa float64, trialCount int, rng *rand.Rand) dataset.Cell {
	cell := dataset.Cell{SOA: soa, TrialCount: trialCount}
	if p[dataset.ProbeFirst] > 0 {
		cell.ProbeFirstCount = drawBinomial(trialCount, p[dataset.ProbeFirst], rng)
	}
	if p[dataset.Simultaneous] > 0 {
		conditionalProbability := p[dataset.Simultaneous] / (p[dataset.Simultaneous] + p[dataset.Remainder])
		cell.SimultaneousCount = drawBinomial(trialCount-cell.ProbeFirstCount, conditionalProbability, rng)
	}
	return cell
}

// drawBinomial uses one random number per trial up to maxBernoulliCount trials, so that the count is
// monotonic in the probability for a given seed.
func drawBinomial(trialCount int, probability float64, rng *rand.Rand) int {
	const maxBernoulliCount = 200
	if trialCount > maxBernoulliCount {
		return int(distuv.Binomial{N: float64(trialCount), P: min(1, probability), Src: rng}.Rand())
	}
	count := 0
	for range trialCount {
		if rng.Float64() < probability {
			count++
		}
	}
	return count
}
