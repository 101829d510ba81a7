package search

import (
	"math"
	"slices"
	"testing"

	"overlook/model/compute"
	"overlook/model/display"
)

// runPooledSweep averages over independently trained observers, so that no one training run decides a figure.
func runPooledSweep(t *testing.T, scene Scene, ratios ...float64) []Point {
	t.Helper()
	var observers []*Observer
	for i := range pooledObserverCount {
		observers = append(observers, objectConfig.Train(compute.Seed(i), scene))
	}
	e := Experiment{Scene: scene, Ratios: ratios, TrialCount: 4000, Seed: 1}
	sweep, err := e.Test(t.Context(), nil, observers...)
	if err != nil {
		t.Fatal(err)
	}
	return sweep.Points
}

func TestLightnessSceneMatchesReference(t *testing.T) {
	for level, expected := range map[int]float64{100: 0.96, 67: 0.50, 33: 0.10, 0: 0.01} {
		scene := Lightness.WithSingleton(display.Appearance{Color: display.NewGray(level), Shape: display.Cross})
		actual := 1 - runPooledSweep(t, scene, 1)[0].Blind
		t.Logf("gray%d: %.3f", level, actual)
		if math.Abs(actual-expected) > 0.05 {
			t.Errorf("gray%d precedes the target in %.3f of trials, expected %.2f", level, actual, expected)
		}
	}
}

func TestCaptureSceneMatchesReference(t *testing.T) {
	expected := []float64{0.48, 0.16, 0}
	for i, point := range runPooledSweep(t, Capture, 0.005, 0.1, 1) {
		t.Logf("ratio %g: %.3f", point.Ratio, point.SingletonFirst)
		if math.Abs(point.SingletonFirst-expected[i]) > 0.04 {
			t.Errorf("ratio %g: singleton first in %.3f, expected %.2f", point.Ratio, point.SingletonFirst, expected[i])
		}
	}
}

func TestFixatedFractionsAddUpAbove64Items(t *testing.T) {
	scene := NewScene("", Red(0), Red(0), Red(5)).fillLayout(display.NewGrid(11, 11))
	point := runSweep(t, scene, objectConfig, 50, 1).Points[0]
	actual := 1 + float64(scene.SetSize/2)*(point.FixatedFractions[0]+point.FixatedFractions[1])
	if math.Abs(actual-point.TargetRank) > 1e-9 {
		t.Errorf("the fixated fractions imply the target rank %g, expected %g", actual, point.TargetRank)
	}
}

func TestRolesDoNotDependOnItemOrder(t *testing.T) {
	for _, config := range []ObserverConfig{objectConfig, newPixelConfig()} {
		e := Experiment{Scene: Default, Observer: config, Seed: 1}
		observer, d := e.TrainObserver(), e.GenerateDisplay(0)
		expected := Unified.ComputeCrossover(observer.EvaluateDisplay(d))
		slices.Reverse(d.Items)
		if actual := Unified.ComputeCrossover(observer.EvaluateDisplay(d)); !(math.Abs(actual-expected) < 1e-9) {
			t.Errorf("%s level: crossover is %g in reverse order, expected %g", config.FeatureLevel(), actual, expected)
		}
	}
}

func TestMemoryWeightsTrainingDisplays(t *testing.T) {
	const priorCount, learningRate = 35, 0.7
	for memory, totalWeight := range map[int]float64{0: 100, 1: 1, 20: 20 * (1 - math.Pow(0.95, 100))} {
		config := ObserverConfig{Method: Unified, TrainingDisplayCount: 100, Memory: memory}
		belief := config.Train(1, Default).ListBeliefs()[0].Distractor
		expected := priorCount + learningRate*totalWeight
		if actual := belief.Alpha + belief.Beta; math.Abs(actual-expected) > 1e-9 {
			t.Errorf("memory %d: α + β is %g, expected %g", memory, actual, expected)
		}
	}
}

func TestShortMemoryKeepsLatestDisplays(t *testing.T) {
	for _, config := range []ObserverConfig{objectConfig, newPixelConfig()} {
		config.Memory, config.TrainingDisplayCount = 1, 2
		expected := config.Train(1, Conjunction, Default.WithSetSize(12)).ListBeliefs()
		actual := config.Train(1, Foils, Default.WithSetSize(12)).ListBeliefs()
		if !slices.Equal(actual, expected) {
			t.Errorf("%s level: with memory 1, the first of two displays changes the beliefs", config.FeatureLevel())
		}
	}
}

func TestPixelLevelSearchesAnyDisplay(t *testing.T) {
	invisible := Gray(display.BackgroundGrayLevel, 0)
	for _, scene := range []Scene{
		Lightness, Capture, Default.WithLayout(display.NewGrid(1, 3)), Capture.WithLayout(display.NewRing(20)),
		NewScene("", invisible, invisible).WithSingleton(invisible),
	} {
		for _, method := range []Method{Unified, AIM} {
			config := ObserverConfig{Method: method, TrainingDisplayCount: 5, Bank: loadDefaultBank()}
			point := runSweep(t, scene, config, 2, 1).Points[0]
			if math.IsNaN(point.Weight) {
				t.Errorf("%s by %s: the weight is NaN", scene.DescribeFully(), method)
			}
			config.Train(1, scene).ComputeContributions(scene.GenerateDisplay(compute.Seed(1).Rand()), 0, 1)
		}
	}
}

// BenchmarkSweepByItemCount reports the time per item and per pair of items. Contrast needs every pair, so
// the time per pair must not rise with the item count.
func BenchmarkSweepByItemCount(b *testing.B) {
	const trialCount = 20
	for _, side := range []int{5, 8, 17, 32} {
		scene := TVAOrientation.WithLayout(display.NewGrid(side, side))
		e := Experiment{Scene: scene, Observer: objectConfig, Ratios: Ratios, TrialCount: trialCount, Seed: 1}
		observer := e.TrainObserver()
		b.Run(scene.Layout.String(), func(b *testing.B) {
			for b.Loop() {
				_, err := e.Test(b.Context(), nil, observer)
				if err != nil {
					b.Fatal(err)
				}
			}
			itemCount := float64(scene.Layout.CellCount())
			timePerItem := float64(b.Elapsed().Nanoseconds()) / float64(b.N*trialCount) / itemCount
			b.ReportMetric(timePerItem, "ns/item")
			b.ReportMetric(timePerItem/itemCount, "ns/pair")
		})
	}
}
