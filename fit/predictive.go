package fit

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"overlook/model/compute"
	"overlook/model/dataset"
)

// Curve compares one response of a condition, pooled over participants, with its posterior prediction.
type Curve struct {
	Condition      string           `json:"condition"`
	ConditionIndex int              `json:"-"`
	ConditionRank  int              `json:"-"`
	Response       dataset.Response `json:"response"`
	Points         []Point          `json:"points"`
	// The participants' mean psychometric function.
	SOAs          []float64 `json:"-"`
	Probabilities []float64 `json:"-"`
}

// Point pools the trials at one SOA or, in designs with many, at neighboring SOAs.
type Point struct {
	SOA        float64    `json:"soa"`
	TrialCount int        `json:"trials"`
	Observed   float64    `json:"observed"` // the fraction with the curve's response
	Band       [2]float64 `json:"band"`     // holds 95% of the predicted fractions
	// IsOutlier reports that Observed lies beyond every prediction, by a margin.
	IsOutlier bool `json:"-"`
}

const (
	maxPointCount       = 25
	curveResolution     = 121
	minReplicationCount = 100
	maxReplicationCount = 500
	bandTailProbability = 0.025
)

// Indices of the seeds that derive from a run's. Chains use 0, 1, ….
const (
	predictiveStream = -1
	devianceStream   = -6
)

func (r *Run) predictCurves(ctx context.Context) ([]Curve, error) {
	responses := r.data.Task.CountedResponses()
	curves := make([]Curve, len(r.data.Conditions)*len(responses))
	err := compute.ParallelFor(ctx, len(curves), nil, func(i int) error {
		conditionIndex := i / len(responses)
		condition := r.data.Conditions[conditionIndex]
		curve := &curves[i]
		*curve = Curve{Condition: condition.Name, ConditionIndex: conditionIndex, Response: responses[i%len(responses)]}
		curve.ConditionRank = r.rankCondition(conditionIndex)
		soas := condition.SOAs()
		curve.SOAs = floats.Span(make([]float64, curveResolution), soas[0], soas[len(soas)-1])
		r.predictMeanCurve(curve)
		return r.predictPoints(ctx, curve, soas, r.options.Seed.DeriveSeed(predictiveStream).DeriveSeed(i).Rand())
	})
	return curves, err
}

// predictMeanCurve writes curve.Probabilities.
func (r *Run) predictMeanCurve(curve *Curve) {
	const (
		minDrawCount     = 4
		targetCurveCount = 300
	)
	cells := make([]dataset.Cell, len(curve.SOAs))
	for j, soa := range curve.SOAs {
		cells[j].SOA = soa
	}
	p := r.newPredictor(cells)
	start, end := r.seriesOffsets[curve.ConditionIndex], r.seriesOffsets[curve.ConditionIndex+1]
	drawCount := min(r.countParticipantDraws(), max(minDrawCount, targetCurveCount/(end-start)))
	weight := 1 / float64(drawCount*(end-start))
	curve.Probabilities = make([]float64, len(cells))
	for seriesIndex := start; seriesIndex < end; seriesIndex++ {
		for drawIndex := range drawCount {
			p.evaluate(seriesIndex, drawIndex, drawCount)
			for j := range cells {
				curve.Probabilities[j] += weight * p.computeProbabilities(j)[curve.Response]
			}
		}
	}
}

// poolCells sums a condition's cells into points, given its distinct SOAs. pointIndices[i][j] is the
// point of cell j in series i.
func poolCells(condition dataset.Condition, response dataset.Response, soas []float64) ([]Point, [][]int) {
	points := make([]Point, min(len(soas), maxPointCount))
	pointIndices := make([][]int, len(condition.Series))
	for i, series := range condition.Series {
		for _, cell := range series.Cells {
			index := sort.SearchFloat64s(soas, cell.SOA) * len(points) / len(soas)
			point := &points[index]
			point.TrialCount += cell.TrialCount
			point.SOA += (cell.SOA - point.SOA) * float64(cell.TrialCount) / float64(point.TrialCount)
			point.Observed += float64(cell.Count(response))
			pointIndices[i] = append(pointIndices[i], index)
		}
	}
	for i := range points {
		points[i].Observed /= float64(points[i].TrialCount)
	}
	return points, pointIndices
}

