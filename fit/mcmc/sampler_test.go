package mcmc

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
)

// testTarget has two normal coordinates with SDs 100 and 0.01 and the correlation 0.99, and a
// standard normal one that is truncated to values above minValue.
type testTarget struct{ minValue float64 }

type testDensity struct {
	testTarget
	position   []float64
	logDensity float64
}

const testCorrelation = 0.99

var testSDs = []float64{100, 0.01}

func (testTarget) Dimension() int             { return 3 }
func (testTarget) DenseDimension() int        { return 2 }
func (testTarget) Reparameterize([][]float64) {}
func (t testTarget) NewDensity() *testDensity { return &testDensity{testTarget: t} }

func (testTarget) DrawInitialPosition(rng *rand.Rand) []float64 {
	return []float64{rng.Float64(), rng.Float64(), rng.Float64()}
}

func (d *testDensity) ComputeGradient(position, gradient []float64) bool {
	a := position[0] / testSDs[0]
	b := position[1] / testSDs[1]
	c := position[2]
	precision := 1 / (1 - testCorrelation*testCorrelation)
	gradient[0] = -precision * (a - testCorrelation*b) / testSDs[0]
	gradient[1] = -precision * (b - testCorrelation*a) / testSDs[1]
	gradient[2] = -c
	d.logDensity = -(precision*(a*a-2*testCorrelation*a*b+b*b) + c*c) / 2
	d.position = slices.Clone(position)
	return c > d.minValue
}

func (d *testDensity) ComputeLogDensity() float64 { return d.logDensity }

func startSampler(t *testing.T, target testTarget) *Sampler[*testDensity] {
	sampler, err := NewSampler(target, 4, 1)
	if err == nil {
		err = sampler.Advance(t.Context(), WarmupStepCount, func(int, Transition) {})
	}
	if err != nil {
		t.Fatal(err)
	}
	return sampler
}

// collectDraws returns the first chain's draws by coordinate, and its transitions.
func collectDraws(t *testing.T, sampler *Sampler[*testDensity], drawCount int) ([3][]float64, []Transition) {
	var draws [3][]float64
	var transitions []Transition
	err := sampler.Advance(t.Context(), drawCount, func(chainIndex int, transition Transition) {
		if chainIndex != 0 {
			return
		}
		position := sampler.chains[0].current.position
		if transition.IsAccepted && !slices.Equal(sampler.Density(0).position, position) {
			t.Error("after an accepted transition, the density is not at the chain's position")
		}
		for i, value := range position {
			draws[i] = append(draws[i], value)
		}
		transitions = append(transitions, transition)
	})
	if err != nil {
		t.Fatal(err)
	}
	return draws, transitions
}

func TestSamplerMatchesMomentsOfIllConditionedTruncatedNormal(t *testing.T) {
	sampler := startSampler(t, testTarget{minValue: -1})
	draws, transitions := collectDraws(t, sampler, 40_000)
	const truncatedMean = 0.2876 // φ(1)/Φ(1)
	for name, deviation := range map[string]float64{
		"first SD":       stat.StdDev(draws[0], nil)/testSDs[0] - 1,
		"second SD":      stat.StdDev(draws[1], nil)/testSDs[1] - 1,
		"correlation":    10 * (stat.Correlation(draws[0], draws[1], nil) - testCorrelation),
		"truncated mean": stat.Mean(draws[2], nil) - truncatedMean,
	} {
		if !(math.Abs(deviation) < 0.03) {
			t.Errorf("the %s is off by %.3f", name, deviation)
		}
	}
	if slices.ContainsFunc(transitions, func(transition Transition) bool { return transition.IsDivergent }) {
		t.Error("a transition diverged")
	}
	if !slices.ContainsFunc(transitions, func(transition Transition) bool { return transition.LeftSupport }) {
		t.Error("no trajectory left the support")
	}
}

func TestWarmupLearnsTheCorrelation(t *testing.T) {
	sampler := startSampler(t, testTarget{minValue: math.Inf(-1)})
	if stepSize := sampler.StepSize(); stepSize < 0.7 {
		t.Errorf("step size %g, expected that of a standard normal, at least 0.7", stepSize)
	}
}

func TestOversizedStepsDiverge(t *testing.T) {
	sampler := startSampler(t, testTarget{minValue: math.Inf(-1)})
	sampler.ScaleStepSize(100)
	_, transitions := collectDraws(t, sampler, 20)
	if slices.ContainsFunc(transitions, func(transition Transition) bool { return !transition.IsDivergent }) {
		t.Errorf("expected only divergences, got %+v", transitions)
	}
}
