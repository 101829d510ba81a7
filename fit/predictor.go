package fit

import (
	"slices"

	"overlook/model/dataset"
	"overlook/model/psychometric"
)

// predictor evaluates some cells under the kept draws of any series.
type predictor struct {
	run        *Run
	likelihood *psychometric.Likelihood
	values     [][]float64
}

func (r *Run) newPredictor(cells []dataset.Cell) *predictor {
	return &predictor{
		run:        r,
		likelihood: psychometric.NewLikelihood(r.model, []dataset.Series{{Cells: cells}}),
		values:     slices.Collect(slices.Chunk(make([]float64, len(r.model.Parameters)), 1)),
	}
}

// evaluate uses draw number drawIndex of drawCount draws that are spread evenly over the kept ones.
func (p *predictor) evaluate(seriesIndex, drawIndex, drawCount int) {
	keptIndex := drawIndex * p.run.countParticipantDraws() / drawCount
	for d, value := range p.run.readParticipantDraw(seriesIndex, keptIndex) {
		p.values[d][0] = float64(value)
	}
	p.likelihood.Evaluate(p.values)
}

func (p *predictor) computeProbabilities(cellIndex int) psychometric.Probabilities {
	return p.likelihood.ComputeProbabilities(p.values, 0, cellIndex)
}

func (p *predictor) computeLogLikelihood(cellIndex int) float64 {
	return p.likelihood.ComputeCellLogLikelihood(p.values, 0, cellIndex)
}
