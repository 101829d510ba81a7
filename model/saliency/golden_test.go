package saliency

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"overlook/model/display"
	"overlook/model/feature"
)

type goldenDistributions struct{ Alpha, Beta []float64 }

type goldenCase struct {
	Name               string
	Grid, Repeat       int
	Training           [][][4]float64
	Display            [][4]float64
	Z                  [][8]float64
	Contrast, Features [][display.BaseChannelCount]float64
	Model              struct{ Target, Distractor goldenDistributions }
	Crossover          *float64
	Ratios             []struct {
		Ratio    float64
		Saliency []float64
	}
}

func buildDisplay(gridSize int, items [][4]float64) display.Display {
	d := display.Display{Layout: display.NewGrid(gridSize, gridSize)}
	for _, item := range items {
		bar := display.NewBar(display.Hue(item[2]), item[3])
		d.Items = append(d.Items, display.Item{Row: int(item[0]), Column: int(item[1]), Appearance: bar})
	}
	d.Items[0].Role = display.Target
	return d
}

func assertClose(t *testing.T, label string, actual, expected []float64) {
	t.Helper()
	if len(actual) != len(expected) || !(floats.Distance(actual, expected, math.Inf(1)) <= 1e-9) {
		t.Errorf("%s: actual %v, expected %v", label, actual, expected)
	}
}

func TestGoldenValues(t *testing.T) {
	var golden struct {
		Probes []struct {
			Hue, Angle float64
			Channels   []float64
		}
		Cases []goldenCase
	}
	text, err := os.ReadFile("testdata/golden.json")
	if err == nil {
		err = json.Unmarshal(text, &golden)
	}
	if err != nil || len(golden.Cases) == 0 {
		t.Fatal(err)
	}
	for _, probe := range golden.Probes {
		tuning := feature.ComputeTuning(display.NewBar(display.Hue(probe.Hue), probe.Angle))
		assertClose(t, "channels", tuning[:display.BaseChannelCount], probe.Channels)
	}
	for _, c := range golden.Cases {
		t.Run(c.Name, c.checkValues)
	}
}

func (c goldenCase) checkValues(t *testing.T) {
	model := TrainObjectModel(func(yield func(display.Display, float64) bool) {
		for _, items := range slices.Repeat(c.Training, c.Repeat) {
			yield(buildDisplay(c.Grid, items), 1)
		}
	})
	d := buildDisplay(c.Grid, c.Display)
	for k, target := range model.Target[:display.BaseChannelCount] {
		distractor := model.Distractor[k]
		assertClose(t, "target parameters", []float64{target.Alpha, target.Beta},
			[]float64{c.Model.Target.Alpha[k], c.Model.Target.Beta[k]})
		assertClose(t, "distractor parameters", []float64{distractor.Alpha, distractor.Beta},
			[]float64{c.Model.Distractor.Alpha[k], c.Model.Distractor.Beta[k]})
	}
	for i, contrast := range feature.ComputeItemFeatures(d, feature.ListActiveChannels(d)) {
		assertClose(t, "contrast", contrast[:display.BaseChannelCount], c.Contrast[i][:])
		copy(d.Items[i].Noise[:], c.Z[i][:])
	}
	for i, features := range feature.ComputeItemFeatures(d, feature.ListActiveChannels(d)) {
		assertClose(t, "features", features[:display.BaseChannelCount], c.Features[i][:])
	}
	terms := model.ComputeTerms(d)
	for _, r := range c.Ratios {
		var actual []float64
		for _, item := range terms {
			actual = append(actual, Weights{r.Ratio, 1}.Weigh(item).Sum())
		}
		assertClose(t, "saliency", actual, r.Saliency)
	}
	if c.Crossover != nil {
		assertClose(t, "crossover", []float64{ComputeCrossover(terms[0], terms[len(terms)-1])}, []float64{*c.Crossover})
	}
}

func TestExpectedErrorCoefficients(t *testing.T) {
	q := BetaDistribution{3, 5}.computeExpectedError()
	assertClose(t, "coefficients", []float64{q.square, q.linear}, []float64{5.25, -3.5})
}

func TestCrossoverBoundaryCases(t *testing.T) {
	if actual := ComputeCrossover(Terms{2, 3}, Terms{1, 1}); actual != 0 {
		t.Errorf("crossover of a dominant target is %g, expected 0", actual)
	}
	if actual := ComputeCrossover(Terms{1, 1}, Terms{1, 3}); !math.IsInf(actual, 1) {
		t.Errorf("crossover of a dominant singleton is %g, expected +Inf", actual)
	}
}
