package explore

import (
	"overlook/ui/canvas"
	"overlook/ui/screen"
	"overlook/ui/widget"
)

func (s *Screen) drawSaccades(f widget.Frame) {
	const minDetailedWidth, markWidth, detailWidth = 32, 2, 13
	trial := s.search.Trial
	isDetailed := f.W >= minDetailedWidth
	f.DrawBorder("Saccades")
	if isDetailed {
		f.PrintRight(f.W-1, 0, f.DimStyle(), " cell, saliency ")
	}
	printTermLegend(f.SubCanvas(1, f.H-1, f.W-2, 1))
	scale := newTermScale(trial.Terms...)
	s.playback.DrawList(f, func(row canvas.Canvas, fixationIndex int, style canvas.Style) {
		itemIndex := trial.Fixations[fixationIndex].Item
		switch {
		case itemIndex < 0:
			row.Print(markWidth, 0, row.DimStyle(), "empty")
			return
		case trial.FirstFixationRanks[itemIndex] <= fixationIndex:
			row.Print(markWidth, 0, row.DimStyle(), "again")
			return
		}
		item := trial.Display.Items[itemIndex]
		terms := trial.Terms[itemIndex]
		x := markWidth
		row.Print(0, 0, row.BoldStyle(), screen.RoleMarks[item.Role])
		if isDetailed {
			row.Print(x, 0, style, formatCell(trial.Display.Layout, item.Cell))
			x += detailWidth
			row.PrintRight(x-1, 0, style, scale.format(terms.Sum()))
		}
		scale.draw(row.SubCanvas(x, 0, row.W-x-1, 1), terms)
	})
}