// PoolSeries returns one participant's observed fractions of a response, as points without bands.
func PoolSeries(series dataset.Series, response dataset.Response) []Point {
	condition := dataset.Condition{Series: []dataset.Series{series}}
	points, _ := poolCells(condition, response, condition.SOAs())
	return points
}

// countMoments holds the mean and variance of a sum of binomial counts.
type countMoments struct{ mean, variance float64 }

// predictPoints writes curve.Points, by replicating the condition's trials under posterior draws.
func (r *Run) predictPoints(ctx context.Context, curve *Curve, soas []float64, rng *rand.Rand) error {
	condition := r.data.Conditions[curve.ConditionIndex]
	points, pointIndices := poolCells(condition, curve.Response, soas)
	replicationCount := min(maxReplicationCount, max(minReplicationCount, r.countParticipantDraws()))
	moments := slices.Collect(slices.Chunk(make([]countMoments, replicationCount*len(points)), len(points)))
	for i, series := range condition.Series {
		if err := ctx.Err(); err != nil {
			return err
		}
		p := r.newPredictor(series.Cells)
		for drawIndex, replication := range moments {
			p.evaluate(r.seriesOffsets[curve.ConditionIndex]+i, drawIndex, replicationCount)
			for j, cell := range series.Cells {
				probability := p.computeProbabilities(j)[curve.Response]
				mean := float64(cell.TrialCount) * probability
				replication[pointIndices[i][j]].mean += mean
				replication[pointIndices[i][j]].variance += mean * (1 - probability)
			}
		}
	}
	fractions := make([]float64, replicationCount)
	for j := range points {
		trialCount := float64(points[j].TrialCount)
		for drawIndex, replication := range moments {
			fractions[drawIndex] = drawPooledCount(trialCount, replication[j], rng) / trialCount
		}
		points[j].setBand(fractions)
	}
	curve.Points = points
	return nil
}

// setBand sorts the predicted fractions.
func (p *Point) setBand(fractions []float64) {
	const (
		marginFraction       = 0.2 // of the band's width
		continuityCorrection = 0.5 // in trials
	)
	slices.Sort(fractions)
	p.Band[0] = stat.Quantile(bandTailProbability, stat.Empirical, fractions, nil)
	p.Band[1] = stat.Quantile(1-bandTailProbability, stat.Empirical, fractions, nil)
	margin := marginFraction*(p.Band[1]-p.Band[0]) + continuityCorrection/float64(p.TrialCount)
	p.IsOutlier = p.Observed < fractions[0]-margin || p.Observed > fractions[len(fractions)-1]+margin
}

// drawPooledCount draws a sum of binomials over trialCount trials, from the one binomial, or the
// normal distribution, with the same moments.
func drawPooledCount(trialCount float64, moments countMoments, rng *rand.Rand) float64 {
	const (
		minMean           = 1e-9
		minNormalVariance = 25
	)
	switch {
	case moments.mean > trialCount/2:
		return trialCount - drawPooledCount(trialCount, countMoments{trialCount - moments.mean, moments.variance}, rng)
	case !(moments.mean > minMean):
		return 0
	case moments.variance > minNormalVariance:
		return math.Round(moments.mean + math.Sqrt(moments.variance)*rng.NormFloat64())
	}
	probability := min(1, max(1-moments.variance/moments.mean, moments.mean/trialCount))
	size := math.Ceil(moments.mean / probability)
	return distuv.Binomial{N: size, P: moments.mean / size, Src: rng}.Rand()
}
