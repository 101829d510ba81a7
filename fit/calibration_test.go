package fit_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distmat"
	"gonum.org/v1/gonum/stat/distmv"
	"gonum.org/v1/gonum/stat/distuv"

	"overlook/fit"
	"overlook/fit/hierarchy"
	"overlook/model/compute"
	"overlook/model/dataset"
	"overlook/model/prior"
	"overlook/model/psychometric"
	"overlook/sim/study"
)

// readStudyCount returns OVERLOOK_STUDIES, or defaultCount if it is not set.
func readStudyCount(t *testing.T, defaultCount int) int {
	text, isSet := os.LookupEnv("OVERLOOK_STUDIES")
	if !isSet {
		return defaultCount
	}
	count, err := strconv.Atoi(text)
	if err != nil {
		t.Fatal(err)
	}
	return count
}

type calibrationCase struct {
	name                             string
	spec                             psychometric.Spec
	task                             dataset.Task
	participantCount, conditionCount int
}

// priorStudy is a study drawn from the prior, with the true values in the order of a fit's result.
type priorStudy struct {
	data         dataset.Dataset
	moments      []float64 // means and SDs
	correlations []float64
}

// drawCorrelations draws from LKJ(1), which is a Wishart with size + 1 degrees of freedom scaled to
// a unit diagonal, or from the common correlation's prior. It also lists the reported values.
func drawCorrelations(size int, rng *rand.Rand) (*mat.SymDense, []float64) {
	var scatter mat.SymDense
	wishart, _ := distmat.NewWishart(mat.NewDiagDense(size, slices.Repeat([]float64{1}, size)), float64(size+1), rng)
	wishart.RandSymTo(&scatter)
	correlations := mat.NewSymDense(size, nil)
	common := rng.Float64()
	var reported []float64
	for a := range size {
		correlations.SetSym(a, a, 1)
		for b := a + 1; b < size; b++ {
			if size > hierarchy.MaxFullCorrelationSize {
				correlations.SetSym(a, b, common)
				reported = []float64{common}
				continue
			}
			correlations.SetSym(a, b, scatter.At(a, b)/math.Sqrt(scatter.At(a, a)*scatter.At(b, b)))
			reported = append(reported, correlations.At(a, b))
		}
	}
	return correlations, reported
}

// drawParameter returns one parameter's linked values, by participant and condition.
func (s *priorStudy) drawParameter(c calibrationCase, parameter psychometric.Parameter, rng *rand.Rand) [][]float64 {
	muPrior := parameter.Mu.(prior.Normal)
	mus := make([]float64, c.conditionCount)
	sigmas := make([]float64, c.conditionCount)
	for k := range mus {
		mus[k] = muPrior.Mean + muPrior.SD*rng.NormFloat64()
		if c.participantCount > 1 {
			sigmas[k] = math.Abs(parameter.Sigma.(prior.HalfNormal).Scale * rng.NormFloat64())
		}
	}
	correlations, reported := drawCorrelations(c.conditionCount, rng)
	normal, _ := distmv.NewNormal(make([]float64, c.conditionCount), correlations, rng)
	isLapse := parameter.Link == psychometric.LapseLogit
	if isLapse && c.conditionCount > 1 {
		mu := mus[0]
		for k := range mus {
			mus[k] = mu + rng.NormFloat64()
			sigmas[k] = sigmas[0]
		}
	} else if c.participantCount > 1 {
		s.correlations = append(s.correlations, reported...)
	}
	var means, sds []float64
	for k := range mus {
		mean, sd := psychometric.Population{Link: parameter.Link, Mu: mus[k], Sigma: sigmas[k]}.ComputeMoments()
		means = append(means, mean)
		sds = append(sds, sd)
	}
	s.moments = append(s.moments, means...)
	if c.participantCount > 1 {
		s.moments = append(s.moments, sds...)
	}
	values := make([][]float64, c.participantCount)
	for i := range values {
		scores := normal.Rand(nil)
		if isLapse {
			scores = slices.Repeat(scores[:1], c.conditionCount)
		}
		floats.Mul(scores, sigmas)
		floats.Add(scores, mus)
		values[i] = scores
	}
	return values
}

