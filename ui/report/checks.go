package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"overlook/fit"
	"overlook/model/plaintext"
	"overlook/model/psychometric"
)

// Check is a failed check with its message.
type Check struct {
	Kind        fit.CheckKind `json:"check"`
	Participant string        `json:"participant,omitempty"`
	Condition   string        `json:"condition,omitempty"`
	Message     string        `json:"message"`
}

func listChecks(result fit.Result) []Check {
	checks := []Check{}
	for _, finding := range result.Findings {
		checks = append(checks, Check{
			Kind:        finding.Check,
			Participant: finding.Participant,
			Condition:   finding.Condition,
			Message:     describeWithAdvice([]fit.Finding{finding}, result),
		})
	}
	return checks
}

func describeWithAdvice(findings []fit.Finding, result fit.Result) string {
	return describeFindings(findings, result) + " " + formatAdvice(findings, result.Model)
}

// groupFindings splits findings into runs of one kind.
func groupFindings(findings []fit.Finding) [][]fit.Finding {
	var groups [][]fit.Finding
	for i, finding := range findings {
		if i == 0 || finding.Check != findings[i-1].Check {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], finding)
	}
	return groups
}

// maxNamedFindingCount is the number of findings of one kind that a sentence names.
const maxNamedFindingCount = 6

// describeFirstItems describes up to maxCount items, and appends the number of the others followed by suffix.
func describeFirstItems[T any](items []T, maxCount int, suffix string, describe func(T) string) []string {
	var descriptions []string
	for _, item := range items[:min(len(items), maxCount)] {
		descriptions = append(descriptions, describe(item))
	}
	if len(items) > maxCount {
		descriptions = append(descriptions, fmt.Sprintf("%d %s", len(items)-maxCount, suffix))
	}
	return descriptions
}

// describeFindings states findings of one kind in a sentence that suits a paper.
func describeFindings(findings []fit.Finding, result fit.Result) string {
	subjects := describeFirstItems(findings, maxNamedFindingCount, "more", func(finding fit.Finding) string {
		return describeSubject(finding, result)
	})
	list := plaintext.JoinWithAnd(subjects)
	switch findings[0].Check {
	case fit.DevianceCheck:
		return "The model failed a posterior predictive check of the deviance for " + list + "."
	case fit.OutlierCheck:
		return "The population estimates are sensitive to " + list + ", who lay far from all the others."
	case fit.OneResponseCheck:
		return "Nearly every trial had the same response for " + list + "."
	case fit.OneSidedCheck:
		return "The SOAs lay on one side of zero only in " + list +
			", so the model extrapolates the other half of the curve."
	default:
		return "The pooled data left the 95% posterior predictive band in " + list + "."
	}
}

func describeSubject(f fit.Finding, result fit.Result) string {
	participant := "participant " + f.Participant
	location := ""
	if f.Condition != "" && len(result.Data.Conditions) > 1 {
		location = " in " + f.Condition
	}
	switch f.Check {
	case fit.DevianceCheck:
		return fmt.Sprintf("%s%s (deviance %.0f, where about %d is expected)",
			participant, location, f.Deviance, f.DegreesOfFreedom)
	case fit.OutlierCheck:
		direction := "above"
		if f.Distance < 0 {
			direction = "below"
		}
		if f.Baseline != "" {
			location += " minus " + f.Baseline
		}
		return fmt.Sprintf("%s (%s%s, %.1f SDs %s the rest)",
			participant, f.Parameter, location, math.Abs(f.Distance), direction)
	case fit.OneResponseCheck:
		return fmt.Sprintf("%s%s (%d of %d trials)", participant, location, f.ResponseCount, f.TrialCount)
	case fit.OneSidedCheck:
		return "condition " + f.Condition
	default:
		var soas []string
		for _, soa := range f.OutsideSOAs {
			soas = append(soas, fmt.Sprintf("%.4g", soa))
		}
		return fmt.Sprintf("condition %s (“%s” at %d of %d SOAs: %s ms)",
			f.Condition, f.Response, len(soas), f.PointCount, strings.Join(soas, ", "))
	}
}

// formatAdvice returns the suggested action for findings of one kind.
func formatAdvice(findings []fit.Finding, model psychometric.Model) string {
	switch findings[0].Check {
	case fit.OutlierCheck, fit.OneResponseCheck:
		var flags []string
		for _, finding := range findings[:min(len(findings), maxNamedFindingCount)] {
			flag := quoteArgs([]string{"--where", "participant!=" + finding.Participant})
			if !slices.Contains(flags, flag) {
				flags = append(flags, flag)
			}
		}
		return "Check those data, and compare with a fit without them: " + strings.Join(flags, " ")
	case fit.OneSidedCheck:
		return "There, w and C are less well separated, and rest more on the model's form."
	}
	suggestsLapses := func(f fit.Finding) bool { return f.SuggestsLapses || f.Check == fit.DevianceCheck }
	if slices.ContainsFunc(findings, suggestsLapses) && !model.Modifiers[psychometric.Lapse] {
		return "Errors at long SOAs may be the cause: try --lapse."
	}
	return "Look at the curves, and try other models with overlook compare."
}

// DescribeCheck states the findings of one check in a sentence, without advice. It is empty if the check passed.
func DescribeCheck(result fit.Result, check fit.CheckKind) string {
	findings := slices.DeleteFunc(slices.Clone(result.Findings), func(f fit.Finding) bool { return f.Check != check })
	if len(findings) == 0 {
		return ""
	}
	return describeFindings(findings, result)
}
