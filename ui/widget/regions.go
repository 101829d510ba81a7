package widget

import (
	"image"
	"slices"

	"overlook/ui/canvas"
)

// Regions is what drawing a frame reveals about input: where the mouse acts, and how far each pane
// can scroll. Input is handled against a fresh rendering, so the two cannot disagree.
type Regions struct {
	regions      []Region
	scrollLimits map[PaneID]int
}

// Region is a rectangle of the window that responds to the mouse.
type Region struct {
	bounds      image.Rectangle
	handle      func(position image.Point) // relative to bounds; nil for a pane's background
	paneID      PaneID
	IsDraggable bool
}

// Handle runs the region's action for a position in the window.
func (r Region) Handle(position image.Point) { r.handle(position.Sub(r.bounds.Min)) }

// OnClick runs action when the mouse is pressed on c.
func (r *Regions) OnClick(c canvas.Canvas, action func()) {
	r.regions = append(r.regions, Region{bounds: c.Bounds(), handle: func(image.Point) { action() }})
}

// OnDrag runs action when the mouse is pressed on c, and whenever it moves until it is released.
// The position is relative to c, and may lie outside it.
func (r *Regions) OnDrag(c canvas.Canvas, action func(position image.Point)) {
	r.regions = append(r.regions, Region{bounds: c.Bounds(), handle: action, IsDraggable: true})
}

// OnDragFrom is OnDrag for an action that also needs the position at which the mouse was pressed.
func (r *Regions) OnDragFrom(c canvas.Canvas, action func(start, position image.Point)) {
	var start *image.Point // each press is handled against new regions
	r.OnDrag(c, func(position image.Point) {
		if start == nil {
			start = &position
		}
		action(*start, position)
	})
}

// Clear removes every mouse region so far, as a modal dialog must.
func (r *Regions) Clear() { r.regions = nil }

// FindRegion returns the topmost region with an action at position, and reports whether there is one.
func (r *Regions) FindRegion(position image.Point) (Region, bool) {
	for _, region := range slices.Backward(r.regions) {
		if position.In(region.bounds) && region.handle != nil {
			return region, true
		}
	}
	return Region{}, false
}

// FindPane returns the pane at position, or NoPane.
func (r *Regions) FindPane(position image.Point) PaneID {
	for _, region := range slices.Backward(r.regions) {
		if position.In(region.bounds) && region.paneID != NoPane {
			return region.paneID
		}
	}
	return NoPane
}

func (r *Regions) recordScrollLimit(id PaneID, maxOffset int) {
	if r.scrollLimits == nil {
		r.scrollLimits = map[PaneID]int{}
	}
	r.scrollLimits[id] = max(r.scrollLimits[id], maxOffset)
}
