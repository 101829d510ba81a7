package explore

import (
	"slices"
	"strings"

	"overlook/model/plaintext"
	"overlook/model/saliency"
	"overlook/ui/canvas"
	"overlook/ui/plot"
	"overlook/ui/report"
	"overlook/ui/screen"
	"overlook/ui/widget"
)

// termMap shows one term of saliency, or their sum.
type termMap struct {
	titles  []string // from the longest to the shortest
	style   plot.SeriesStyle
	values  []float64 // by item
	heatmap saliency.Map
	isSum   bool
}

// updateTermMaps gives each map its own color range. The two terms then look the same at any ratio,
// and only the map of their sum changes.
func (s *Screen) updateTermMaps() {
	if !s.isInspecting {
		return
	}
	weights := s.search.Weights()
	taskTitle := "task × " + report.FormatRatio(weights.Task)
	task := s.newTermMap(selectTaskTerm, saliency.Weights{Task: weights.Task})
	task.titles = []string{taskTitle + ": like T?", taskTitle}
	task.style = plot.TaskTerm
	generic := s.newTermMap(selectGenericTerm, saliency.Weights{Generic: weights.Generic})
	generic.titles = []string{"+ generic: stands out?", "+ generic"}
	generic.style = plot.GenericTerm
	sum := s.newTermMap(saliency.Terms.Sum, weights)
	sum.titles = []string{"= saliency"}
	sum.style = plot.Foreground
	sum.isSum = true
	s.termMaps = []termMap{task, generic, sum}
}

// newTermMap takes a term of the items, and the weights that give that term alone.
func (s *Screen) newTermMap(selectTerm func(saliency.Terms) float64, weights saliency.Weights) termMap {
	const minRange = 1e-12 // gives equal values the level 0
	state := &s.search.State
	values := listTerm(s.search.Trial, selectTerm)
	if state.Settings.UsesPixels {
		return termMap{values: values, heatmap: padHeatmap(state.Display, state.Evaluated.ComputeHeatmap(weights, 0))}
	}
	low, high := slices.Min(values), slices.Max(values)
	levels := make([]float64, len(values))
	for i, value := range values {
		levels[i] = (value - low) / max(high-low, minRange)
	}
	return termMap{values: values, heatmap: renderSpots(state.Display, levels)}
}

// drawMaps draws the term maps above the crossover plot.
func (s *Screen) drawMaps(f widget.Frame) {
	const labelRowCount, minPlotHeight, minHeightForScale = 2, 6, 22
	c := f.Inset(0)
	mapCount := len(s.termMaps)
	fieldHeight := max(0, min((c.W/mapCount-1)/2, c.H-labelRowCount-minPlotHeight, c.H/2))
	y := fieldHeight + labelRowCount
	for i, term := range s.termMaps {
		s.drawTermMap(f.Regions, widget.CropTile(c.SubCanvas(0, 0, c.W, y), mapCount, 1, i), term)
	}
	if c.H >= minHeightForScale {
		screen.NewLinearScale("each map from its minimum", "to its maximum").Draw(c.Row(y))
		y += 2
	}
	s.drawCrossoverPlot(f.Regions, c.SubCanvas(1, y, c.W-2, c.H-y))
}

// drawTermMap draws a map between its title and the values of the target and the selected item.
func (s *Screen) drawTermMap(regions *widget.Regions, c canvas.Canvas, term termMap) {
	targetIndex := s.findTargetIndex()
	printCentered(c.Row(0), canvas.Style{Fg: term.style.Colors(c.Theme).Full, Bold: true}, term.titles...)
	area := cropField(c.SubCanvas(0, 1, c.W, c.H-2), c.H-2)
	area.Clear(c.Heat[0])
	field := s.drawHeatmap(area, term.heatmap, term.isSum && s.motion.IsActive())
	s.drawRoleMarkers(field, term.heatmap, 0)
	s.makeItemsClickable(regions, field)

	d := s.search.State.Display
	index := s.findSelectedIndex()
	if index == targetIndex {
		index = findDefaultIndex(d)
	}
	mark := screen.RoleMarks[d.Items[index].Role]
	if mark == "" {
		mark = "?"
		s.drawItemMarker(field, term.heatmap, index, mark)
	}
	var texts []string
	for _, decimalCount := range []int{2, 1, 0} {
		text := "T " + plaintext.FormatFixed(term.values[targetIndex], decimalCount)
		if index != targetIndex {
			text += "  " + mark + " " + plaintext.FormatFixed(term.values[index], decimalCount)
		}
		texts = append(texts, text, strings.Replace(text, "  ", " ", 1))
	}
	printCentered(c.Row(c.H-1), c.TextStyle(), texts...)
}
