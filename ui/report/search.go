package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"overlook/model/display"
	"overlook/sim/search"
)

// TrialReport is one trial, for text and JSON output. Rows and columns count from 1.
type TrialReport struct {
	Method    search.Method `json:"method"`
	Ratio     float64       `json:"ratio"`
	IsBlind   bool          `json:"blind"`
	Crossover float64       `json:"crossover"`
	Items     []Item        `json:"items"` // in fixation order
	Scanpath  []Fixation    `json:"scanpath"`
	Summary   string        `json:"summary"`
}

// Item is an item of a display with its saliency.
type Item struct {
	Fixation int     `json:"fixation"` // search.UnvisitedRank if the item was not fixated
	Role     string  `json:"role"`
	Row      int     `json:"row"`
	Column   int     `json:"col"`
	Hue      string  `json:"hue"` // the color, which may be a gray
	Angle    float64 `json:"angle"`
	Shape    string  `json:"shape,omitempty"` // empty for a bar
	Saliency float64 `json:"saliency"`
	Task     float64 `json:"task"` // times the ratio
	Generic  float64 `json:"generic"`

	description string
	isFixated   bool
}

// Fixation is the position of a fixation, in pixels.
type Fixation struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// NewTrialReport searches evaluated with method at ratio, and describes the trial.
func NewTrialReport(evaluated search.EvaluatedDisplay, method search.Method, ratio float64) TrialReport {
	trial := evaluated.Search(method.Weights(ratio))
	r := TrialReport{
		Method:    method,
		Ratio:     ratio,
		IsBlind:   trial.IsBlind(),
		Crossover: method.ComputeCrossover(evaluated),
		Scanpath:  []Fixation{},
		Summary:   DescribeTrial(trial),
	}
	for i, item := range trial.Display.Items {
		terms := trial.Terms[i]
		var shape string
		if item.Shape != display.Bar {
			shape = item.Shape.String()
		}
		r.Items = append(r.Items, Item{
			Fixation: trial.FirstFixationRanks[i],
			Role:     item.Role.String(),
			Row:      item.Row + 1,
			Column:   item.Column + 1,
			Hue:      item.Color.String(),
			Angle:    item.Angle,
			Shape:    shape,
			Saliency: terms.Sum(),
			Task:     terms.Task,
			Generic:  terms.Generic,

			description: item.Describe(),
			isFixated:   trial.IsFixated(i),
		})
	}
	slices.SortStableFunc(r.Items, func(a, b Item) int { return cmp.Compare(a.Fixation, b.Fixation) })
	for _, fixation := range trial.Fixations {
		r.Scanpath = append(r.Scanpath, Fixation(fixation.Pixel))
	}
	return r
}

// formatIgnoredRatioNote returns the suffix of a title that names a ratio. It is empty if method uses the ratio.
func formatIgnoredRatioNote(method search.Method) string {
	if method == search.Unified {
		return ""
	}
	return fmt.Sprintf(", which the method %s ignores", method)
}

// TabulateItems lists the items in fixation order.
func (r TrialReport) TabulateItems() Table {
	table := Table{
		Title:            fmt.Sprintf("Fixations at the ratio %g%s", r.Ratio, formatIgnoredRatioNote(r.Method)),
		Header:           []string{"fixation", "item", "bar", "row", "col", "saliency", "task", "generic"},
		LabelColumnCount: 3,
	}
	if slices.ContainsFunc(r.Items, func(item Item) bool { return item.Shape != "" }) {
		table.Header[slices.Index(table.Header, "bar")] = "appearance"
	}
	for _, item := range r.Items {
		rank := fmt.Sprint(item.Fixation)
		if !item.isFixated {
			rank = "never"
		}
		table.Rows = append(table.Rows, []string{
			rank, item.Role, item.description, fmt.Sprint(item.Row), fmt.Sprint(item.Column),
			formatFixed(item.Saliency, 2), formatFixed(item.Task, 2), formatFixed(item.Generic, 2),
		})
	}
	return table
}

// DescribeTrial returns sentences with the fixation ranks of the target and the singleton.
func DescribeTrial(trial search.Trial) string {
	targetSentence := fmt.Sprintf("Target found at fixation %d.", trial.TargetRank())
	if !trial.IsFixated(trial.Display.TargetIndex()) {
		targetSentence = "The target was never found."
	}
	singletonIndex := trial.Display.SingletonIndex()
	if singletonIndex < 0 {
		return targetSentence
	}
	name := trial.Display.Items[singletonIndex].FormatName()
	rank := trial.FirstFixationRanks[singletonIndex]
	switch {
	case rank == 1:
		return fmt.Sprintf("The %s captures the eyes: singleton first. %s", name, targetSentence)
	case !trial.IsFixated(singletonIndex):
		return fmt.Sprintf("%s The %s is never looked at: overlooked.", targetSentence, name)
	case trial.IsBlind():
		return fmt.Sprintf("%s The %s would have been %s: overlooked.", targetSentence, name, FormatOrdinal(rank))
	}
	return fmt.Sprintf("The %s is seen %s, on the way. %s", name, FormatOrdinal(rank), targetSentence)
}

// DescribeCrossover returns a predicate that gives the ratio above which a display is blind. It is empty for NaN,
// which means that the ratio has no effect.
func DescribeCrossover(crossover float64) string {
	switch {
	case math.IsNaN(crossover):
		return ""
	case math.IsInf(crossover, 1):
		return "is not blind at high ratios"
	case crossover == 0:
		return "is blind at any ratio"
	}
	return "flips at ratio " + FormatRatio(crossover)
}

// NewSweepTable returns a table with one row per ratio of sweep.
func NewSweepTable(experiment search.Experiment, sweep search.Sweep) Table {
	note := formatIgnoredRatioNote(experiment.Observer.Method)
	table := Table{
		Title:  fmt.Sprintf("%d simulated trials at each ratio%s", experiment.TrialCount, note),
		Header: []string{"ratio", "singleton first", "blind", "singleton rank", "target rank", "w"},
	}
	for _, point := range sweep.Points {
		table.Rows = append(table.Rows, []string{
			FormatRatio(point.Ratio), FormatPercent(point.SingletonFirst, 1), FormatPercent(point.Blind, 1),
			formatFixed(point.SingletonRank, 2), formatFixed(point.TargetRank, 2), formatFixed(point.Weight, 3),
		})
	}
	return table
}
