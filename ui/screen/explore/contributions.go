package explore

import (
	"fmt"
	"strings"

	"overlook/model/plaintext"
	"overlook/model/saliency"
	"overlook/sim/search"
	"overlook/ui/canvas"
	"overlook/ui/report"
	"overlook/ui/widget"
)

// drawContributions tabulates each feature's part in the selected item's saliency.
func (s *Screen) drawContributions(f widget.Frame) {
	const tableWidth, minBarWidth, minTextHeight, minRowCount, minPlotHeight = 44, 6, 8, 8, 8
	c := f.Inset(1)
	contributions := s.listContributions(s.findSelectedIndex())
	var terms []saliency.Terms
	for _, contribution := range contributions {
		terms = append(terms, contribution.Terms)
	}
	scale := newTermScale(terms...)
	visible := contributions[:widget.Clamp(c.H-minTextHeight, minRowCount, len(contributions))]
	if !s.search.State.Settings.UsesPixels { // channels are not sorted by their effect, so all of them show
		visible = contributions
	}
	if c.W >= tableWidth+minBarWidth {
		printTermLegend(c.SubCanvas(tableWidth, 0, c.W-tableWidth, 1))
		for i, contribution := range visible {
			scale.draw(c.SubCanvas(tableWidth, i+1, c.W-tableWidth, 1), contribution.Terms)
		}
	}
	lines := newContributionTable(visible, scale).FormatLines(1)
	c.Print(0, 0, c.DimStyle(), lines[0])
	for i, line := range lines[1:] {
		c.Print(0, i+1, c.TextStyle(), line)
	}
	y := c.PrintParagraph(len(lines), c.TextStyle(), s.describeTotals())
	y = s.drawContributionLegend(c, y) + 1
	if c.H-y >= minPlotHeight {
		s.drawCrossoverPlot(f.Regions, c.SubCanvas(0, y, c.W, c.H-y))
	}
}

func newContributionTable(contributions []saliency.FeatureContribution, scale termScale) report.Table {
	table := report.Table{LabelColumnCount: 1, Header: []string{"", "seen", "target", "others", "task", "generic"}}
	for _, c := range contributions {
		table.Rows = append(table.Rows, []string{
			c.Name, plaintext.FormatFixed(c.Value, 2), plaintext.FormatFixed(c.Target, 2),
			plaintext.FormatFixed(c.Distractor, 2), scale.format(c.Task), scale.format(c.Generic),
		})
	}
	return table
}

// drawContributionLegend breaks its lines only between sentences, and returns the row after them.
func (s *Screen) drawContributionLegend(c canvas.Canvas, y int) int {
	sentences := []string{"0.5 is no contrast. ", "Target, others: learned. ", "Totals add up the rows."}
	if s.search.State.Settings.UsesPixels {
		sentences = []string{"Target, others: what it learned to expect."}
	}
	x := 0
	for _, sentence := range sentences {
		if x+len(sentence) > c.W+1 {
			x = 0
			y++
		}
		x = c.Print(x, y, c.DimStyle(), strings.TrimSpace(sentence)) + 1
	}
	return y + 1
}

// describeTotals says which features raise the item's saliency, and how it compares with the target.
func (s *Screen) describeTotals() string {
	targetIndex := s.findTargetIndex()
	state := &s.search.State
	index := s.findSelectedIndex()
	selected, target := s.search.Trial.Terms[index], s.search.Trial.Terms[targetIndex]
	scale := newTermScale(selected, target)
	taskFeature := s.describeStrongestFeature(targetIndex, selectTaskTerm)
	genericFeature := s.describeStrongestFeature(index, selectGenericTerm)
	text := fmt.Sprintf("It stands out most for %s: generic total %s", genericFeature, scale.format(selected.Generic))
	switch {
	case state.Observer.Method == search.Task:
		return fmt.Sprintf("Only the task counts, and it rewards %s most: %s here, %s for the target.",
			taskFeature, scale.format(selected.Task), scale.format(target.Task))
	case state.Observer.Method == search.Generic:
		return text + ". In free viewing nothing else counts."
	case index == targetIndex:
		return fmt.Sprintf("%s. The task rewards it most for %s, and the ratio multiplies that: task total %s.",
			text, taskFeature, scale.format(selected.Task))
	}
	verdict := "too little for the target to win"
	if target.Sum() > selected.Sum() {
		verdict = "so the target wins"
	}
	return fmt.Sprintf(
		"%s, the target's %s. The task mostly rewards %s, times the ratio: task total %s, the target's %s, %s.",
		text, scale.format(target.Generic), taskFeature,
		scale.format(selected.Task), scale.format(target.Task), verdict)
}
