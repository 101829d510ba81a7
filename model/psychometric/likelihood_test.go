package psychometric

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"

	"overlook/model/compute"
	"overlook/model/dataset"
)

// listAllModels returns every valid combination of base function, modifiers and task.
func listAllModels() []Model {
	var models []Model
	for _, name := range FunctionNames() {
		for mask := range 1 << ModifierCount {
			spec := NewSpec(name)
			for modifier := range spec.Modifiers {
				spec.Modifiers[modifier] = mask>>modifier&1 == 1
			}
			for task := range dataset.TaskNames() {
				if model, err := spec.Build(dataset.Task(task)); err == nil {
					models = append(models, model)
				}
			}
		}
	}
	return models
}

func drawValues(model Model, rng *rand.Rand) []float64 {
	var values []float64
	for _, parameter := range model.Parameters {
		mean, sd := parameter.Mu.ApproximateMoments()
		values = append(values, parameter.Link.ToNatural(mean+sd/2*rng.NormFloat64()))
	}
	return values
}

func drawCells(task dataset.Task, rng *rand.Rand) []dataset.Cell {
	var cells []dataset.Cell
	for _, soa := range []float64{-150, -90, -60, -30, 0, 17, 50, 100, 150} {
		cell := dataset.Cell{SOA: soa, TrialCount: 12}
		if task != dataset.Simultaneity {
			cell.ProbeFirstCount = rng.IntN(cell.TrialCount + 1)
		}
		if task != dataset.Order {
			cell.SimultaneousCount = rng.IntN(cell.TrialCount - cell.ProbeFirstCount + 1)
		}
		cells = append(cells, cell)
	}
	return cells
}

func splitRows(values []float64) [][]float64 { return slices.Collect(slices.Chunk(values, 1)) }

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	rng := compute.Seed(1).Rand()
	for _, model := range listAllModels() {
		for range 10 {
			likelihood := NewLikelihood(model, []dataset.Series{{Cells: drawCells(model.Task, rng)}})
			computeLogLikelihood := func(values []float64) float64 {
				likelihood.Evaluate(splitRows(values))
				return likelihood.ComputeLogLikelihood(splitRows(values))
			}
			values := drawValues(model, rng)
			expected := fd.Gradient(nil, computeLogLikelihood, values, &fd.Settings{Formula: fd.Central, Step: 1e-5})
			actual := make([]float64, len(values))
			computeLogLikelihood(values)
			likelihood.ComputeGradient(splitRows(values), splitRows(actual))
			if !floats.EqualApprox(actual, expected, 1e-4) {
				t.Errorf("%s, %s task, at %v: got %v, expected %v", model.Name(), model.Task, values, actual, expected)
			}
		}
	}
}

// computeReferenceProbabilities is the documented model, written without regard to speed or precision.
func computeReferenceProbabilities(model Model, values []float64, soa float64) Probabilities {
	readModifier := func(modifier Modifier) float64 {
		if index := model.FindModifier(modifier); index >= 0 {
			return values[index]
		}
		return 0
	}
	evaluateBase := func(s float64) float64 {
		switch {
		case model.Function.Name == "logistic":
			return 1 / (1 + math.Exp(2*math.Log(9)*(s-values[0])/values[1]))
		case s < 0:
			return 1 - (1-values[0])*math.Exp(values[1]*values[0]*s/1000)
		default:
			return values[0] * math.Exp(-values[1]*(1-values[0])*s/1000)
		}
	}
	s := soa + readModifier(Latency)
	lapse := readModifier(Lapse)
	first := evaluateBase(s + readModifier(Window))
	simultaneous := evaluateBase(s-readModifier(Window)) - first
	switch model.Task {
	case dataset.Order:
		p := lapse/2 + (1-lapse)*(first+simultaneous/2)
		return Probabilities{p, 0, 1 - p}
	case dataset.Simultaneity:
		p := lapse/2 + (1-lapse)*simultaneous
		return Probabilities{0, p, 1 - p}
	default:
		return Probabilities{
			lapse/3 + (1-lapse)*first, lapse/3 + (1-lapse)*simultaneous, lapse/3 + (1-lapse)*(1-first-simultaneous),
		}
	}
}

func TestProbabilitiesAndLogLikelihoodMatchReference(t *testing.T) {
	rng := compute.Seed(2).Rand()
	for _, model := range listAllModels() {
		if !slices.Contains([]string{"tva", "logistic"}, model.Function.Name) {
			continue
		}
		values := drawValues(model, rng)
		cells := drawCells(model.Task, rng)
		likelihood := NewLikelihood(model, []dataset.Series{{Cells: cells}})
		likelihood.Evaluate(splitRows(values))
		var expectedSum float64
		for j, cell := range cells {
			expected := computeReferenceProbabilities(model, values, cell.SOA)
			actual := likelihood.ComputeProbabilities(splitRows(values), 0, j)
			if !floats.EqualApprox(actual[:], expected[:], 1e-10) {
				t.Errorf("%s, %s task, SOA %g: got %v, expected %v",
					model.Name(), model.Task, cell.SOA, actual, expected)
			}
			for response, probability := range expected {
				if count := cell.Count(dataset.Response(response)); count > 0 {
					expectedSum += float64(count) * math.Log(probability)
				}
			}
		}
		actual := likelihood.ComputeLogLikelihood(splitRows(values))
		if !scalar.EqualWithinRel(actual, expectedSum, 1e-6) {
			t.Errorf("%s, %s task: log likelihood %g, expected %g", model.Name(), model.Task, actual, expectedSum)
		}
	}
}

func TestTVAMatchesKnownValues(t *testing.T) {
	model := NewModel(TVA(), dataset.Order, Modifiers{})
	p := model.Predict([]float64{27.5 / 40.7, 40.7}, []float64{-100, 100})
	actual := []float64{p[0][dataset.ProbeFirst], p[1][dataset.ProbeFirst]}
	if floats.Distance(actual, []float64{0.979, 0.180}, 1) > 1e-3 {
		t.Errorf("got %v, expected 0.979 and 0.180", actual)
	}
	tail := model.Predict([]float64{0.5, 100}, []float64{-960})[0][dataset.Remainder]
	if math.Abs(math.Log(tail)+48.693) > 1e-3 {
		t.Errorf("log tail probability %g, expected -48.693", math.Log(tail))
	}
}

func TestMultinomialCoefficient(t *testing.T) {
	cell := dataset.Cell{TrialCount: 5, ProbeFirstCount: 2, SimultaneousCount: 1}
	if actual := math.Exp(ComputeLogMultinomialCoefficient(cell)); math.Abs(actual-30) > 1e-9 {
		t.Errorf("got %g, expected 30", actual)
	}
}
