package fit

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"overlook/model/compute"
)

const (
	// outlierSignificanceLevel bounds the false-alarm rate of the outlier check over all its tests.
	outlierSignificanceLevel = 0.02
	minOutlierSampleSize     = 4
)

// outlierSample is a number that several participants have: a linked parameter in one condition,
// or its difference between a condition and the baseline.
type outlierSample struct {
	finding        Finding // without the participant and the distance
	parameterIndex int
	series         []int
	baselineSeries []int // nil, or the series that is subtracted from each of series
}

func (r *Run) listOutlierSamples() []outlierSample {
	baselineSeries := map[string]int{}
	for _, i := range r.listConditionSeries(r.baseline) {
		baselineSeries[r.series[i].Participant] = i
	}
	var samples []outlierSample
	for parameterIndex, parameter := range r.model.Parameters {
		finding := Finding{Check: OutlierCheck, Parameter: parameter.Name}
		if r.model.HasParticipantValues(parameterIndex) && r.isWithinParticipants() {
			samples = append(samples, outlierSample{finding, parameterIndex, r.listConditionSeries(r.baseline), nil})
			continue
		}
		for k, condition := range r.data.Conditions {
			finding.Condition = condition.Name
			values := outlierSample{finding, parameterIndex, r.listConditionSeries(k), nil}
			samples = append(samples, values)
			if k == r.baseline || r.model.HasParticipantValues(parameterIndex) {
				continue
			}
			differences := outlierSample{finding: finding, parameterIndex: parameterIndex}
			differences.finding.Baseline = r.data.Conditions[r.baseline].Name
			for _, i := range values.series {
				if baselineIndex, isPaired := baselineSeries[r.series[i].Participant]; isPaired {
					differences.series = append(differences.series, i)
					differences.baselineSeries = append(differences.baselineSeries, baselineIndex)
				}
			}
			samples = append(samples, differences)
		}
	}
	return slices.DeleteFunc(samples, func(s outlierSample) bool { return len(s.series) < minOutlierSampleSize })
}

// isWithinParticipants reports whether the baseline condition has every participant.
func (r *Run) isWithinParticipants() bool {
	return len(r.data.Conditions[r.baseline].Series) == r.totals.ParticipantCount
}

func (r *Run) listConditionSeries(conditionIndex int) []int {
	var indices []int
	for i := r.seriesOffsets[conditionIndex]; i < r.seriesOffsets[conditionIndex+1]; i++ {
		indices = append(indices, i)
	}
	return indices
}

// checkOutliers returns, for each participant who is an outlier in any sample, the largest distance.
func (r *Run) checkOutliers(ctx context.Context) ([]Finding, error) {
	samples := r.listOutlierSamples()
	testCount := 0
	for _, sample := range samples {
		testCount += len(sample.series)
	}
	candidates := make([][]Finding, len(samples))
	err := compute.ParallelFor(ctx, len(samples), nil, func(sampleIndex int) error {
		sample := samples[sampleIndex]
		size := float64(len(sample.series))
		// In a normal sample, a distance times √((n − 1)/n) follows Student's t on n − 2 degrees of freedom.
		null := distuv.StudentsT{Sigma: math.Sqrt(size / (size - 1)), Nu: size - 2}
		threshold := -null.Quantile(outlierSignificanceLevel / 2 / float64(testCount))
		for i, distance := range r.computeDistances(sample) {
			if math.Abs(distance) > threshold {
				finding := sample.finding
				finding.Participant = r.series[sample.series[i]].Participant
				finding.Distance = distance
				candidates[sampleIndex] = append(candidates[sampleIndex], finding)
			}
		}
		return nil
	})
	var findings []Finding
	for _, candidate := range slices.Concat(candidates...) {
		index := slices.IndexFunc(findings, func(f Finding) bool { return f.Participant == candidate.Participant })
		if index < 0 {
			findings = append(findings, candidate)
		} else if math.Abs(candidate.Distance) > math.Abs(findings[index].Distance) {
			findings[index] = candidate
		}
	}
	return findings, err
}

// computeDistances returns the posterior mean of each participant's distance from the mean of the
// others, in SDs of the others.
func (r *Run) computeDistances(sample outlierSample) []float64 {
	const maxDrawCount = 200
	keptCount := r.countParticipantDraws()
	drawCount := min(maxDrawCount, keptCount)
	size := float64(len(sample.series))
	link := r.model.Parameters[sample.parameterIndex].Link
	values := make([]float64, len(sample.series))
	distances := make([]float64, len(sample.series))
	for drawIndex := range drawCount {
		readLinked := func(seriesIndex int) float64 {
			draw := r.readParticipantDraw(seriesIndex, drawIndex*keptCount/drawCount)
			return link.ToLinked(float64(draw[sample.parameterIndex]))
		}
		for i, seriesIndex := range sample.series {
			values[i] = readLinked(seriesIndex)
			if sample.baselineSeries != nil {
				values[i] -= readLinked(sample.baselineSeries[i])
			}
		}
		mean, variance := stat.MeanVariance(values, nil)
		for i, value := range values {
			deviation := (value - mean) * size / (size - 1) // from the mean of the others
			othersSumOfSquares := (size-1)*variance - deviation*(value-mean)
			distance := deviation / math.Sqrt(othersSumOfSquares/(size-2))
			if !math.IsNaN(distance) && !math.IsInf(distance, 0) {
				distances[i] += distance / float64(drawCount)
			}
		}
	}
	return distances
}
