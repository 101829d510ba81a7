package fitting

import (
	"strings"

	"overlook/fit"
	"overlook/model/psychometric"
	"overlook/ui/canvas"
	"overlook/ui/figure"
	"overlook/ui/report"
	"overlook/ui/widget"
)

func (s *Screen) drawContrasts(f widget.Frame, quantity psychometric.Quantity) {
	contrasts := s.fit.Result.SelectContrasts(quantity.Name)
	if len(contrasts) == 0 {
		f.DrawBorder("Contrasts")
		text := "There is no contrast of " + quantity.Name + ", because all conditions share it."
		if len(s.fit.Result.Data.Conditions) == 1 {
			text = "A contrast compares two conditions, and these data have only one."
		}
		f.Inset(1).PrintParagraph(0, f.DimStyle(), text)
		return
	}
	title := quantity.Name + " minus " + contrasts[0].Baseline
	f.DrawBorder(canvas.SelectFittingOrLast(f.W-widget.BorderSize.X-2, "Contrasts: "+title, title))
	var rows []densityRow
	for _, contrast := range contrasts {
		rows = append(rows, densityRow{Estimate: contrast.Estimate})
	}
	s.drawDensityRows(f, rows, "no difference", 0)
}

// drawEffects draws the effects on the selected quantity or, for conditions without factors, the
// contrasts of the next quantity.
func (s *Screen) drawEffects(f widget.Frame) {
	if result := s.fit.Result; len(result.Effects) == 0 && len(result.Contrasts) > 0 && !s.canToggleFactors() {
		quantities := s.listQuantities()
		s.drawContrasts(f, quantities[(s.quantityIndex+1)%len(quantities)])
		return
	}
	quantity := s.selectQuantity()
	titleEnd := f.DrawBorder("Effects on " + figure.FormatLabel(quantity))
	f.OnClick(f.SubCanvas(0, 0, titleEnd, 1), func() { s.moveQuantity(1) })
	var rows []densityRow
	for _, effect := range s.fit.Result.SelectEffects(quantity.Name, fit.NaturalScale) {
		effect.ConditionRank = fit.NoCondition
		rows = append(rows, densityRow{Estimate: effect.Estimate, label: formatEffectName(effect)})
	}
	if len(rows) > 0 {
		s.drawDensityRows(f, rows, "no effect", 0)
		return
	}
	c := f.Inset(1)
	text := "Main effects and interactions need conditions that cross two or more factors, " +
		"such as Aligned_Crossed, and a quantity that differs between them."
	if s.canToggleFactors() && s.fit.Options.Factors == nil {
		text = "The names of these conditions look like crossed factors. Press f, or click here, to split them at _ " +
			"and see their main effects and interactions."
		f.OnClick(c, s.toggleFactors)
	}
	c.PrintParagraph(0, c.DimStyle(), text)
}

// formatEffectName returns "a − b" for a main effect, "a × c" for an interaction, and else the effect's name.
func formatEffectName(effect fit.Effect) string {
	var levels []string
	for _, comparison := range effect.Comparisons {
		levels = append(levels, comparison.Level)
	}
	switch len(levels) {
	case 0:
		return effect.Effect
	case 1:
		return levels[0] + " − " + effect.Comparisons[0].Reference
	default:
		return strings.Join(levels, " × ")
	}
}

// drawDifferences tabulates the contrasts and effects of the selected quantity, and then of the others.
func (s *Screen) drawDifferences(f widget.Frame) {
	const gap = 3
	result := s.fit.Result
	c := f.Inset(1)
	f.DrawBorder("All differences")
	table := report.Table{
		LabelColumnCount: 2,
		Header: []string{
			"quantity", "difference", "median", figure.FormatHDILabel(result), "P(above no effect)",
		},
	}
	addRow := func(quantity, name string, estimate fit.Estimate, evidence fit.Evidence) {
		rounded := report.RoundSummary(estimate.Summary)
		probability := report.FormatProbability(evidence.PositiveProbability)
		table.Rows = append(table.Rows, []string{quantity, name, rounded.Median, rounded.FormatHDI(), probability})
	}
	quantities := s.listQuantities()
	for offset := range quantities {
		quantity := quantities[(s.quantityIndex+offset)%len(quantities)]
		label := figure.FormatLabel(quantity)
		for _, contrast := range result.SelectContrasts(quantity.Name) {
			addRow(label, string(contrast.Condition)+" − "+contrast.Baseline, contrast.Estimate, contrast.Evidence)
		}
		for _, effect := range result.SelectEffects(quantity.Name, fit.NaturalScale) {
			addRow(label, formatEffectName(effect), effect.Estimate, effect.Evidence)
		}
		for _, effect := range result.SelectEffects(quantity.Name, fit.RatioScale) {
			name := strings.Replace(formatEffectName(effect), " − ", " / ", 1)
			addRow(quantity.Name+" ratio", name, effect.Estimate, effect.Evidence)
		}
	}
	if len(table.Rows) == 0 {
		c.PrintParagraph(0, c.DimStyle(), "Differences need two or more conditions.")
		return
	}
	lines := table.FormatLines(gap)
	c.Print(0, 0, c.DimStyle(), lines[0])
	visible := f.SelectVisible(lines[1:], c.H-1)
	for i, line := range visible {
		c.Print(0, i+1, c.TextStyle(), line)
	}
	f.DrawScrollIndicator(len(visible), len(table.Rows))
}
