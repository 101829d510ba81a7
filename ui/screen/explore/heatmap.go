package explore

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"overlook/model/display"
	"overlook/model/saliency"
	"overlook/ui/canvas"
	"overlook/ui/screen"
	"overlook/ui/widget"
)

// renderSpots returns a map with a round spot for each item, whose peak is that item's level from 0 to 1.
func renderSpots(d display.Display, levels []float64) saliency.Map {
	const minSide, minPointsPerItem, radiusInItems = 160, 8, 0.54
	side := max(minSide, int(minPointsPerItem/measureItem(d)))
	heatmap := saliency.Map{Width: side, Height: side, Values: make([]float32, side*side)}
	radius := radiusInItems * measureItem(d) * float64(side)
	for i, level := range levels {
		center := locateItem(d, i)
		centerX, centerY := center.X*float64(side), center.Y*float64(side)
		for y := max(0, int(centerY-radius)); y < min(side, int(centerY+radius)+1); y++ {
			for x := max(0, int(centerX-radius)); x < min(side, int(centerX+radius)+1); x++ {
				dx, dy := (float64(x)+0.5-centerX)/radius, (float64(y)+0.5-centerY)/radius
				// The biweight kernel reaches zero smoothly at the radius.
				kernel := max(0, 1-dx*dx-dy*dy)
				heatmap.Values[y*side+x] += float32(level * kernel * kernel)
			}
		}
	}
	return heatmap
}

// newItemScale returns the range of the items' saliencies, and their heatmap levels.
func (s *Screen) newItemScale() (scale screen.ColorScale, levels []float64) {
	saliencies := listTerm(s.search.Trial, saliency.Terms.Sum)
	format := newTermScale(s.search.Trial.Terms...).format
	low := slices.Min(saliencies)
	high := slices.Max(saliencies)
	sd := stat.PopStdDev(saliencies, nil)
	for _, value := range saliencies {
		levels = append(levels, saliency.NormalizeSaliency(value, high, sd))
	}
	computeLevel := func(fraction float64) float64 {
		return saliency.NormalizeSaliency(low+fraction*(high-low), high, sd)
	}
	return screen.ColorScale{LowLabel: format(low), HighLabel: format(high), ComputeLevel: computeLevel}, levels
}

// computeHeatmap returns the current trial's heatmap after fixationCount fixations.
func (s *Screen) computeHeatmap(fixationCount int) saliency.Map {
	if s.search.State.Settings.UsesPixels {
		heatmap := s.search.State.Evaluated.ComputeHeatmap(s.search.Weights(), fixationCount)
		return padHeatmap(s.search.State.Display, heatmap)
	}
	_, levels := s.newItemScale()
	return renderSpots(s.search.State.Display, levels)
}

// readItemLevel returns the heatmap level at the center of the item at index.
func readItemLevel(heatmap saliency.Map, d display.Display, index int) float64 {
	center := locateItem(d, index)
	x, y := int(center.X*float64(heatmap.Width)), int(center.Y*float64(heatmap.Height))
	return float64(heatmap.Values[y*heatmap.Width+x])
}

// drawFlatSpots fills a disc at each item's peak level, where too few cells would miss the peaks.
func drawFlatSpots(field canvas.Canvas, heatmap saliency.Map, d display.Display) {
	const coreFraction, rimLevel = 0.6, 0.55 // of the radius, and of the peak
	radius := measureItem(d) / 2
	itemIndices := d.ListItemIndices()
	field.DrawImage(1, 1, func(left, top, right, bottom float64) (canvas.Color, float64) {
		position := canvas.Position{X: (left + right) / 2, Y: (top + bottom) / 2}
		cell := findNearestCell(d, position)
		center := locateCell(d, cell)
		index := itemIndices[d.Layout.ComputeIndex(cell)]
		distance := math.Hypot(position.X-center.X, position.Y-center.Y) / radius
		if index < 0 || distance >= 1 {
			return field.HeatColor(0), 0
		}
		level := readItemLevel(heatmap, d, index)
		if distance > coreFraction {
			level *= rimLevel
		}
		return field.HeatColor(level), level
	})
}

// drawHeatmap fills the middle of c, and returns that field. It uses no pixels if isChanging is set.
func (s *Screen) drawHeatmap(c canvas.Canvas, heatmap saliency.Map, isChanging bool) canvas.Canvas {
	const minFlatItemHeight, minSmoothItemHeight = 1.4, 2.9 // in rows
	field := cropField(c, min(c.H, c.W/2))
	d := s.search.State.Display
	if isChanging {
		field = field.WithoutGraphics()
	}
	switch {
	case s.search.State.Settings.UsesPixels || countItemRows(field, d) < minFlatItemHeight:
		screen.DrawHeatmap(field, heatmap)
	case !c.HasGraphics() && countItemRows(field, d) < minSmoothItemHeight:
		drawFlatSpots(field, heatmap, d)
	default:
		screen.DrawSmoothHeatmap(field, heatmap)
	}
	return field
}

// drawItemMarker labels the item at index without hiding its heatmap color.
func (s *Screen) drawItemMarker(field canvas.Canvas, heatmap saliency.Map, index int, label string) {
	d := s.search.State.Display
	style := screen.SelectStyleOnHeat(field.Theme, readItemLevel(heatmap, d, index))
	screen.Marker{Position: locateItem(d, index), Label: label}.Draw(field, style)
}

// drawRoleMarkers labels the target and the singleton, unless they are in the drawn scanpath of
// fixationCount fixations.
func (s *Screen) drawRoleMarkers(field canvas.Canvas, heatmap saliency.Map, fixationCount int) {
	trial := s.search.Trial
	for i, item := range trial.Display.Items {
		rank := trial.FirstFixationRanks[i]
		isInScanpath := rank > s.findFirstDrawnFixation() && rank <= fixationCount
		if item.Role != display.Distractor && !isInScanpath {
			s.drawItemMarker(field, heatmap, i, screen.RoleMarks[item.Role])
		}
	}
}

func (s *Screen) drawSaliency(f widget.Frame) {
	state := &s.search.State
	trial := s.search.Trial
	scale, _ := s.newItemScale()
	if state.Observer.Method.IsAIM() { // whose map runs from its minimum to its maximum
		scale = screen.NewLinearScale("0", "1")
	} else if state.Settings.UsesPixels {
		scale = screen.NewLinearScale("0", scale.HighLabel)
	}
	field := s.drawHeatmap(screen.DrawHeatmapBorder(f, scale), s.playback.Heatmap, s.motion.IsActive())
	var markers []screen.Marker
	for i := s.findFirstDrawnFixation(); i < s.playback.ShownCount; i++ {
		fixation := trial.Fixations[i]
		marker := screen.Marker{Position: locatePixel(state.Display, fixation.Pixel), Label: strconv.Itoa(i + 1)}
		if fixation.Item >= 0 {
			marker.Label += screen.RoleMarks[state.Display.Items[fixation.Item].Role]
		}
		markers = append(markers, marker)
	}
	screen.DrawScanpath(field, markers)
	s.drawRoleMarkers(field, s.playback.Heatmap, s.playback.ShownCount)
	s.makeItemsClickable(f.Regions, field)
}
