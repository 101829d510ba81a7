package explore

import (
	"math"
	"slices"
	"strconv"

	"overlook/model/feature"
	"overlook/model/saliency"
	"overlook/ui/canvas"
	"overlook/ui/widget"
)

// selectFilterGrid returns the grid that shows the filters largest, each below a row for its label.
func selectFilterGrid(c canvas.Canvas) (columnCount, rowCount, filterHeight int) {
	columnCount, rowCount = feature.FilterCount, 1
	for columns := 1; columns <= feature.FilterCount; columns++ {
		rows := (feature.FilterCount + columns - 1) / columns
		if height := min(c.H/rows-1, (c.W/columns-1)/2); height > filterHeight {
			columnCount = columns
			rowCount = rows
			filterHeight = height
		}
	}
	return columnCount, rowCount, filterHeight
}

// drawFilters draws the ICA basis, and marks the filters with the largest effect on the selected item.
func (s *Screen) drawFilters(f widget.Frame) {
	const markedCount, minHeightForValues = 3, 4
	c := f.Inset(1)
	observer := s.search.State.Observer
	contributions := s.listContributions(s.findSelectedIndex())
	beliefs := observer.ListBeliefs()
	grid := c.SubCanvas(0, 1, c.W, c.H-1)
	columnCount, rowCount, height := selectFilterGrid(grid)
	legend := "ICA filters"
	hasValues := height >= minHeightForValues
	if contributions != nil && hasValues {
		legend = "ICA filter: its part in this bar; ★ largest"
	} else if contributions != nil {
		legend = "ICA filters; ★ largest effect on this bar"
	}
	c.Print(0, 0, c.DimStyle(), legend)
	format := newTermScale(s.search.Trial.Terms[s.findSelectedIndex()]).format
	for i, belief := range beliefs {
		tile := widget.CropTile(grid, columnCount, rowCount, i).SubCanvas(0, 0, 2*height, height+1)
		label := strconv.Itoa(i + 1)
		style := c.DimStyle()
		rank := slices.IndexFunc(contributions, func(contribution saliency.FeatureContribution) bool {
			return contribution.Name == belief.Name
		})
		if rank >= 0 && rank < markedCount {
			label += "★"
			style = c.AccentStyle()
		}
		if rank >= 0 && hasValues {
			label = canvas.SelectFitting(tile.W, label+": "+format(contributions[rank].Sum()), label)
		}
		tile.Print(0, 0, style, label)
		drawFilter(tile.SubCanvas(0, 1, tile.W, height), observer.Bank.Basis[i][:])
	}
}

// drawFilter draws a filter's weights around mid-gray, scaled by the largest of them.
func drawFilter(c canvas.Canvas, weights []float32) {
	const channelCount, midGray = 3, 127.5
	scale := midGray / max(float64(max(slices.Max(weights), -slices.Min(weights))), math.SmallestNonzeroFloat32)
	c.DrawImage(feature.PatchSize, feature.PatchSize, func(left, top, right, bottom float64) (canvas.Color, float64) {
		x, y := int((left+right)/2), int((top+bottom)/2)
		var channels [channelCount]uint8
		var level float64
		for i := range channels {
			value := midGray + scale*float64(weights[(y*feature.PatchSize+x)*channelCount+i])
			channels[i] = uint8(value)
			level += value / (2 * midGray * channelCount)
		}
		return c.QuantizeColor(channels[0], channels[1], channels[2]), level
	})
}
