package fit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"overlook/fit"
	"overlook/model/compute"
	"overlook/model/dataset"
	"overlook/model/psychometric"
	"overlook/sim/study"
)

// listFindings fits the data, and returns "participant/condition" for each finding of one check.
func listFindings(t *testing.T, data dataset.Dataset, spec psychometric.Spec, check fit.CheckKind) []string {
	var subjects []string
	result := mustFit(t, data, fit.Options{Spec: spec, Seed: 1, OmitIndividuals: true})
	for _, finding := range result.Findings {
		t.Logf("%+v", finding)
		if finding.Check == check {
			subjects = append(subjects, finding.Participant+"/"+finding.Condition)
		}
	}
	return subjects
}

func TestChecksDetectKnownViolations(t *testing.T) {
	for _, c := range []struct {
		fixture  string
		spec     psychometric.Spec
		check    fit.CheckKind
		expected []string // prefixes
	}{
		{"linares-av/counts.csv", noLapseSpec, fit.DevianceCheck, []string{"pc/av", "pd/av"}},
		{"outlier.csv", defaultSpec, fit.OutlierCheck, []string{"px/"}},
		{"guesser.csv", defaultSpec, fit.OutlierCheck, []string{"g/"}},
		{"schettino-cue/counts.csv", defaultSpec, fit.OneSidedCheck, []string{"/probe_cued", "/reference_cued"}},
	} {
		t.Run(c.fixture, func(t *testing.T) {
			actual := listFindings(t, readFixture(t, c.fixture), c.spec, c.check)
			if !slices.EqualFunc(actual, c.expected, strings.HasPrefix) {
				t.Errorf("got %q, expected %q", actual, c.expected)
			}
		})
	}
}

func TestDevianceCheckNamesTheMisfittedSeries(t *testing.T) {
	data := newTwoConditionDesign(6).Simulate(1)
	cell := &data.Conditions[1].Series[2].Cells[3]
	cell.ProbeFirstCount = 0
	actual := listFindings(t, data, defaultSpec, fit.DevianceCheck)
	if !slices.Equal(actual, []string{"sim03/neutral"}) {
		t.Errorf("got %q, expected sim03 in neutral", actual)
	}
}

func TestOneResponseCheckDetectsConstantResponses(t *testing.T) {
	design := newTwoConditionDesign(5)
	design.SOAs = []float64{-90, -60, -30, 0, 30, 60, 90}
	design.Repetitions = []int{9}
	data := design.Simulate(1)
	cells := data.Conditions[0].Series[3].Cells
	for j := range cells {
		cells[j].ProbeFirstCount = 9
	}
	cells[4].ProbeFirstCount = 7 // 61 of 63 in all
	actual := listFindings(t, data, defaultSpec, fit.OneResponseCheck)
	if !slices.Equal(actual, []string{"sim04/cued"}) {
		t.Errorf("got %q, expected sim04 in cued", actual)
	}
}

func TestPredictiveCheckSuggestsLapses(t *testing.T) {
	design := study.NewPaperDesign(12,
		mustParsePopulation("a:w_mean=0.5,w_sd=0.03,C_mean=70,C_sd=15,lapse_mean=0.1,lapse_sd=0.02"))
	design.SOAs = []float64{-300, -150, -50, -20, 0, 20, 50, 150, 300}
	design.Repetitions = []int{40}
	data := design.Simulate(1)
	suggestsLapses := func(f fit.Finding) bool { return f.Check == fit.PredictiveCheck && f.SuggestsLapses }
	findings := mustFit(t, data, fit.Options{Spec: noLapseSpec}).Findings
	if !slices.ContainsFunc(findings, suggestsLapses) {
		t.Errorf("without lapses: %+v", findings)
	}
	findings = mustFit(t, data, fit.Options{Spec: defaultSpec}).Findings
	if len(findings) != 0 {
		t.Errorf("with lapses: %+v", findings)
	}
}

func TestChecksRarelyFlagWellSpecifiedStudies(t *testing.T) {
	const maxRate = 0.1
	studyCount := readStudyCount(t, 40)
	findings := make([][]fit.Finding, studyCount)
	err := compute.ParallelFor(t.Context(), studyCount, nil, func(i int) error {
		lapseRate := []float64{0, 0.03}[i%2]
		design := newCoverageDesign([2]float64{lapseRate, lapseRate}, 0.12, 0.7)
		design.ParticipantCount = []int{6, 12, 20}[i%3]
		options := fit.Options{
			Spec: defaultSpec, Seed: compute.Seed(1).DeriveSeed(i), DrawCount: 500, OmitIndividuals: true,
		}
		result, err := fit.Fit(t.Context(), design.Simulate(options.Seed), options, nil)
		findings[i] = result.Findings
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	var flagged []string
	for i, studyFindings := range findings {
		if len(studyFindings) > 0 {
			flagged = append(flagged, fmt.Sprintf("study %d: %s", i, studyFindings[0].Check))
		}
	}
	t.Logf("%d of %d studies were flagged: %q", len(flagged), studyCount, flagged)
	if float64(len(flagged)) > maxRate*float64(studyCount) {
		t.Errorf("expected at most %g of the studies to be flagged", maxRate)
	}
}
