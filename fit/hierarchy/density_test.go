package hierarchy

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distmv"

	"overlook/model/compute"
	"overlook/model/dataset"
	"overlook/model/psychometric"
)

// drawDataset returns random counts in which each participant serves in each condition with the
// given probability. No condition is empty.
func drawDataset(
	task dataset.Task, conditionCount, participantCount int, presence float64, rng *rand.Rand,
) dataset.Dataset {
	data := dataset.Dataset{Task: task, Conditions: make([]dataset.Condition, conditionCount)}
	for k := range data.Conditions {
		for i := range participantCount {
			if i != k%participantCount && rng.Float64() > presence {
				continue
			}
			series := dataset.Series{Participant: fmt.Sprint(i)}
			for _, soa := range []float64{-60, -20, 10, 40} {
				cell := dataset.Cell{SOA: soa, TrialCount: 8}
				if task != dataset.Simultaneity {
					cell.ProbeFirstCount = rng.IntN(5)
				}
				if task != dataset.Order {
					cell.SimultaneousCount = rng.IntN(5)
				}
				series.Cells = append(series.Cells, cell)
			}
			data.Conditions[k].Series = append(data.Conditions[k].Series, series)
		}
	}
	return data
}

// drawTarget returns a random model, design and parameterization.
func drawTarget(t *testing.T, rng *rand.Rand) *Target {
	task := dataset.Task(rng.IntN(3))
	specs := psychometric.ListCandidates(task)
	spec := specs[rng.IntN(len(specs))]
	if spec.Function == "tva" {
		spec.Shared = [][]string{nil, nil, {"C"}, {"w", "C"}}[rng.IntN(4)]
		spec.Priors = [][]string{
			nil, {"w_mu=uniform(0.2,0.9)", "C_sigma=uniform(0,1)"}, {"w_mu=halfnormal(0.6)"},
		}[rng.IntN(3)]
		spec.Preset = psychometric.Presets()[rng.IntN(4)/3]
	}
	model, err := spec.Build(task)
	if err != nil {
		t.Fatal(err)
	}
	conditionCount := []int{1, 2, 3, 5, MaxFullCorrelationSize + 1}[rng.IntN(5)]
	target := NewTarget(model, drawDataset(task, conditionCount, 1+rng.IntN(3), []float64{0, 0.6, 1}[rng.IntN(3)], rng))
	if spec.Preset != psychometric.PaperPreset { // random sites would leave its support
		randomizeSites(target, rng)
	}
	return target
}

func randomizeSites(target *Target, rng *rand.Rand) {
	for i := range target.sites {
		s := &target.sites[i]
		s.precision = rng.Float64()
		s.shift = rng.NormFloat64()
		for j := range s.couplings {
			s.couplings[j].coefficient = 0.05 * rng.NormFloat64()
		}
	}
}

func drawPosition(target *Target, rng *rand.Rand) []float64 {
	position := target.DrawInitialPosition(rng)
	floats.Scale(0.5, position)
	return position
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	rng := compute.Seed(1).Rand()
	for caseIndex := range 300 {
		target := drawTarget(t, rng)
		density := target.NewDensity()
		position := drawPosition(target, rng)
		actual := make([]float64, len(position))
		computeLogDensity := func(x []float64) float64 {
			isInSupport := density.ComputeGradient(x, actual)
			if !isInSupport {
				t.Fatalf("case %d: the position is outside the support", caseIndex)
			}
			return density.ComputeLogDensity()
		}
		expected := fd.Gradient(nil, computeLogDensity, position, &fd.Settings{Formula: fd.Central, Step: 1e-4})
		computeLogDensity(position)
		if !floats.EqualApprox(actual, expected, 1e-4) {
			t.Fatalf("case %d, %s: got %.5g, expected %.5g", caseIndex, target.model.Name(), actual, expected)
		}
	}
}

