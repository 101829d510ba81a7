package fit_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"overlook/fit"
	"overlook/model/compute"
	"overlook/model/psychometric"
	"overlook/sim/study"
)

// newCoverageDesign returns 20 participants in two conditions. A participant has one lapse score for both.
func newCoverageDesign(lapseRates [2]float64, weightEffect, correlation float64) study.Design {
	var populations []study.Population
	for k, name := range []string{"first", "second"} {
		distributions := []psychometric.Population{
			{Link: psychometric.Logit, Mu: 0.2 + float64(k)*weightEffect, Sigma: 0.3},
			{Link: psychometric.Log, Mu: math.Log(50), Sigma: 0.35},
		}
		keys := []string{"w", "C", "lapse"}
		if rate := lapseRates[k]; rate > 0 {
			mu := psychometric.Logit.ToLinked(rate) - 0.32
			distributions = append(distributions, psychometric.Population{Link: psychometric.Logit, Mu: mu, Sigma: 0.8})
		}
		var fields []string
		for d, distribution := range distributions {
			mean, sd := distribution.ComputeMoments()
			fields = append(fields, fmt.Sprintf("%s_mean=%g,%[1]s_sd=%[3]g", keys[d], mean, sd))
		}
		populations = append(populations, mustParsePopulation(name+":"+strings.Join(fields, ",")))
	}
	design := study.NewPaperDesign(20, populations...)
	design.Correlation = correlation
	design.ParameterCorrelations = []study.ParameterCorrelation{{Parameter: "lapse", Value: 1}}
	return design
}

func mustParsePopulation(text string) study.Population {
	population, err := study.ParsePopulation(text)
	if err != nil {
		panic(err)
	}
	return population
}

// coverageMeasure scores one study from 0 to 1.
type coverageMeasure struct {
	name     string
	expected float64 // in 200 studies of an independent implementation
	score    func(study.Design, fit.Result) float64
}

func scoreInterval(estimate fit.Estimate, trueValue float64) float64 {
	if estimate.HDI[0] <= trueValue && trueValue <= estimate.HDI[1] {
		return 1
	}
	return 0
}

func newMeanCoverage(quantity string, expected float64) coverageMeasure {
	score := func(design study.Design, result fit.Result) float64 {
		var scores []float64
		for k, estimate := range result.SelectMeans(quantity) {
			scores = append(scores, scoreInterval(estimate, design.Populations[k].ComputeTrueMean(quantity)))
		}
		return stat.Mean(scores, nil)
	}
	return coverageMeasure{"coverage of the mean of " + quantity, expected, score}
}

// The model without lapses and correlations scores .62, .14, .82, .35, .96 and .35 on these measures.
func TestCoverageAndPowerUnderLapses(t *testing.T) {
	const (
		referenceStudyCount = 200
		maxErrorCount       = 3
		minDerivedCoverage  = 0.9
	)
	studyCount := readStudyCount(t, 20)
	scoreZeroContrast := func(_ study.Design, r fit.Result) float64 {
		return scoreInterval(r.SelectContrasts("C")[0].Estimate, 0)
	}
	zeroContrast := coverageMeasure{"coverage of a zero contrast in C", 0.90, scoreZeroContrast}
	power := coverageMeasure{"power for w", 0.60, func(_ study.Design, r fit.Result) float64 {
		return 1 - scoreInterval(r.SelectContrasts("w")[0].Estimate, 0)
	}}
	for caseIndex, c := range []struct {
		name     string
		design   study.Design
		measures []coverageMeasure
	}{
		{
			"5% lapses", newCoverageDesign([2]float64{0.05, 0.05}, 0.12, 0.9),
			[]coverageMeasure{newMeanCoverage("C", 0.95)},
		},
		{
			"10% lapses", newCoverageDesign([2]float64{0.1, 0.1}, 0.12, -0.8),
			[]coverageMeasure{newMeanCoverage("C", 0.94), newMeanCoverage("w", 0.94)},
		},
		{"unequal lapses", newCoverageDesign([2]float64{0.02, 0.1}, 0, 0.8), []coverageMeasure{zeroContrast}},
		{"no lapses", newCoverageDesign([2]float64{}, 0.12, 0.9), []coverageMeasure{newMeanCoverage("C", 0.98), power}},
	} {
		t.Run(c.name, func(t *testing.T) {
			derived := []coverageMeasure{
				newMeanCoverage("vp", minDerivedCoverage), newMeanCoverage("pss", minDerivedCoverage),
			}
			measures := slices.Concat(c.measures, derived)
			scores := slices.Collect(slices.Chunk(make([]float64, len(measures)*studyCount), studyCount))
			options := fit.Options{Spec: defaultSpec, Seed: compute.Seed(1 + caseIndex)}
			err := study.RunReplications(t.Context(), c.design, studyCount, options, nil,
				func(studyIndex int, result fit.Result) {
					for m, measure := range measures {
						scores[m][studyIndex] = measure.score(c.design, result)
					}
				})
			if err != nil {
				t.Fatal(err)
			}
			for m, measure := range measures {
				actual := stat.Mean(scores[m], nil)
				p := measure.expected
				standardError := math.Sqrt(p * (1 - p) * (1/float64(studyCount) + 1.0/referenceStudyCount))
				t.Logf("%s: %.3f, against %.2f ± %.3f", measure.name, actual, p, standardError)
				if actual < p-maxErrorCount*standardError {
					t.Errorf("%s is %.2f, expected about %.2f", measure.name, actual, p)
				}
			}
		})
	}
}
