package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"overlook/fit"
	"overlook/model/dataset"
	"overlook/model/plaintext"
	"overlook/model/psychometric"
)

// FormatMethods returns a paragraph for the methods section of a paper.
func (a Analysis) FormatMethods() string {
	sentences := []string{
		a.describeModel(), a.describeExclusions(), a.describeHierarchy(), a.describeAssumptions(), a.describeSampling(),
	}
	return strings.Join(slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" }), " ")
}

// describeExclusions is empty if no row was skipped.
func (a Analysis) describeExclusions() string {
	var parts []string
	for _, rows := range a.Audit.Skipped {
		if rows.RowCount > 0 {
			parts = append(parts,
				fmt.Sprintf("%s (%s)", plaintext.FormatCount(rows.RowCount, "row"), describeSkipReason(rows)))
		}
	}
	if parts == nil {
		return ""
	}
	return "From the data files we had excluded " + plaintext.JoinWithAnd(parts) + "."
}

func (a Analysis) describeModel() string {
	judgments := [...]string{
		dataset.Order:        "temporal-order judgments",
		dataset.Simultaneity: "simultaneity judgments",
		dataset.Ternary:      "ternary judgments of order and simultaneity",
	}[a.Task]
	if a.Simulated {
		judgments = "simulated " + judgments
	}
	title := a.Model.Title()
	distribution := "binomial"
	if citation := a.Model.Function.Citation; citation != "" {
		title = strings.Replace(title, a.Model.Function.Title, a.Model.Function.Title+" ("+citation+")", 1)
	}
	if a.Task == dataset.Ternary {
		distribution = "multinomial"
	}
	return fmt.Sprintf("We fitted %s to %d %s from %s, with %s counts at each SOA.",
		title, a.Data.TrialCount, judgments, plaintext.FormatCount(a.Data.ParticipantCount, "participant"),
		distribution)
}

func (a Analysis) describeHierarchy() string {
	var priors, shared []string
	for _, p := range a.Model.Parameters {
		text := fmt.Sprintf("the %s (%s; %s scale; mean ~ %s", p.Description, p.Name, p.Link, p.Mu)
		if a.Select(fit.SD, p.Name) != nil {
			text += fmt.Sprintf(", SD ~ %s", p.Sigma)
		}
		priors = append(priors, text+")")
		if p.IsShared {
			shared = append(shared, p.Name)
		}
	}
	sentences := []string{
		"In each condition the participants came from normal populations of " + plaintext.JoinWithAnd(priors) + ".",
	}
	if a.Data.ParticipantCount == 1 {
		sentences[0] = "With one participant there was no population, and each parameter took the prior of its mean: " +
			plaintext.JoinWithAnd(priors) + "."
	}
	isCommon := func(c fit.CorrelationEstimate) bool { return c.ConditionIndex == fit.NoCondition }
	if slices.ContainsFunc(a.Correlations, isCommon) {
		sentences = append(sentences,
			"A participant's values had one common correlation, uniform(0, 1), between conditions.")
	} else if len(a.Correlations) > 0 {
		sentences = append(sentences,
			"A participant's values were correlated between conditions, with an LKJ(1) prior.")
	}
	if len(shared) > 0 {
		sentences = append(sentences,
			"Each participant had one value of "+plaintext.JoinWithAnd(shared)+" for all conditions.")
	}
	if len(a.SelectContrasts(psychometric.Lapse.String())) > 0 {
		sentences = append(sentences,
			"On its link scale, the lapse rate was the sum of a participant's value and a condition's offset, "+
				"with offsets ~ normal(0, 1).")
	}
	return strings.Join(sentences, " ")
}

func (a Analysis) describeAssumptions() string {
	modifiers := a.Model.Modifiers
	assumptions := []string{"trials are independent, without learning or fatigue"}
	if !modifiers[psychometric.Latency] && !a.Model.Function.HasLocation {
		bias := a.Model.Parameters[0].Name
		assumptions = append(assumptions,
			"both stimuli have the same latency (any difference would appear in "+bias+")")
	}
	if !modifiers[psychometric.Window] {
		assumptions = append(assumptions, "any difference in arrival time is perceived")
	}
	if modifiers[psychometric.Lapse] {
		assumptions = append(assumptions,
			fmt.Sprintf("lapses are unbiased guesses on at most %.0f%% of trials", 100*psychometric.MaxLapseRate))
	} else {
		assumptions = append(assumptions, "participants never lapse")
	}
	if a.Model.Preset == psychometric.PaperPreset && len(a.Data.Conditions) > 1 {
		assumptions = append(assumptions, "conditions are independent")
	}
	for i := range assumptions {
		assumptions[i] = "that " + assumptions[i]
	}
	return "The model assumes " + plaintext.JoinWithAnd(assumptions) + "."
}

func (a Analysis) describeSampling() string {
	maxRHat := 0.0
	minESS := math.Inf(1)
	for _, e := range a.Estimates {
		if e.Kind == fit.Mean || e.Kind == fit.SD {
			maxRHat = max(maxRHat, e.RHat)
			minESS = min(minESS, e.ESSBulk, e.ESSTail)
		}
	}
	return fmt.Sprintf("Using overlook, we ran %s of Hamiltonian Monte Carlo for %d draws after %d steps of warm-up "+
		"(seed %d), with %s. R-hat was at most %s, and the bulk and tail effective sample sizes at least %s, "+
		"for every population mean and SD. We report posterior medians with %.4g%% highest-density intervals (HDIs).",
		plaintext.FormatCount(a.Sampler.ChainCount, "chain"), a.Sampler.DrawCount, a.Sampler.WarmupStepCount,
		a.Sampler.Seed, plaintext.FormatCount(a.DivergenceCount, "divergent transition"),
		FormatRHat(maxRHat), FormatESS(minESS), 100*a.HDILevel)
}
