package fitting

import (
	"fmt"

	"overlook/fit"
	"overlook/ui/canvas"
	"overlook/ui/figure"
	"overlook/ui/widget"
)

// drawStrip draws the conditions, which are the legend of every page, above the pages' tabs.
func (s *Screen) drawStrip(f widget.Frame) {
	s.drawConditionTabs(f, f.Row(0))
	s.drawPageTabs(f, f.Row(1))
}

// drawTab draws a clickable label from x on, and returns the x after it.
func drawTab(f widget.Frame, row canvas.Canvas, x int, label string, style canvas.Style, action func()) int {
	end := row.Print(x, 0, style, " "+label+" ")
	f.OnClick(row.SubCanvas(x, 0, end-x, 1), action)
	return end
}

// highlightIf returns style, reversed if isSelected is set.
func highlightIf(isSelected bool, style canvas.Style) canvas.Style {
	style.Reverse = isSelected
	style.Bold = style.Bold || isSelected
	return style
}

func (s *Screen) drawPageTabs(f widget.Frame, row canvas.Canvas) {
	const minWidthForKeys = 66
	x := 0
	if row.W >= minWidthForKeys {
		x = drawTab(f, row, x, keys.page.Label, row.BoldStyle(), func() { s.movePage(1) })
	}
	for i, name := range pageNames {
		style := row.DimStyle()
		if i == s.findPageIndex() {
			style = highlightIf(true, row.AccentStyle())
		}
		if i == checksPage && len(s.fit.Result.Findings) > 0 {
			name += "!"
			style.Fg = row.Warning
		}
		x = drawTab(f, row, x, name, style, func() { s.showPage(i) })
	}
	note := ""
	switch {
	case s.fit.Comparison.IsRunning():
		note = fmt.Sprintf("comparing %.0f%%", 100*s.fit.Comparison.Progress)
	case s.fit.IsSimulated() && s.fit.HasResult():
		note = "simulated"
	}
	if x+canvas.Width(note) < row.W {
		row.PrintRight(row.W-1, 0, row.DimStyle(), note)
	}
}

func (s *Screen) drawConditionTabs(f widget.Frame, row canvas.Canvas) {
	const minTabWidth, tabPadding, counterWidth = 11, 4, 5
	names := s.fit.Result.Data.Conditions
	selected := s.findConditionIndex()
	if len(names) < 2 {
		if s.fit.HasResult() {
			row.Print(1, 0, row.DimStyle(), describeTotals(s.fit.Result.Data))
		}
		return
	}
	selectNext := func() { s.selectCondition(selected + 1) }
	x := drawTab(f, row, 0, keys.condition.Label, row.BoldStyle(), selectNext)
	selectAll := func() { s.selectCondition(fit.NoCondition) }
	x = drawTab(f, row, x, "all", highlightIf(selected == fit.NoCondition, row.DimStyle()), selectAll)
	width := row.W - x
	if len(names)*minTabWidth > width {
		width -= counterWidth
	}
	start, end := findVisibleRange(max(0, selected), len(names), width/minTabWidth)
	nameWidth := findCommonWidth(names[start:end], width-tabPadding*(end-start))
	for i := start; i < end; i++ {
		label, style := s.formatCondition(row.Theme, i, nameWidth)
		x = drawTab(f, row, x, label, highlightIf(i == selected, style), func() { s.toggleCondition(i) })
	}
	if hiddenCount := len(names) - (end - start); hiddenCount > 0 {
		drawTab(f, row, x, fmt.Sprint("+", hiddenCount), row.DimStyle(), func() { s.selectCondition(end % len(names)) })
	}
}

// formatCondition returns a condition's marker and its name in at most nameWidth cells, and its style.
func (s *Screen) formatCondition(theme *canvas.Theme, index, nameWidth int) (string, canvas.Style) {
	style := figure.SelectConditionStyle(s.fit.Result.RankCondition(index))
	name := canvas.Abbreviate(s.fit.Result.Data.Conditions[index], nameWidth)
	return string(style.Marker()) + " " + name, style.NewTextStyle(theme)
}

// findCommonWidth returns the largest limit on the width of each name at which all fit into totalWidth.
func findCommonWidth(names []string, totalWidth int) int {
	for limit := totalWidth; limit > 0; limit-- {
		sum := 0
		for _, name := range names {
			sum += min(limit, canvas.Width(name))
		}
		if sum <= totalWidth {
			return limit
		}
	}
	return 0
}

// findVisibleRange splits itemCount items into blocks of blockSize, and returns the one with selectedIndex.
func findVisibleRange(selectedIndex, itemCount, blockSize int) (start, end int) {
	blockSize = max(1, blockSize)
	start = min(selectedIndex/blockSize*blockSize, itemCount)
	return start, min(itemCount, start+blockSize)
}
