package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"overlook/fit"
	"overlook/fit/posterior"
	"overlook/sim/study"
	"overlook/ui/figure"
	"overlook/ui/report"
)

func printPower(p textPrinter, power study.Power, options fit.Options) {
	for _, goal := range power.Goals {
		printGoal(p, goal, options)
	}
	if len(power.Goals) > 1 {
		p.printf("A study must meet each of its %d goals. The last columns give each goal's own rate.",
			len(power.Goals))
	}
	if power.IsFalseAlarm {
		p.printf("%s", describeFalseAlarms(power))
	}
	p.printBlankLine()
	p.printTable(tabulatePower(power))
}

func printGoal(p textPrinter, goal study.Goal, options fit.Options) {
	for _, effect := range goal.Effects {
		reference := string(effect.Baseline)
		if effect.NullValue != nil {
			reference = fmt.Sprint(*effect.NullValue)
		}
		p.printf("True difference in %s, %s minus %s: %.3g", goal.Quantity, effect.Condition, reference, effect.Size)
	}
	criterion := "excludes zero"
	if goal.MinEffectSize > 0 {
		criterion = fmt.Sprintf("lies beyond ±%g", goal.MinEffectSize)
	}
	if goal.IsEquivalence() {
		criterion = fmt.Sprintf("lies within ±%g", goal.ROPEHalfWidth)
	} else if !goal.HasNoEffect {
		criterion += ", on the side of the true effect"
	}
	hdiPercent := 100 * cmp.Or(options.HDILevel, posterior.DefaultHDILevel)
	p.printf("Goal: the %.4g%% HDI of the difference in %s %s.", hdiPercent, goal.Quantity, criterion)
}

// describeFalseAlarms explains why the rate of an analysis with IsFalseAlarm is not a power.
func describeFalseAlarms(power study.Power) string {
	const consequence = ", so this is the false-alarm rate."
	goal := power.Goals[slices.IndexFunc(power.Goals, func(goal study.Goal) bool { return goal.IsFalseAlarm })]
	switch {
	case power.HasNoEffect:
		return "There is no true effect" + consequence
	case goal.HasNoEffect:
		return fmt.Sprintf("There is no true effect in %s%s To show that there is none, use --rope %[1]s=HALF.",
			goal.Quantity, consequence)
	case goal.IsEquivalence():
		return "A true effect in " + goal.Quantity + " is not inside the ROPE" + consequence
	}
	return "A true effect in " + goal.Quantity + " is no larger than the smallest effect of interest" + consequence
}

func tabulatePower(power study.Power) report.Table {
	table := report.Table{
		Title:  "Simulated studies",
		Header: []string{"participants", figure.FormatRateLabel(power), "95% interval", "studies", "not converged"},
	}
	hasSeveralGoals := len(power.Goals) > 1
	if hasSeveralGoals {
		for _, goal := range power.Goals {
			table.Header = append(table.Header, figure.FormatGoalLabel(goal))
		}
	}
	for _, point := range power.Points {
		row := []string{
			strconv.Itoa(point.ParticipantCount), formatRate(point.Rate), formatRateInterval(point.Rate),
			strconv.Itoa(point.StudyCount), strconv.Itoa(point.UnconvergedCount),
		}
		if hasSeveralGoals {
			for _, rate := range point.GoalRates {
				row = append(row, formatRate(rate))
			}
		}
		table.Rows = append(table.Rows, row)
		if point.UnconvergedCount > 0 {
			table.Footnote = "A study that did not converge counts as a failure in a power, " +
				"and is excluded from a false-alarm rate."
		}
	}
	return table
}

func formatRate(rate study.Rate) string {
	if rate.Interval == nil {
		return "no estimate"
	}
	return fmt.Sprintf("%.3f", rate.Fraction)
}

func formatRateInterval(rate study.Rate) string {
	if rate.Interval == nil {
		return ""
	}
	return fmt.Sprintf("[%.3f, %.3f]", rate.Interval[0], rate.Interval[1])
}
