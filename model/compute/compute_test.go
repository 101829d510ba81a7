package compute

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"
)

func TestFastExpAndFastLogMatchPackageMath(t *testing.T) {
	rng := Seed(1).Rand()
	for range 200_000 {
		x := 1400 * (rng.Float64() - 0.5) * math.Pow(rng.Float64(), 4)
		expected := math.Exp(x)
		if actual := FastExp(x); math.Abs(actual/expected-1) > 2e-13 {
			t.Fatalf("FastExp(%g) = %g, expected %g", x, actual, expected)
		}
		if actual := FastLog(expected); math.Abs(actual-math.Log(expected)) > 1e-12 {
			t.Fatalf("FastLog(%g) = %g, expected %g", expected, actual, math.Log(expected))
		}
	}
}

func TestParallelForStopsOnErrorPanicOrCancellation(t *testing.T) {
	const iterationCount = 1e9
	failure := errors.New("failure")
	err := ParallelFor(t.Context(), iterationCount, nil, func(int) error { return failure })
	if !errors.Is(err, failure) {
		t.Errorf("error is %v, expected %v", err, failure)
	}
	err = ParallelFor(t.Context(), iterationCount, nil, func(int) error { panic("test panic") })
	if err == nil || !strings.Contains(err.Error(), "test panic") {
		t.Errorf("error is %v, expected it to contain the panic value", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err = ParallelFor(ctx, iterationCount, nil, func(int) error {
		cancel()
		return nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("error is %v, expected %v", err, context.Canceled)
	}
}

func BenchmarkExpAndLog(b *testing.B) {
	inputs := make([]float64, 1000)
	for i := range inputs {
		inputs[i] = -0.01 * float64(i+1)
	}
	var sum float64
	b.Run("tables", func(b *testing.B) {
		for range b.N {
			for _, x := range inputs {
				sum += FastLog(1 - FastExp(x))
			}
		}
	})
	b.Run("math", func(b *testing.B) {
		for range b.N {
			for _, x := range inputs {
				sum += math.Log(1 - math.Exp(x))
			}
		}
	})
	b.Log(sum)
}
