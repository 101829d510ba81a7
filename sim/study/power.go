package study

import (
	"context"
	"math"
	"slices"

	"overlook/fit"
	"overlook/model/compute"
)

// Power is the probability that a study meets all of its goals, by sample size.
type Power struct {
	Goals []Goal `json:"goals"`
	// HasNoEffect reports that every goal is one of detection without a true effect.
	HasNoEffect bool `json:"no_effect"`
	// IsFalseAlarm reports that meeting some goal, and so meeting all, is an error.
	IsFalseAlarm bool         `json:"false_alarm"`
	Points       []PowerPoint `json:"points"`
}

// PowerPoint is the power at one sample size.
type PowerPoint struct {
	ParticipantCount int `json:"participants"`
	Rate                 // of meeting all goals
	StudyCount       int `json:"studies"`
	UnconvergedCount int `json:"not_converged"`
	// GoalRates holds the rate of each of Power.Goals by itself.
	GoalRates []Rate `json:"goals"`
}

// HasEstimate reports whether any study converged.
func (p PowerPoint) HasEstimate() bool { return p.UnconvergedCount < p.StudyCount }

// Rate is the fraction of the studies that met a goal. A study that did not converge counts as a failure in a
// power, and is excluded from a false-alarm rate, so that it never biases the rate in favor of the design.
type Rate struct {
	Fraction float64     `json:"power"`    // NaN if no study converged
	Interval *[2]float64 `json:"interval"` // the 95% Wilson score interval; nil if no study converged
}

// NewPower returns an analysis without points. It needs a valid design and at least one rule.
func NewPower(design Design, rules []DecisionRule, options fit.Options) (Power, error) {
	model, err := options.Spec.Build(design.Task)
	if err != nil {
		return Power{}, err
	}
	var names []string
	for _, population := range design.Populations {
		names = append(names, population.Name)
	}
	baselineIndex, _, err := options.FindBaseline(names)
	if err != nil {
		return Power{}, err
	}
	power := Power{HasNoEffect: true}
	for _, rule := range rules {
		goal, err := newGoal(rule, design.Populations, baselineIndex, model)
		if err != nil {
			return Power{}, err
		}
		power.Goals = append(power.Goals, goal)
		power.HasNoEffect = power.HasNoEffect && goal.HasNoEffect
		power.IsFalseAlarm = power.IsFalseAlarm || goal.IsFalseAlarm
	}
	return power, nil
}

// studyOutcome is the result of one simulated study.
type studyOutcome struct {
	isConverged bool
	isGoalMet   []bool // by goal
}

// MeasurePoint simulates and fits studyCount studies, and appends the point for design.ParticipantCount.
func (p *Power) MeasurePoint(
	ctx context.Context, design Design, studyCount int, options fit.Options, progress compute.Progress,
) error {
	outcomes := make([]studyOutcome, studyCount)
	recordOutcome := func(studyIndex int, result fit.Result) {
		outcome := studyOutcome{isConverged: result.IsConverged}
		for _, goal := range p.Goals {
			outcome.isGoalMet = append(outcome.isGoalMet, goal.isMetBy(goal.listIntervals(result)))
		}
		outcomes[studyIndex] = outcome
	}
	if err := RunReplications(ctx, design, studyCount, options, progress, recordOutcome); err != nil {
		return err
	}
	p.Points = append(p.Points, p.summarizeOutcomes(design.ParticipantCount, outcomes))
	return nil
}

func (p *Power) summarizeOutcomes(participantCount int, outcomes []studyOutcome) PowerPoint {
	point := PowerPoint{ParticipantCount: participantCount, StudyCount: len(outcomes)}
	var allMetCount int
	metCounts := make([]int, len(p.Goals))
	for _, outcome := range outcomes {
		if !outcome.isConverged {
			point.UnconvergedCount++
			continue
		}
		if !slices.Contains(outcome.isGoalMet, false) {
			allMetCount++
		}
		for goalIndex, isMet := range outcome.isGoalMet {
			if isMet {
				metCounts[goalIndex]++
			}
		}
	}
	point.Rate = point.estimateRate(allMetCount, p.IsFalseAlarm)
	for goalIndex, goal := range p.Goals {
		point.GoalRates = append(point.GoalRates, point.estimateRate(metCounts[goalIndex], goal.IsFalseAlarm))
	}
	return point
}

// estimateRate returns the rate of a goal that metCount converged studies met.
func (p PowerPoint) estimateRate(metCount int, isFalseAlarm bool) Rate {
	if !p.HasEstimate() {
		return Rate{Fraction: math.NaN()}
	}
	totalCount := p.StudyCount
	if isFalseAlarm {
		totalCount -= p.UnconvergedCount
	}
	return Rate{
		Fraction: float64(metCount) / float64(totalCount),
		Interval: new(computeWilsonInterval(metCount, totalCount)),
	}
}

// computeWilsonInterval returns the 95% score interval of a binomial proportion.
func computeWilsonInterval(successCount, totalCount int) [2]float64 {
	const z = 1.959964
	k := float64(successCount)
	n := float64(totalCount)
	center := (k + z*z/2) / (n + z*z)
	halfWidth := z * math.Sqrt(k*(n-k)/n+z*z/4) / (n + z*z)
	// Rounding must not move a bound past the proportion, or outside 0 to 1.
	return [2]float64{max(0, min(k/n, center-halfWidth)), min(1, max(k/n, center+halfWidth))}
}
