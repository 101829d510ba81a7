package fit

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"overlook/fit/posterior"
	"overlook/model/compute"
	"overlook/model/dataset"
	"overlook/model/psychometric"
)

// Comparison ranks models by descending elpd.
type Comparison struct {
	Task      dataset.Task   `json:"task"`
	Data      dataset.Totals `json:"data"`
	CellCount int            `json:"cells"`
	Models    []Score        `json:"models"`
}

// Score measures how well a model predicts each cell from all the others, by PSIS-LOO.
type Score struct {
	Model        string   `json:"model"`
	Shared       []string `json:"shared,omitempty"`
	ELPD         float64  `json:"elpd"`
	SE           float64  `json:"se"`
	Difference   float64  `json:"difference"` // the maximum elpd minus this model's
	DifferenceSE float64  `json:"difference_se"`
	// IsInconclusive reports a model that is less than two standard errors below the maximum elpd.
	IsInconclusive   bool    `json:"tie"`
	HighParetoKCount int     `json:"high_pareto_k"`
	ParetoKThreshold float64 `json:"pareto_k_threshold"`
	IsConverged      bool    `json:"converged"`
	DivergenceCount  int     `json:"divergences"`
	cellELPDs        []float64
}

// IsConverged reports whether every fit converged.
func (c Comparison) IsConverged() bool {
	return !slices.ContainsFunc(c.Models, func(s Score) bool { return !s.IsConverged })
}

// ListComparedSpecs returns the candidates for a task. Each shares those of the named parameters
// that it has. It returns an *OptionError for a name that no candidate has.
func ListComparedSpecs(task dataset.Task, shared []string) ([]psychometric.Spec, error) {
	specs := psychometric.ListCandidates(task)
	unused := slices.Clone(shared)
	for i := range specs {
		model, err := specs[i].Build(task)
		if err != nil {
			return nil, err
		}
		for _, name := range shared {
			if index := model.FindParameter(name); index >= 0 {
				specs[i].Shared = append(specs[i].Shared, model.Parameters[index].Name)
			}
		}
		unused = slices.DeleteFunc(unused, func(name string) bool { return model.FindParameter(name) >= 0 })
	}
	if len(unused) > 0 {
		return nil, newOptionError("none of the compared models has a parameter %q to share", unused[0])
	}
	return specs, nil
}

// Compare fits every candidate model for the data's task. Of options.Spec it uses only Shared.
func Compare(
	ctx context.Context, data dataset.Dataset, options Options, progress compute.Progress,
) (Comparison, error) {
	specs, err := ListComparedSpecs(data.Task, options.Spec.Shared)
	if err != nil {
		return Comparison{}, err
	}
	comparison := Comparison{Task: data.Task, Data: data.ComputeTotals()}
	for i, spec := range specs {
		options.Spec = spec
		run, err := Sample(ctx, data, options, progress.Subtask(i, len(specs)))
		if err != nil {
			return Comparison{}, err
		}
		score, err := run.computeScore(ctx)
		if err != nil {
			return Comparison{}, err
		}
		comparison.Models = append(comparison.Models, score)
		comparison.CellCount = len(score.cellELPDs)
	}
	comparison.rankModels()
	return comparison, nil
}

func (c *Comparison) rankModels() {
	const inconclusiveErrorCount = 2
	slices.SortStableFunc(c.Models, func(a, b Score) int { return cmp.Compare(b.ELPD, a.ELPD) })
	differences := make([]float64, c.CellCount)
	for i := 1; i < len(c.Models); i++ {
		score := &c.Models[i]
		floats.SubTo(differences, c.Models[0].cellELPDs, score.cellELPDs)
		score.Difference, score.DifferenceSE = sumWithError(differences)
		score.IsInconclusive = score.Difference < inconclusiveErrorCount*score.DifferenceSE
	}
}

func sumWithError(terms []float64) (sum, standardError float64) {
	return floats.Sum(terms), math.Sqrt(float64(len(terms)) * stat.PopVariance(terms, nil))
}

const looBatchSize = 16

// looScratch holds the log likelihoods of looBatchSize cells at a time, so that memory does not grow with
// draws × cells.
type looScratch struct {
	posterior.Summarizer
	logLikelihoods [looBatchSize][]float64 // by cell and draw
}

func (r *Run) computeScore(ctx context.Context) (Score, error) {
	drawCount := r.countParticipantDraws()
	elpds := make([][]float64, len(r.series))
	shapes := make([][]float64, len(r.series))
	err := compute.ParallelForWithScratch(ctx, len(r.series), nil, func(s *looScratch, seriesIndex int) error {
		for cells := range slices.Chunk(r.series[seriesIndex].Cells, len(s.logLikelihoods)) {
			p := r.newPredictor(cells)
			for drawIndex := range drawCount {
				p.evaluate(seriesIndex, drawIndex, drawCount)
				for j := range cells {
					s.logLikelihoods[j] = append(s.logLikelihoods[j][:drawIndex], p.computeLogLikelihood(j))
				}
			}
			for j, cell := range cells {
				elpd, shape := s.ComputeLOO(s.logLikelihoods[j])
				elpds[seriesIndex] = append(elpds[seriesIndex],
					elpd+psychometric.ComputeLogMultinomialCoefficient(cell))
				shapes[seriesIndex] = append(shapes[seriesIndex], shape)
			}
			if err := ctx.Err(); err != nil {
				return err
			}
		}
		return nil
	})
	score := Score{
		Model:            r.model.Name(),
		Shared:           r.options.Spec.Shared,
		ParetoKThreshold: posterior.ComputeParetoKThreshold(drawCount),
		IsConverged:      len(r.listUnconverged()) == 0,
		DivergenceCount:  r.countDivergences(),
		cellELPDs:        slices.Concat(elpds...),
	}
	score.ELPD, score.SE = sumWithError(score.cellELPDs)
	isHigh := func(shape float64) bool { return shape > score.ParetoKThreshold }
	score.HighParetoKCount = floats.Count(isHigh, slices.Concat(shapes...))
	return score, err
}
