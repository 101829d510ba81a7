package explore

import (
	"cmp"
	"fmt"
	"slices"

	"overlook/model/display"
	"overlook/model/saliency"
	"overlook/sim/search"
	"overlook/ui/canvas"
	"overlook/ui/report"
	"overlook/ui/widget"
)

// drawExplanation also says what happened in the trial, if a row is left for that.
func (s *Screen) drawExplanation(f widget.Frame) {
	c := f.SubCanvas(1, 0, f.W-2, f.H)
	y := c.PrintParagraph(0, f.BoldStyle(), s.explainSelectedItem())
	c.Print(0, y, f.DimStyle(), canvas.SelectFitting(c.W, report.DescribeTrial(s.search.Trial)))
}

func (s *Screen) listContributions(index int) []saliency.FeatureContribution {
	return s.search.State.Observer.ComputeContributions(s.search.State.Display, index, s.search.Ratio)
}

// describeStrongestFeature names the contribution to the item at index that selectTerm finds largest.
func (s *Screen) describeStrongestFeature(index int, selectTerm func(saliency.Terms) float64) string {
	const noContrast = 0.5
	strongest := slices.MaxFunc(s.listContributions(index), func(a, b saliency.FeatureContribution) int {
		return cmp.Compare(selectTerm(a.Terms), selectTerm(b.Terms))
	})
	for shape := range display.Shape(display.ShapeCount) {
		if strongest.Name == shape.String() {
			strongest.Name = "a " + strongest.Name
		}
	}
	switch {
	case s.search.State.Settings.UsesPixels:
		return "driving " + strongest.Name
	case strongest.Value < noContrast:
		return "not being " + strongest.Name
	default:
		return "being " + strongest.Name
	}
}

// explainSelectedItem returns one sentence on why the selected item comes before or after the target.
func (s *Screen) explainSelectedItem() string {
	trial := s.search.Trial
	index := s.findSelectedIndex()
	item := trial.Display.Items[index]
	isBeforeTarget := trial.FirstFixationRanks[index] < trial.TargetRank()
	var outcome string
	switch {
	case index == s.findTargetIndex():
		outcome = "The target is " + s.formatRank(index)
	case item.Role == display.Singleton && isBeforeTarget:
		outcome = fmt.Sprintf("The %s is not overlooked", item.FormatName())
	case item.Role == display.Singleton && trial.IsBlind():
		outcome = fmt.Sprintf("The %s is overlooked", item.FormatName())
	case isBeforeTarget:
		outcome = fmt.Sprintf("This %s comes before the target", item.Shape)
	default:
		outcome = fmt.Sprintf("This %s does not come before the target", item.Shape)
	}
	return outcome + ": " + s.describeCause(index) + "."
}

// describeCause compares the terms of the item at index with the target's.
func (s *Screen) describeCause(index int) string {
	targetIndex := s.findTargetIndex()
	method := s.search.State.Observer.Method
	if method.IsAIM() {
		return "AIM learns nothing about the task, so only how rare its filter responses are counts"
	}
	selected, target := s.search.Trial.Terms[index], s.search.Trial.Terms[targetIndex]
	reward := s.describeStrongestFeature(targetIndex, selectTaskTerm)
	contrast := s.describeStrongestFeature(index, selectGenericTerm)
	ratio := report.FormatRatio(s.search.Ratio)
	hasHigherGenericTerm := selected.Generic > target.Generic
	hasHigherTaskTerm := selected.Task > target.Task
	isMoreSalient := selected.Sum() > target.Sum()
	switch {
	case method == search.Task:
		return "only the task counts, and it rewards " + reward
	case method == search.Generic:
		return "in free viewing only standing out counts, which it does most for " + contrast
	case index == targetIndex:
		return fmt.Sprintf("it stands out for %s, and the task rewards %s, times the ratio %s", contrast, reward, ratio)
	case hasHigherGenericTerm && hasHigherTaskTerm:
		return "it stands out more than the target, for " + contrast + ", and even matches the task better"
	case hasHigherGenericTerm && isMoreSalient:
		return fmt.Sprintf("it stands out for %s, and at ratio %s that outweighs the target's reward for %s",
			contrast, ratio, reward)
	case hasHigherGenericTerm:
		return "it stands out more than the target, but at ratio " + ratio +
			" the task's reward for " + reward + " counts for more"
	case hasHigherTaskTerm && isMoreSalient:
		return "it stands out less than the target but matches the task better, which decides at ratio " + ratio
	case hasHigherTaskTerm:
		return "it matches the task better than the target but stands out less, which decides at ratio " + ratio
	default:
		return "it neither stands out more than the target nor matches the task better"
	}
}

func (s *Screen) formatRank(index int) string {
	if s.search.Trial.IsFixated(index) {
		return report.FormatOrdinal(s.search.Trial.FirstFixationRanks[index])
	}
	return "never fixated"
}