// describeState lists every participant's value, population and correlation.
func describeState(target *Target, position []float64) []float64 {
	density := target.NewDensity()
	density.ComputeGradient(position, make([]float64, len(position)))
	state := slices.Concat(density.Values()...)
	for parameterIndex, b := range target.parameterBlocks {
		for conditionIndex := range b.columns {
			population := density.Population(parameterIndex, conditionIndex)
			state = append(state, population.Mu, population.Sigma)
		}
		for _, set := range target.ListCorrelatedSets(parameterIndex) {
			for i, a := range set.Conditions {
				for _, b := range set.Conditions[:i] {
					state = append(state, density.ComputeCorrelation(parameterIndex, a, b))
				}
			}
		}
	}
	return state
}

func TestReparameterizeKeepsEveryDrawsValues(t *testing.T) {
	rng := compute.Seed(2).Rand()
	reorderedCount := 0
	for caseIndex := range 100 {
		target := drawTarget(t, rng)
		var draws, expected [][]float64
		for i := range 20 {
			draws = append(draws, drawPosition(target, rng))
			expected = append(expected, describeState(target, draws[i]))
		}
		reorderedCount += len(target.findColumnOrders(target.NewDensity(), draws))
		target.Reparameterize(draws)
		for i, draw := range draws {
			if actual := describeState(target, draw); !floats.EqualApprox(actual, expected[i], 1e-7) {
				t.Fatalf("case %d, draw %d: got %.5g, expected %.5g", caseIndex, i, actual, expected[i])
			}
		}
	}
	if reorderedCount == 0 {
		t.Error("no case reordered its conditions")
	}
}

// With the hyperparameters fixed, the density of z must be the multivariate normal density of the
// linked values times the Jacobian, which is constant in z.
func TestLatentValuesAreMultivariateNormal(t *testing.T) {
	const conditionCount = 4
	rng := compute.Seed(3).Rand()
	model, _ := psychometric.NewSpec("tva").Build(dataset.Order)
	target := NewTarget(model, drawDataset(dataset.Order, conditionCount, 2, 1, rng))
	randomizeSites(target, rng)
	density := target.NewDensity()
	position := drawPosition(target, rng)
	var differences []float64
	for range 5 {
		copy(position[target.DenseDimension():], drawPosition(target, rng))
		density.ComputeGradient(position, make([]float64, len(position)))
		difference := density.ComputeLogDensity() - density.likelihood.ComputeLogLikelihood(density.natural)
		for d := range model.Parameters {
			means := make([]float64, conditionCount)
			covariance := mat.NewSymDense(conditionCount, nil)
			for a := range conditionCount {
				population := density.Population(d, a)
				means[a] = population.Mu
				covariance.SetSym(a, a, population.Sigma*population.Sigma)
				for b := range a {
					covariance.SetSym(a, b,
						population.Sigma*density.Population(d, b).Sigma*density.ComputeCorrelation(d, a, b))
				}
			}
			normal, _ := distmv.NewNormal(means, covariance, nil)
			for participant := range 2 {
				var values []float64
				for k := range conditionCount {
					values = append(values, density.linked[d][2*k+participant])
				}
				difference -= normal.LogProb(values)
			}
		}
		differences = append(differences, difference)
	}
	if spread := floats.Max(differences) - floats.Min(differences); !(spread < 1e-8) {
		t.Errorf("the log Jacobian varies with z: %v", differences)
	}
}

func TestRegressionRecoversSlopesAndIgnoresConstants(t *testing.T) {
	rng := compute.Seed(4).Rand()
	r := newRegression(3)
	for range 20 {
		a := rng.NormFloat64()
		b := rng.NormFloat64()
		r.add([]float64{a, 7, a + b, 5 - 2*a + 3*(a+b)}, 0.1+rng.Float64())
	}
	slopes := make([]float64, 3)
	intercept := r.solve(slopes)
	if math.Abs(intercept-5) > 1e-9 || !floats.EqualApprox(slopes, []float64{-2, 0, 3}, 1e-9) {
		t.Errorf("got the intercept %g and the slopes %v, expected 5 and [-2 0 3]", intercept, slopes)
	}
}
