package fit

import (
	"context"
	"slices"

	"overlook/model/compute"
	"overlook/model/dataset"
)

// ParticipantFit describes how the model fits one participant.
type ParticipantFit struct {
	Name       string
	Series     []SeriesFit // in the order of the conditions
	HasFinding bool        // a failed check names the participant
}

// SeriesFit describes how the model fits one participant in one condition.
type SeriesFit struct {
	dataset.Series
	ConditionIndex int
	// Medians holds the posterior median of each parameter or, during warm-up, the median of the chains' states.
	Medians []float64
	// Deviance is that of DevianceCheck. If the model holds, it is near DegreesOfFreedom or below.
	Deviance         float64
	DegreesOfFreedom int
}

// SelectSeries returns the participant's series in a condition, or all of them for NoCondition.
func (p ParticipantFit) SelectSeries(conditionIndex int) []SeriesFit {
	if conditionIndex == NoCondition {
		return p.Series
	}
	index := slices.IndexFunc(p.Series, func(s SeriesFit) bool { return s.ConditionIndex == conditionIndex })
	if index < 0 {
		return nil
	}
	return p.Series[index : index+1]
}

// ComputeMisfit returns Σ deviance / Σ degrees of freedom over series, which must not be empty.
func ComputeMisfit(series ...SeriesFit) float64 {
	var deviance, degreesOfFreedom float64
	for _, s := range series {
		deviance += s.Deviance
		degreesOfFreedom += float64(s.DegreesOfFreedom)
	}
	return deviance / degreesOfFreedom
}

// SummarizeParticipants returns the participants in order of appearance. result must be what
// Summarize returned at the run's current step.
func (r *Run) SummarizeParticipants(ctx context.Context, result Result) ([]ParticipantFit, error) {
	seriesFits, err := r.summarizeSeries(ctx, result)
	if err != nil {
		return nil, err
	}
	var participants []ParticipantFit
	indices := map[string]int{}
	for _, seriesFit := range seriesFits {
		index, isListed := indices[seriesFit.Participant]
		if !isListed {
			index = len(participants)
			indices[seriesFit.Participant] = index
			participants = append(participants, ParticipantFit{Name: seriesFit.Participant})
		}
		participants[index].Series = append(participants[index].Series, seriesFit)
	}
	for _, finding := range result.Findings {
		if finding.Participant != "" {
			participants[indices[finding.Participant]].HasFinding = true
		}
	}
	return participants, nil
}

func (r *Run) summarizeSeries(ctx context.Context, result Result) ([]SeriesFit, error) {
	var individuals [][]Estimate // by parameter and series
	for _, parameter := range r.model.Parameters {
		individuals = append(individuals, result.Select(Individual, parameter.Name))
	}
	findMedian := func(seriesIndex, parameterIndex int) float64 {
		if estimates := individuals[parameterIndex]; estimates != nil {
			return estimates[seriesIndex].Median
		}
		draws := r.appendParticipantDraws(nil, seriesIndex, parameterIndex)
		slices.Sort(draws)
		return draws[len(draws)/2]
	}
	fits := make([]SeriesFit, len(r.series))
	err := compute.ParallelFor(ctx, len(fits), nil, func(seriesIndex int) error {
		series := r.series[seriesIndex]
		fits[seriesIndex] = SeriesFit{
			Series:           series,
			ConditionIndex:   r.findCondition(seriesIndex),
			Deviance:         computeFittedDeviance(r.newPredictor(series.Cells), seriesIndex),
			DegreesOfFreedom: r.countDegreesOfFreedom(series),
		}
		for parameterIndex := range r.model.Parameters {
			fits[seriesIndex].Medians = append(fits[seriesIndex].Medians, findMedian(seriesIndex, parameterIndex))
		}
		return nil
	})
	return fits, err
}
