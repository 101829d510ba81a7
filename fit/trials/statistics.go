package trials

import (
	"math"

	"overlook/model/dataset"
)

// Thresholds for z scores. The stronger ones are for tests that are repeated over many subsets.
const (
	guessingZ = 1.645 // one-sided 5%
	weakZ     = 2.5
	moderateZ = 3.0
	strongZ   = 4.0
)

// guessRate is the expected proportion of either response of a binary task under guessing.
const guessRate = 0.5

// zScore sums deviations from their expectation, and their variances.
type zScore struct{ deviation, variance float64 }

func (z *zScore) add(deviation, variance float64) {
	z.deviation += deviation
	z.variance += variance
}

func (z zScore) computeZ() float64 {
	const minVariance = 1e-9
	if z.variance < minVariance {
		return 0
	}
	return z.deviation / math.Sqrt(z.variance)
}

// proportion counts successes among trials. Counts may be fractional.
type proportion struct{ successCount, trialCount float64 }

func (p *proportion) add(isSuccess bool, trialCount int) {
	p.trialCount += float64(trialCount)
	if isSuccess {
		p.successCount += float64(trialCount)
	}
}

func (p *proportion) merge(other proportion) {
	p.successCount += other.successCount
	p.trialCount += other.trialCount
}

func (p proportion) computeFraction() float64 { return p.successCount / p.trialCount }

// compareTo returns the z score of p against the probability expected.
func (p proportion) compareTo(expected float64) float64 {
	return zScore{p.successCount - expected*p.trialCount, expected * (1 - expected) * p.trialCount}.computeZ()
}

// compareWithin returns the deviation of p from total, of which it is a part, with its
// hypergeometric variance: one term of the Cochran–Mantel–Haenszel statistic.
func (p proportion) compareWithin(total proportion) zScore {
	if total.trialCount <= 1 {
		return zScore{}
	}
	pooled := total.computeFraction()
	variance := p.trialCount * pooled * (1 - pooled) * (total.trialCount - p.trialCount) / (total.trialCount - 1)
	return zScore{p.successCount - p.trialCount*pooled, variance}
}

// compareProportions returns the z score of a − b.
func compareProportions(a, b proportion) float64 {
	b.merge(a)
	return a.compareWithin(b).computeZ()
}

// trendSums holds the sums for the Cochran–Armitage statistic of a response against the SOA.
type trendSums struct {
	proportion
	soaSum, squareSum, productSum float64
}

func (t *trendSums) addCell(soa float64, cell proportion) {
	t.merge(cell)
	t.soaSum += cell.trialCount * soa
	t.squareSum += cell.trialCount * soa * soa
	t.productSum += cell.successCount * soa
}

func (t trendSums) computeScore() zScore {
	if t.trialCount == 0 {
		return zScore{}
	}
	meanSOA := t.soaSum / t.trialCount
	p := t.computeFraction()
	return zScore{t.productSum - t.successCount*meanSOA, p * (1 - p) * (t.squareSum - t.soaSum*meanSOA)}
}

// trend sums the trend of "probe first" over series. Correctly coded data make it negative.
type trend struct {
	zScore
	trialCount int
	errorCount int // responses against the sign of the SOA
}

func (t *trend) addSeries(series dataset.Series) {
	var sums trendSums
	for _, cell := range series.Cells {
		sums.addCell(cell.SOA, getProportion(cell, dataset.ProbeFirst))
		t.trialCount += cell.TrialCount
		if cell.SOA < 0 {
			t.errorCount += cell.TrialCount - cell.ProbeFirstCount
		} else if cell.SOA > 0 {
			t.errorCount += cell.TrialCount - cell.Count(dataset.Remainder)
		}
	}
	score := sums.computeScore()
	t.add(score.deviation, score.variance)
}

func getProportion(cell dataset.Cell, response dataset.Response) proportion {
	return proportion{float64(cell.Count(response)), float64(cell.TrialCount)}
}