func drawPriorStudy(c calibrationCase, rng *rand.Rand) priorStudy {
	model, _ := c.spec.Build(c.task)
	s := priorStudy{data: dataset.Dataset{Task: c.task}}
	var linked [][][]float64
	for _, parameter := range model.Parameters {
		linked = append(linked, s.drawParameter(c, parameter, rng))
	}
	design := study.Design{SOAs: []float64{-200, -80, -30, 0, 30, 80, 200}, Repetitions: []int{12}}
	for k := range c.conditionCount {
		condition := dataset.Condition{Name: fmt.Sprint("simulated", k)}
		for i := range c.participantCount {
			var values []float64
			for d, parameter := range model.Parameters {
				values = append(values, parameter.Link.ToNatural(linked[d][i][k]))
			}
			series := dataset.Series{Participant: strconv.Itoa(i), Cells: design.SimulateResponses(model, values, rng)}
			condition.Series = append(condition.Series, series)
		}
		s.data.Conditions = append(s.data.Conditions, condition)
	}
	return s
}

const (
	rankBinCount  = 10
	rankDrawCount = 99 // so that the 100 possible ranks fill the bins evenly
	rankThinning  = 6
)

// rankTrueValues fits a study from the prior, and returns each true value's rank among the draws.
func rankTrueValues(t *testing.T, c calibrationCase, seed compute.Seed) (ranks []int, names []string, err error) {
	const dataStream = -9
	s := drawPriorStudy(c, seed.DeriveSeed(dataStream).Rand())
	options := fit.Options{Spec: c.spec, Seed: seed, ChainCount: 1, DrawCount: rankThinning * rankDrawCount}
	run, err := fit.Sample(t.Context(), s.data, options, nil)
	if err != nil {
		return nil, nil, err
	}
	result, err := run.SummarizePopulation(t.Context())
	estimates := slices.Clone(result.Estimates[:len(s.moments)])
	for _, correlation := range result.Correlations {
		estimates = append(estimates, correlation.Estimate)
	}
	for i, trueValue := range slices.Concat(s.moments, s.correlations) {
		rank := 0
		for draws := range slices.Chunk(estimates[i].Trace.Draws()[0], rankThinning) {
			if draws[0] < trueValue {
				rank++
			}
		}
		ranks = append(ranks, rank)
		names = append(names, fmt.Sprintf("%s[%s]", estimates[i].Name, estimates[i].Condition))
	}
	return ranks, names, err
}

// With the true value drawn from the prior, its rank among a correct sampler's draws is uniform
// (Talts, Betancourt, Simpson, Vehtari and Gelman 2018).
func TestSimulationBasedCalibration(t *testing.T) {
	// Bonferroni's correction holds each case's false-alarm rate below this.
	const significanceLevel = 0.005
	studyCount := readStudyCount(t, 100)
	for _, c := range []calibrationCase{
		{"default", defaultSpec, dataset.Order, 5, 3},
		{"latency", psychometric.NewSpec("tva", psychometric.Lapse, psychometric.Latency), dataset.Order, 5, 2},
		{"ternary", defaultSpec, dataset.Ternary, 5, 2},
		{"logistic", psychometric.NewSpec("logistic", psychometric.Lapse), dataset.Order, 5, 2},
		{"single participant", defaultSpec, dataset.Order, 1, 2},
		{"common correlation", noLapseSpec, dataset.Order, 3, hierarchy.MaxFullCorrelationSize + 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			ranks := make([][]int, studyCount)
			names := make([][]string, studyCount)
			err := compute.ParallelFor(t.Context(), studyCount, nil, func(i int) (err error) {
				ranks[i], names[i], err = rankTrueValues(t, c, compute.Seed(1).DeriveSeed(i))
				return err
			})
			if err != nil {
				t.Fatal(err)
			}
			minP := 1.0
			for q, name := range names[0] {
				var counts [rankBinCount]float64
				for _, studyRanks := range ranks {
					counts[studyRanks[q]*rankBinCount/(rankDrawCount+1)]++
				}
				expected := slices.Repeat([]float64{float64(studyCount) / rankBinCount}, rankBinCount)
				p := distuv.ChiSquared{K: rankBinCount - 1}.Survival(stat.ChiSquare(counts[:], expected))
				minP = min(minP, p)
				if p < significanceLevel/float64(len(names[0])) {
					t.Errorf("the ranks of %s are not uniform: %v, p = %.2g", name, counts, p)
				}
			}
			t.Logf("%d studies, %d quantities, smallest p = %.4f", studyCount, len(names[0]), minP)
		})
	}
}
