package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"overlook/fit"
	"overlook/fit/posterior"
	"overlook/model/plaintext"
	"overlook/ui/figure"
)

// NewFitTables returns the tables of a fit that have rows, apart from the participants'.
func NewFitTables(result fit.Result) []Table {
	tables := []Table{
		newPopulationTable(result), newContrastTable(result), newEffectTable(result), newCorrelationTable(result),
	}
	return slices.DeleteFunc(tables, func(t Table) bool { return len(t.Rows) == 0 })
}

// formatLabel names an estimate with its unit. An asterisk marks a mean over the participants.
func formatLabel(estimate fit.Estimate) string {
	estimate.Quantity.Name = estimate.Name
	if estimate.IsSampleMean {
		return figure.FormatLabel(estimate.Quantity) + "*"
	}
	return figure.FormatLabel(estimate.Quantity)
}

func newPopulationTable(result fit.Result) Table {
	t := Table{
		Title:            "Population",
		LabelColumnCount: 2,
		Header: []string{
			"", "condition", "median", figure.FormatHDILabel(result), "mean", "SD", "R-hat", "bulk ESS", "tail ESS",
		},
	}
	for _, e := range result.Estimates {
		if e.Kind == fit.Individual {
			continue
		}
		r := RoundSummary(e.Summary)
		row := []string{
			formatLabel(e), figure.FormatCondition(e), r.Median, r.FormatHDI(), r.Mean, r.SD,
			r.RHat, r.ESSBulk, r.ESSTail,
		}
		t.Rows = append(t.Rows, row)
		if e.IsSampleMean {
			t.Footnote = "* mean over the participants, as published, and not over their population"
		}
	}
	return t
}

// newEvidenceTable returns an empty table of differences, with a column for ROPEs if any has one.
func newEvidenceTable(result fit.Result, labels ...string) Table {
	t := Table{LabelColumnCount: len(labels), Header: append(labels, "median", figure.FormatHDILabel(result), "P(> 0)")}
	if slices.ContainsFunc(result.Contrasts, func(c fit.Contrast) bool { return c.ROPE != nil }) {
		t.Header = append(t.Header, "in ROPE")
	}
	return t
}

func (t *Table) addEvidenceRow(summary posterior.Summary, evidence fit.Evidence, labels ...string) {
	r := RoundSummary(summary)
	row := append(labels, r.Median, r.FormatHDI(), FormatProbability(evidence.PositiveProbability), "")
	if rope := evidence.ROPE; rope != nil {
		row[len(row)-1] = fmt.Sprintf("%s in ±%g", FormatPercent(rope.Fraction, 1), rope.HalfWidth)
	}
	t.Rows = append(t.Rows, row[:len(t.Header)])
}

func formatPairing(contrast fit.Contrast) string {
	if contrast.IsPaired {
		return "paired"
	}
	return "unpaired"
}

func newContrastTable(result fit.Result) Table {
	t := newEvidenceTable(result, "", "condition", "design")
	for _, c := range result.Contrasts {
		t.Title = "Contrasts against " + c.Baseline
		t.addEvidenceRow(c.Summary, c.Evidence, formatLabel(c.Estimate), string(c.Condition), formatPairing(c))
	}
	return t
}

func newEffectTable(result fit.Result) Table {
	t := newEvidenceTable(result, "", "effect", "levels")
	t.Title = "Effects"
	for _, e := range result.Effects {
		label := formatLabel(e.Estimate)
		if e.Scale == fit.RatioScale {
			label = e.Name + " ratio"
			t.Footnote = "For a ratio, no effect is 1, and P(> 0) is the probability that it exceeds 1."
		}
		t.addEvidenceRow(e.Summary, e.Evidence, label, e.Effect, formatLevels(e.EffectLabel))
	}
	return t
}

// formatLevels returns "a − b" for a main effect, and "(a − b) × (c − d)" for an interaction.
func formatLevels(label fit.EffectLabel) string {
	var differences []string
	for _, comparison := range label.Comparisons {
		differences = append(differences, comparison.Level+" − "+comparison.Reference)
	}
	if len(differences) < 2 {
		return strings.Join(differences, "")
	}
	return "(" + strings.Join(differences, ") × (") + ")"
}

func newCorrelationTable(result fit.Result) Table {
	t := Table{
		Title:            "Correlations between conditions",
		LabelColumnCount: 3,
		Header:           []string{"", "condition", "with", "median", figure.FormatHDILabel(result)},
	}
	for _, c := range result.Correlations {
		r := RoundSummary(c.Summary)
		t.Rows = append(t.Rows, []string{
			c.Name, cmp.Or(string(c.Condition), "(any other)"), c.Baseline, r.Median, r.FormatHDI(),
		})
	}
	return t
}

// NewIndividualsTable tabulates each participant's parameters.
func NewIndividualsTable(result fit.Result) Table {
	t := Table{Title: "Participants", LabelColumnCount: 2, Header: []string{"participant", "condition"}}
	for d, parameter := range result.Model.Parameters {
		t.Header = append(t.Header, figure.FormatLabel(parameter.Quantity), figure.FormatHDILabel(result))
		for i, e := range result.Select(fit.Individual, parameter.Name) {
			if d == 0 {
				t.Rows = append(t.Rows, []string{e.Participant, string(e.Condition)})
			}
			r := RoundSummary(e.Summary)
			t.Rows[i] = append(t.Rows[i], r.Median, r.FormatHDI())
		}
	}
	return t
}

// NewComparisonTable tabulates ranked models.
func NewComparisonTable(comparison fit.Comparison) Table {
	t := Table{
		Title:            fmt.Sprintf("Models by PSIS-LOO over %d cells, best first", comparison.CellCount),
		LabelColumnCount: 2,
		Header:           []string{"model", "verdict", "elpd", "SE", "behind by", "SE", "high Pareto k"},
	}
	for i, s := range comparison.Models {
		name := s.Model
		status := "worse"
		if len(s.Shared) > 0 {
			name += ", shared " + plaintext.JoinWithAnd(s.Shared)
		}
		if i == 0 {
			status = "best"
		} else if s.IsInconclusive {
			status = "inconclusive"
		}
		if !s.IsConverged {
			status += ", NOT CONVERGED"
		}
		t.Rows = append(t.Rows, []string{
			name, status, formatFixed(s.ELPD, 1), formatFixed(s.SE, 1),
			formatFixed(s.Difference, 1), formatFixed(s.DifferenceSE, 1),
			strconv.Itoa(s.HighParetoKCount),
		})
	}
	return t
}
