package search

import (
	"bytes"
	"errors"
	"math"
	"reflect"
	"runtime"
	"sync"
	"testing"

	"overlook/assets"
	"overlook/fit/ica"
	"overlook/model/compute"
	"overlook/model/display"
	"overlook/model/feature"
)

var loadDefaultBank = sync.OnceValue(func() *feature.FilterBank {
	basis, err := ica.ReadBasis(bytes.NewReader(assets.Basis))
	if err != nil {
		panic(err)
	}
	return feature.NewFilterBank(basis)
})

func runSweep(t testing.TB, scene Scene, config ObserverConfig, trialCount int, ratios ...float64) Sweep {
	t.Helper()
	e := Experiment{Scene: scene, Observer: config, Ratios: ratios, TrialCount: trialCount, Seed: 1}
	s, err := e.Run(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

var objectConfig = ObserverConfig{Method: Unified, TrainingDisplayCount: 100}

func newPixelConfig() ObserverConfig {
	return ObserverConfig{Method: Unified, TrainingDisplayCount: 100, Bank: loadDefaultBank()}
}

func TestAttentionalWeightMatchesReference(t *testing.T) {
	expected := []float64{0.634, 0.632, 0.591, 0.558, 0.531, 0.513, 0.503}
	for i, p := range runSweep(t, Default, objectConfig, 1000, 0.005, 0.05, 0.5, 1, 2, 5, 20).Points {
		if math.Abs(p.Weight-expected[i]) > 0.015 {
			t.Errorf("ratio %g: w = %.3f, expected %.3f", p.Ratio, p.Weight, expected[i])
		}
	}
	for contrast, expected := range map[float64]float64{15: 0.542, 30: 0.588, 60: 0.635, 90: 0.643} {
		var w float64
		for angle := 0.0; angle < 180; angle += 15 {
			scene := NewScene("", Red(angle), Red(angle)).WithSetSize(23).WithSingleton(Red(angle + contrast))
			w += runSweep(t, scene, objectConfig, 100, 0).Points[0].Weight / 12
		}
		if math.Abs(w-expected) > 0.015 {
			t.Errorf("free viewing at %g°: w = %.3f, expected %.3f", contrast, w, expected)
		}
	}
}

func TestTrialIsBlindOnlyAboveCrossover(t *testing.T) {
	for _, config := range []ObserverConfig{objectConfig, newPixelConfig()} {
		e := Experiment{Scene: Default, Observer: config, Seed: 1}
		observer := e.TrainObserver()
		for trial := range 30 {
			evaluated := observer.EvaluateDisplay(e.GenerateDisplay(trial))
			crossover := Unified.ComputeCrossover(evaluated)
			if crossover == 0 || math.IsInf(crossover, 1) {
				continue
			}
			isBlindBelow := evaluated.Search(Unified.Weights(0.999 * crossover)).IsBlind()
			isBlindAbove := evaluated.Search(Unified.Weights(1.001 * crossover)).IsBlind()
			if isBlindBelow || !isBlindAbove {
				t.Errorf("%s level, trial %d: IsBlind is %v below and %v above %g, expected false and true",
					config.FeatureLevel(), trial, isBlindBelow, isBlindAbove, crossover)
			}
		}
	}
}

func TestSweepRanksMatchSearch(t *testing.T) {
	for _, config := range []ObserverConfig{
		objectConfig,
		{Method: Task, TrainingDisplayCount: 20},
		{Method: Unified, TrainingDisplayCount: 100, Bank: loadDefaultBank(), IsNoisy: true},
		{Method: AIM, Bank: loadDefaultBank()},
	} {
		e := Experiment{Scene: Conjunction, Observer: config, Seed: 1}
		observer := e.TrainObserver()
		var targetRank, singletonRank float64
		for trial := range 10 {
			evaluated := observer.EvaluateDisplay(e.GenerateDisplay(trial))
			ranks := evaluated.Search(config.Method.Weights(15)).FirstFixationRanks
			targetRank += float64(ranks[0]) / 10
			singletonRank += float64(ranks[len(ranks)-1]) / 10
		}
		actual := runSweep(t, Conjunction, config, 10, 15).Points[0]
		if math.Abs(actual.TargetRank-targetRank)+math.Abs(actual.SingletonRank-singletonRank) > 1e-9 {
			t.Errorf("%s: point is %+v, expected ranks %g and %g", config.Method, actual, targetRank, singletonRank)
		}
	}
}

func TestRankTiesBreakInRowMajorOrder(t *testing.T) {
	items := []display.Item{{Row: 3, Role: display.Target}, {Row: 1, Column: 4}, {Row: 1, Column: 2}}
	evaluated := objectConfig.Train(1, Default).EvaluateDisplay(display.Display{Layout: Default.Layout, Items: items})
	actual := evaluated.Search(Unified.Weights(1)).FirstFixationRanks
	if expected := []int{3, 2, 1}; !reflect.DeepEqual(actual, expected) {
		t.Errorf("ranks are %v, expected %v", actual, expected)
	}
}

func TestPixelLevelCaptureEndsAtHighRatio(t *testing.T) {
	points := runSweep(t, Default, newPixelConfig(), 40, 5, 100).Points
	if points[0].SingletonFirst != 1 || points[1].SingletonFirst != 0 {
		t.Errorf("points are %+v, expected SingletonFirst to be 1, then 0", points)
	}
}

func TestSweepIsIndependentOfCoreCount(t *testing.T) {
	expected := runSweep(t, Default, objectConfig, 500, 0.5, 2)
	previousCoreCount := runtime.GOMAXPROCS(1)
	defer runtime.GOMAXPROCS(previousCoreCount)
	actual := runSweep(t, Default, objectConfig, 500, 0.5, 2)
	if !reflect.DeepEqual(actual, expected) {
		t.Errorf("sweep on one core is %+v, expected %+v", actual, expected)
	}
}

func TestAIMRequiresPixelLevel(t *testing.T) {
	err := ObserverConfig{Method: AIM}.Validate()
	if levelError, ok := errors.AsType[*FeatureLevelError](err); !ok || levelError.Method != AIM {
		t.Errorf("error is %v, expected a FeatureLevelError for %s", err, AIM)
	}
}

func TestEverySceneFillsDistinctCells(t *testing.T) {
	for _, scene := range Scenes() {
		scene = scene.WithSetSize(scene.MaxSetSize())
		d := scene.GenerateDisplay(compute.Seed(1).Rand())
		for cell := range d.Layout.CellCount() {
			if scene.Validate() != nil || d.FindItemIndex(d.Layout.ComputeCell(cell)) < 0 {
				t.Fatalf("%s leaves cell %d empty", scene.Name, cell)
			}
		}
	}
}

func BenchmarkImageSaliency681x511(b *testing.B) {
	img := display.NewImage(681, 511)
	rng := compute.Seed(1).Rand()
	filterBank := loadDefaultBank()
	for i := range img.Pix {
		img.Pix[i] = rng.Float32()
	}
	for b.Loop() {
		_, err := ComputeImageSaliency(b.Context(), filterBank, img, Generic)
		if err != nil {
			b.Fatal(err)
		}
	}
}
