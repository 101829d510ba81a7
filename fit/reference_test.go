package fit_test

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"overlook/fit"
	"overlook/fit/trials"
	"overlook/model/dataset"
	"overlook/model/psychometric"
)

// resolveFixturePath finds a simulated file in testdata, and a real one in the directory that
// OVERLOOK_REAL_DATA names.
func resolveFixturePath(t testing.TB, name string) string {
	if filepath.Dir(name) == "." {
		return filepath.Join("testdata", name)
	}
	directory := os.Getenv("OVERLOOK_REAL_DATA")
	if directory == "" {
		t.Skip("OVERLOOK_REAL_DATA is not set")
	}
	return filepath.Join(directory, name)
}

func readFixture(t testing.TB, name string) dataset.Dataset {
	t.Helper()
	data, _, err := trials.Read(t.Context(), []string{resolveFixturePath(t, name)}, nil, trials.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func mustFit(t testing.TB, data dataset.Dataset, options fit.Options) fit.Result {
	t.Helper()
	result, err := fit.Fit(t.Context(), data, options, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

var (
	defaultSpec = psychometric.DefaultSpec()
	noLapseSpec = psychometric.NewSpec("tva")
	paperSpec   = psychometric.Spec{Function: "tva", Preset: psychometric.PaperPreset}
)

func newSharedSpec(names ...string) psychometric.Spec {
	spec := defaultSpec
	spec.Shared = names
	return spec
}

// referenceRow is a posterior summary from a long run of Stan or JAGS. Some references lack medians.
type referenceRow struct {
	Name, Condition, Baseline string
	Mean, SD                  float64
	Median                    *float64
	HDI                       [2]float64
}

func TestFitsAgreeWithReferencePosteriors(t *testing.T) {
	const (
		lapse   = psychometric.Lapse
		latency = psychometric.Latency
		window  = psychometric.Window
	)
	for _, c := range []struct {
		data, reference string
		spec            psychometric.Spec
	}{
		{"exp3.csv", "exp3-joint.json", defaultSpec},
		{"exp3.csv", "exp3-joint-shared.json", newSharedSpec("C")},
		{"exp3.csv", "exp3-joint-logistic.json", psychometric.NewSpec("logistic", lapse)},
		{"ternary.csv", "ternary-joint.json", defaultSpec},
		{"plateau.csv", "plateau-joint-window.json", psychometric.NewSpec("tva", lapse, window)},
		{"exp1.csv", "exp1-paper.json", paperSpec},
		{"exp3.csv", "exp3-paper.json", paperSpec},
		{"schettino-cue/counts.csv", "schettino-cue/joint.json", defaultSpec},
		{"azanon-tactile/counts.csv", "azanon-tactile/joint.json", defaultSpec},
		{"notter-simultaneity/counts.csv", "notter-simultaneity/joint.json", defaultSpec},
		{"linares-av/counts.csv", "linares-av/joint.json", defaultSpec},
		{"linares-av/counts.csv", "linares-av/joint-latency.json", psychometric.NewSpec("tva", lapse, latency)},
		{"linares-av/counts.csv", "linares-av/reference.json", noLapseSpec},
	} {
		t.Run(c.reference, func(t *testing.T) {
			var reference struct{ Estimates, Contrasts, Correlations []referenceRow }
			text, err := os.ReadFile(resolveFixturePath(t, c.reference))
			if err == nil {
				err = json.Unmarshal(text, &reference)
			}
			if err != nil || len(reference.Estimates) == 0 {
				t.Fatal(c.reference, err)
			}
			options := fit.Options{Spec: c.spec, Seed: 1, DrawCount: 10_000, OmitIndividuals: true}
			options.Baseline = reference.Estimates[0].Condition
			result := mustFit(t, readFixture(t, c.data), options)
			var contrasts, correlations []fit.Estimate
			for _, contrast := range result.Contrasts {
				contrasts = append(contrasts, contrast.Estimate)
			}
			for _, correlation := range result.Correlations {
				if correlation.Baseline == options.Baseline {
					correlations = append(correlations, correlation.Estimate)
				}
			}
			compareRows(t, result.Estimates, reference.Estimates)
			compareRows(t, contrasts, reference.Contrasts)
			compareRows(t, correlations, reference.Correlations)
		})
	}
}

func compareRows(t *testing.T, estimates []fit.Estimate, reference []referenceRow) {
	const (
		maxShift      = 0.12 // in reference SDs
		maxWidthError = 0.15 // relative
	)
	for _, expected := range reference {
		index := slices.IndexFunc(estimates, func(e fit.Estimate) bool {
			return e.Name == expected.Name && string(e.Condition) == expected.Condition
		})
		if index < 0 {
			t.Fatalf("%s[%s] is missing", expected.Name, expected.Condition)
		}
		actual := estimates[index]
		shift := (actual.Mean - expected.Mean) / expected.SD
		if expected.Median != nil {
			shift = (actual.Median - *expected.Median) / expected.SD
		}
		if !(math.Abs(shift) <= maxShift) {
			t.Errorf("%s[%s] is %.2f reference SDs off", expected.Name, expected.Condition, shift)
		}
		widthRatio := (actual.HDI[1] - actual.HDI[0]) / (expected.HDI[1] - expected.HDI[0])
		if !(math.Abs(widthRatio-1) <= maxWidthError) {
			t.Errorf("the HDI of %s[%s] is %.2f times as wide", expected.Name, expected.Condition, widthRatio)
		}
	}
}
