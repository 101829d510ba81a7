package study

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"overlook/model/dataset"
	"overlook/model/psychometric"
)

// expectedErrors maps the text of a population to a part of its error, which is empty for valid text.
var expectedErrors = map[string]string{
	"a:w_mean=0.5,w_sd=0,C_mean=60,C_sd=18":                                                        "",
	"b:pss_mean=-3,pss_sd=4,width_mean=200,width_sd=50,lapse_mean=0.02,lapse_sd=0.01":              "",
	"a:w_mean=0.5,w_sd=0,C_mean=60,C_sd=1,latency_mean=-9,latency_sd=4,window_mean=50,window_sd=9": "",

	"w_mean=0.5":             "a name",
	"a:w_mean=0.5,w_sd=0.02": "C_mean",
	"a:w_mean=1.5,w_sd=0.02,C_mean=60,C_sd=1":   "cannot have",
	"a:w_mean=0.5,w_sd=0.6,C_mean=60,C_sd=1":    "cannot have",
	"a:w_mean=0.5,w_sd=0.1,C_mean=60,C_sd=-1":   "cannot have",
	"a:w_mean=0.5,w_sd=0,C_mean=60,C_sd=1,t0=3": "unknown",
	"a:w_mean=nan":            "a number",
	"a:w_mean=0.5,w_mean=0.6": "once",

	"a:pss_mean=0,pss_sd=0,width_mean=60,width_sd=1,latency_mean=9,latency_sd=4": "cannot have a latency",
}

func TestParsePopulation(t *testing.T) {
	for text, expected := range expectedErrors {
		population, err := ParsePopulation(text)
		if expected == "" && (err != nil || population.String() != text) {
			t.Errorf("%q: got %v and error %v", text, population, err)
		}
		if expected != "" && (err == nil || !strings.Contains(err.Error(), expected)) {
			t.Errorf("%q: error = %v, expected %q", text, err, expected)
		}
	}
}

func FuzzParsePopulation(f *testing.F) {
	for text := range expectedErrors {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := ParsePopulation(text)
		if err != nil {
			return
		}
		design := NewPaperDesign(1, p)
		design.Repetitions = []int{300}
		for _, cell := range design.Simulate(1).Conditions[0].Series[0].Cells {
			if cell.ProbeFirstCount < 0 || cell.ProbeFirstCount > cell.TrialCount {
				t.Errorf("%q gives %+v", text, cell)
			}
		}
	})
}

// With very many trials at SOA 0, the fraction of "probe first" is a participant's w.
func TestParticipantsFollowTheirPopulation(t *testing.T) {
	design := NewPaperDesign(4000,
		NewTVAPopulation("a", Moments{0.7, 0.1}, Moments{60, 10}),
		NewTVAPopulation("b", Moments{0.5, 0.05}, Moments{60, 10}))
	design.SOAs = []float64{0}
	design.Repetitions = []int{1e6}
	design.Correlation = 0.6
	var weights [2][]float64
	for k, condition := range design.Simulate(1).Conditions {
		for _, series := range condition.Series {
			weights[k] = append(weights[k], float64(series.Cells[0].ProbeFirstCount)/1e6)
		}
	}
	mean, sd := stat.MeanStdDev(weights[0], nil)
	r := stat.Correlation(weights[0], weights[1], nil)
	if math.Abs(mean-0.7) > 0.005 || math.Abs(sd-0.1) > 0.005 || math.Abs(r-0.6) > 0.04 {
		t.Errorf("mean %.3f, SD %.3f, correlation %.2f", mean, sd, r)
	}
	if vp := design.Populations[0].ComputeTrueMean("vp"); math.Abs(vp-42) > 1e-5 {
		t.Errorf("the true vp is %g", vp)
	}
}

func TestTernaryResponsesFollowTheModel(t *testing.T) {
	const trialCount = 1_000_000
	population, err := ParsePopulation("a:w_mean=0.6,w_sd=0,C_mean=50,C_sd=0," +
		"latency_mean=10,latency_sd=0,window_mean=30,window_sd=0")
	if err != nil {
		t.Fatal(err)
	}
	design := NewPaperDesign(1, population)
	design.Task = dataset.Ternary
	design.Repetitions = []int{trialCount}
	expected := psychometric.NewModel(psychometric.TVA(), dataset.Ternary, psychometric.Modifiers{}).
		Predict([]float64{0.6, 50, 10, 30}, design.SOAs)
	for j, cell := range design.Simulate(1).Conditions[0].Series[0].Cells {
		for response, probability := range expected[j] {
			actual := float64(cell.Count(dataset.Response(response))) / trialCount
			if math.Abs(actual-probability) > 0.003 {
				t.Errorf("SOA %g, response %d: got %.3f, expected %.3f", cell.SOA, response, actual, probability)
			}
		}
	}
}
