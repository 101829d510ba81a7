package report

import (
	"fmt"
	"slices"
	"strings"

	"overlook/fit"
	"overlook/model/plaintext"
	"overlook/model/psychometric"
	"overlook/ui/figure"
)

// FormatResults returns paragraphs for a paper: one per quantity, and one on the checks.
func (a Analysis) FormatResults() []string {
	var paragraphs []string
	for _, quantity := range figure.ListPlottedQuantities(a.Model) {
		sentences := []string{a.describeMeans(quantity)}
		effects := a.SelectEffects(quantity.Name, fit.NaturalScale)
		// Main effects and interactions supersede the contrasts against one baseline.
		if !slices.ContainsFunc(effects, func(e fit.Effect) bool { return e.Comparisons != nil }) {
			for _, c := range a.SelectContrasts(quantity.Name) {
				sentences = append(sentences, fmt.Sprintf("The %s difference, %s minus %s, was %s.",
					formatPairing(c), c.Condition, c.Baseline, describeDifference(c.Estimate, c.Evidence)))
			}
		}
		ratios := a.SelectEffects(quantity.Name, fit.RatioScale)
		for i, effect := range effects {
			sentence := describeEffect(effect.EffectLabel) + " was " +
				describeDifference(effect.Estimate, effect.Evidence)
			if len(ratios) > 0 {
				r := RoundSummary(ratios[i].Summary)
				sentence += "; as a ratio it was " + r.Median + " " + r.FormatHDI()
			}
			sentences = append(sentences, sentence+".")
		}
		paragraphs = append(paragraphs, strings.Join(sentences, " "))
	}
	return append(paragraphs, a.describeChecks())
}

func formatEstimate(estimate fit.Estimate) string {
	r := RoundSummary(estimate.Summary)
	return strings.TrimSpace(r.Median+" "+estimate.Quantity.Unit) + " " + r.FormatHDI()
}

func (a Analysis) describeMeans(quantity psychometric.Quantity) string {
	estimates := a.SelectMeans(quantity.Name)
	var means []string
	for _, estimate := range estimates {
		mean := formatEstimate(estimate)
		if len(estimates) > 1 {
			mean += " in " + string(estimate.Condition)
		}
		means = append(means, mean)
	}
	subject := "population mean"
	if estimates[0].IsSampleMean {
		subject = "participants' mean"
	} else if a.Data.ParticipantCount == 1 {
		subject = "participant's value"
	}
	return fmt.Sprintf("The %s of the %s (%s) was %s.",
		subject, quantity.Description, quantity.Name, plaintext.JoinWithAnd(means))
}

func describeDifference(estimate fit.Estimate, evidence fit.Evidence) string {
	relation := "includes"
	if estimate.HDI[0] > 0 || estimate.HDI[1] < 0 {
		relation = "excludes"
	}
	details := "probability of a positive value: " + FormatProbability(evidence.PositiveProbability)
	if rope := evidence.ROPE; rope != nil {
		details += fmt.Sprintf("; %s of the posterior within ±%g", FormatPercent(rope.Fraction, 1), rope.HalfWidth)
	}
	return fmt.Sprintf("%s, an interval that %s zero (%s)", formatEstimate(estimate), relation, details)
}

func describeEffect(label fit.EffectLabel) string {
	switch comparisons := label.Comparisons; len(comparisons) {
	case 0:
		return "The contrast " + label.Effect
	case 1:
		return fmt.Sprintf("The main effect of %s, %s minus %s,", label.Effect, label.Level, label.Reference)
	default:
		return fmt.Sprintf("The interaction of %s and %s, %s,",
			comparisons[0].Factor, comparisons[1].Factor, formatLevels(label))
	}
}

func (a Analysis) describeChecks() string {
	var sentences []string
	for _, group := range groupFindings(a.Findings) {
		sentences = append(sentences, describeFindings(group, a.Result))
	}
	if sentences == nil {
		sentences = append(sentences,
			"Posterior predictive checks found no misfit, either pooled or for any participant.")
	}
	for _, column := range a.Audit.PooledColumns {
		if column.CurvesDiffer {
			sentences = append(sentences,
				"The data were pooled over "+describeColumns(column)+
					", although the curves clearly differed between these values.")
		}
	}
	if rate := a.ComputeDivergenceRate(); rate > fit.MaxDivergenceRate {
		sentences = append(sentences,
			FormatPercent(rate, 1)+" of the sampler's transitions diverged, so the estimates may be biased.")
	}
	if len(a.OmittedEffects) > 0 {
		sentences = append(sentences, describeOmittedEffects(a.OmittedEffects))
	}
	return strings.Join(sentences, " ")
}
