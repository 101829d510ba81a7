package fit

import (
	"context"
	"slices"

	"overlook/fit/posterior"
	"overlook/model/compute"
)

// countParticipantDraws returns the number of kept draws of the participants' values, over all chains.
func (r *Run) countParticipantDraws() int {
	return len(r.recorders) * r.recorders[0].participantDraws.rowCount()
}

// readParticipantDraw returns a series' parameters in one kept draw. Draws are numbered chain after chain.
func (r *Run) readParticipantDraw(seriesIndex, drawIndex int) []float32 {
	drawsPerChain := r.recorders[0].participantDraws.rowCount()
	parameterCount := len(r.model.Parameters)
	row := r.recorders[drawIndex/drawsPerChain].participantDraws.row(drawIndex % drawsPerChain)
	return row[seriesIndex*parameterCount:][:parameterCount]
}

// appendParticipantDraws appends every kept draw of one parameter of one series.
func (r *Run) appendParticipantDraws(draws []float64, seriesIndex, parameterIndex int) []float64 {
	for _, c := range r.recorders {
		buffer := &c.participantDraws
		for i := seriesIndex*len(r.model.Parameters) + parameterIndex; i < len(buffer.values); i += buffer.width {
			draws = append(draws, float64(buffer.values[i]))
		}
	}
	return draws
}

// findCondition returns the index of the condition that holds a series.
func (r *Run) findCondition(seriesIndex int) int {
	next, _ := slices.BinarySearch(r.seriesOffsets, seriesIndex+1)
	return next - 1
}

// summarizeIndividuals summarizes every parameter of every series, from the kept draws.
func (r *Run) summarizeIndividuals(ctx context.Context) ([]Estimate, error) {
	type scratch struct {
		posterior.Summarizer
		draws []float64
	}
	estimates := make([]Estimate, len(r.series)*len(r.model.Parameters))
	err := compute.ParallelForWithScratch(ctx, len(estimates), nil, func(s *scratch, i int) error {
		seriesIndex := i % len(r.series)
		parameterIndex := i / len(r.series)
		s.HDILevel = r.options.HDILevel
		s.draws = r.appendParticipantDraws(s.draws[:0], seriesIndex, parameterIndex)
		chains := slices.Collect(slices.Chunk(s.draws, len(s.draws)/len(r.recorders)))
		conditionIndex := r.findCondition(seriesIndex)
		quantity := r.model.Parameters[parameterIndex].Quantity
		estimates[i] = Estimate{
			Name:           quantity.Name,
			Condition:      ConditionName(r.data.Conditions[conditionIndex].Name),
			Participant:    r.series[seriesIndex].Participant,
			Summary:        s.Summarize(chains),
			Kind:           Individual,
			Quantity:       quantity,
			ConditionIndex: conditionIndex,
			ConditionRank:  r.rankCondition(conditionIndex),
		}
		return nil
	})
	return estimates, err
}

// ParticipantDraws holds evenly thinned draws of every participant's parameters.
type ParticipantDraws struct {
	// Stride is the number of draws between rows: row i is draw i·Stride, counted from zero.
	Stride int
	// Chains holds the rows of each chain. A row has the parameters of each series in turn.
	Chains [][][]float32
}

// collectParticipantDraws shares the run's memory, so the run must be done.
func (r *Run) collectParticipantDraws() ParticipantDraws {
	draws := ParticipantDraws{Stride: r.recorders[0].participantDraws.stride}
	for _, c := range r.recorders {
		draws.Chains = append(draws.Chains,
			slices.Collect(slices.Chunk(c.participantDraws.values, c.participantDraws.width)))
	}
	return draws
}
