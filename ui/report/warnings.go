package report

import (
	"fmt"
	"strings"

	"overlook/fit"
	"overlook/fit/posterior"
	"overlook/model/plaintext"
	"overlook/ui/figure"
)

func listWarnings(result fit.Result) []string {
	warnings := []string{}
	if !result.Sampler.IsDone {
		return warnings
	}
	if !result.IsConverged {
		warnings = append(warnings, describeNonConvergence(result))
	}
	if rate := result.ComputeDivergenceRate(); rate > fit.MaxDivergenceRate {
		warnings = append(warnings, fmt.Sprintf("%s of the transitions diverged, even after %s of the step size, "+
			"so the draws may miss part of the posterior. Try a simpler model or tighter priors.",
			FormatPercent(rate, 1), plaintext.FormatCount(result.Sampler.ReductionCount, "reduction")))
	}
	for _, group := range groupFindings(result.Findings) {
		warnings = append(warnings, describeWithAdvice(group, result))
	}
	if len(result.OmittedEffects) > 0 {
		warnings = append(warnings, describeOmittedEffects(result.OmittedEffects))
	}
	return warnings
}

func describeNonConvergence(result fit.Result) string {
	const maxNamedCount = 3
	failures := describeFirstItems(result.Unconverged, maxNamedCount, "more fall short", func(e fit.Estimate) string {
		return fmt.Sprintf("%s[%s] has R-hat %s and ESS %s",
			e.Name, figure.FormatCondition(e), FormatRHat(e.RHat), FormatESS(min(e.ESSBulk, e.ESSTail)))
	})
	return fmt.Sprintf("The chains did not converge, so do not rely on these numbers: %s. "+
		"R-hat must be at most %g and ESS at least %.0f; try more --draws.",
		strings.Join(failures, "; "), posterior.MaxRHat, result.Sampler.MinESS)
}

func describeOmittedEffects(effects []fit.OmittedEffect) string {
	names := describeFirstItems(effects, maxNamedFindingCount, "more", func(e fit.OmittedEffect) string {
		missing := strings.Join(e.MissingLevels, " × ")
		return fmt.Sprintf("%s, %s (needs %s)", e.Effect, formatLevels(e.EffectLabel), missing)
	})
	return "These effects are omitted, because the data lack a condition: " + strings.Join(names, "; ") + "."
}
