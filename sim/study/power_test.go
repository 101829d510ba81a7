package study

import (
	"math"
	"testing"

	"overlook/fit"
)

func newWeightPopulation(name string, mean, sd float64) Population {
	return NewTVAPopulation(name, Moments{mean, sd}, Moments{60, 18})
}

func TestPowerOfSimulatedStudies(t *testing.T) {
	const participantCount = 12
	neutral := newWeightPopulation("neutral", 0.5, 0.02)
	smallEffect := []Population{newWeightPopulation("salient", 0.53, 0.04), neutral}
	negativeEffect := []Population{newWeightPopulation("salient", 0.4, 0.02), neutral}
	noEffect := []Population{newWeightPopulation("salient", 0.5, 0.02), neutral}
	weightRule := DecisionRule{Quantity: "w"}
	for _, testCase := range []struct {
		name             string
		populations      []Population
		rule             DecisionRule
		studyCount       int
		minRate, maxRate float64
		isFalseAlarm     bool
	}{
		{"small effect", smallEffect, weightRule, 100, 0.17, 0.43, false},
		{"negative effect", negativeEffect, weightRule, 10, 1, 1, false},
		{"below the smallest effect", negativeEffect, DecisionRule{Quantity: "w", MinEffectSize: 0.15}, 10, 0, 0, true},
		{"no effect", negativeEffect, DecisionRule{Quantity: "c"}, 100, 0, 0.11, true},
		{"wide ROPE", noEffect, DecisionRule{Quantity: "w", ROPEHalfWidth: 0.1}, 10, 1, 1, false},
		{"narrow ROPE", noEffect, DecisionRule{Quantity: "w", ROPEHalfWidth: 0.005}, 10, 0, 0, false},
		{"effect outside the ROPE", negativeEffect, DecisionRule{Quantity: "w", ROPEHalfWidth: 0.05}, 10, 0, 0, true},
		{"one population below one half", negativeEffect[:1], weightRule, 10, 1, 1, false},
		{"one population at one half", noEffect[:1], DecisionRule{Quantity: "w", ROPEHalfWidth: 0.1}, 10, 1, 1, false},
	} {
		t.Run(testCase.name, func(t *testing.T) {
			design := NewPaperDesign(participantCount, testCase.populations...)
			options := fit.Options{Spec: neutral.Spec(), Seed: 1}
			power, err := NewPower(design, []DecisionRule{testCase.rule}, options)
			if err != nil {
				t.Fatal(err)
			}
			if err := power.MeasurePoint(t.Context(), design, testCase.studyCount, options, nil); err != nil {
				t.Fatal(err)
			}
			point := power.Points[0]
			if point.Fraction < testCase.minRate || point.Fraction > testCase.maxRate || point.UnconvergedCount > 0 {
				t.Errorf("point = %+v, expected a rate from %g to %g", point, testCase.minRate, testCase.maxRate)
			}
			if power.IsFalseAlarm != testCase.isFalseAlarm || power.HasNoEffect != (testCase.name == "no effect") {
				t.Errorf("IsFalseAlarm = %t, HasNoEffect = %t", power.IsFalseAlarm, power.HasNoEffect)
			}
		})
	}
}

func TestUnconvergedStudiesNeverImproveARate(t *testing.T) {
	outcomes := []studyOutcome{
		{isConverged: true, isGoalMet: []bool{true, true}},
		{isConverged: true, isGoalMet: []bool{true, false}},
		{isGoalMet: []bool{true, true}},
		{isGoalMet: []bool{false, false}},
	}
	for isFalseAlarm, expected := range map[bool][3]float64{false: {0.25, 0.5, 0.25}, true: {0.5, 0.5, 0.5}} {
		power := Power{Goals: []Goal{{}, {IsFalseAlarm: isFalseAlarm}}, IsFalseAlarm: isFalseAlarm}
		point := power.summarizeOutcomes(1, outcomes)
		actual := [3]float64{point.Fraction, point.GoalRates[0].Fraction, point.GoalRates[1].Fraction}
		if actual != expected || point.UnconvergedCount != 2 {
			t.Errorf("false alarm %t: joint and own rates = %v, expected %v", isFalseAlarm, actual, expected)
		}
		point = power.summarizeOutcomes(1, outcomes[2:])
		if point.HasEstimate() || !math.IsNaN(point.Fraction) || point.Interval != nil {
			t.Errorf("false alarm %t: point = %+v, expected no estimate", isFalseAlarm, point)
		}
	}
}

func TestGoalWithSeveralEffects(t *testing.T) {
	above := [2]float64{1, 2}
	below := [2]float64{-2, -1}
	aroundZero := [2]float64{-1, 1}
	detection := Goal{Effects: []Effect{{Size: 1}, {Size: -1}, {Size: 0}}}
	equivalence := Goal{DecisionRule: DecisionRule{ROPEHalfWidth: 1.5}}
	for i, testCase := range []struct {
		goal      Goal
		intervals [][2]float64
		expected  bool
	}{
		{detection, [][2]float64{above, below, aroundZero}, true},
		{detection, [][2]float64{above, above, aroundZero}, false},
		{detection, [][2]float64{above, aroundZero, above}, false},
		{Goal{HasNoEffect: true}, [][2]float64{aroundZero, below}, true},
		{Goal{HasNoEffect: true}, [][2]float64{aroundZero, aroundZero}, false},
		{equivalence, [][2]float64{aroundZero, aroundZero}, true},
		{equivalence, [][2]float64{aroundZero, above}, false},
		{equivalence, [][2]float64{below, aroundZero}, false},
	} {
		if testCase.goal.isMetBy(testCase.intervals) != testCase.expected {
			t.Errorf("case %d: expected isMetBy = %t", i, testCase.expected)
		}
	}
}
