package report

import (
	"fmt"
	"slices"

	"overlook/fit"
	"overlook/model/plaintext"
)

// Analysis is a fit, with its source and with its checks and warnings as text.
type Analysis struct {
	fit.Result
	Source
	Checks   []Check  `json:"checks"`
	Warnings []string `json:"warnings"`
	// HasMisfit reports data that the model predicts poorly, pooled or for one participant.
	HasMisfit bool `json:"misfit"`
}

// NewAnalysis formats the checks and warnings of a result.
func NewAnalysis(result fit.Result, source Source) Analysis {
	isMisfit := func(f fit.Finding) bool { return f.Check == fit.PredictiveCheck || f.Check == fit.DevianceCheck }
	return Analysis{
		Result:    result,
		Source:    source,
		Checks:    listChecks(result),
		Warnings:  append(listWarnings(result), source.Audit.ListWarnings()...),
		HasMisfit: slices.ContainsFunc(result.Findings, isMisfit),
	}
}

// FormatRunSummary returns the model, the size of the run and its convergence status.
func (a Analysis) FormatRunSummary() string {
	status := "converged"
	if !a.IsConverged {
		status = "NOT CONVERGED"
	}
	return fmt.Sprintf("%s, %s task; %s × %s; seed %d; %s; %s", a.Model.Title(), a.Task,
		plaintext.FormatCount(a.Sampler.ChainCount, "chain"), plaintext.FormatCount(a.Sampler.DrawCount, "draw"),
		a.Sampler.Seed, plaintext.FormatCount(a.DivergenceCount, "divergence"), status)
}
