package widget

import (
	"slices"

	"overlook/ui/canvas"
)

// Viewport holds a screen's focus and scroll positions. The zero value focuses the first pane.
type Viewport struct {
	Focus PaneID

	scrollOffsets map[PaneID]int
	pendingScroll int
}

// NormalizeFocus moves the focus to the first pane if the focused one is not in pages.
func (v *Viewport) NormalizeFocus(pages []Page) {
	if ids := ListFocusOrder(pages); !slices.Contains(ids, v.Focus) {
		v.Focus = ids[0]
	}
}

// MoveFocus moves the focus by one pane in the given direction.
func (v *Viewport) MoveFocus(pages []Page, direction int) {
	ids := ListFocusOrder(pages)
	v.Focus = ids[WrapIndex(slices.Index(ids, v.Focus)+direction, len(ids))]
}

// FindPage returns the index of the page with the focus.
func (v *Viewport) FindPage(pages []Page) int {
	return max(0, slices.IndexFunc(pages, func(page Page) bool { return page.Contains(v.Focus) }))
}

// Scroll asks to scroll the focused pane by rowCount rows. ApplyScroll carries that out.
func (v *Viewport) Scroll(rowCount int) { v.pendingScroll += rowCount }

// HasPendingScroll reports whether ApplyScroll has anything to do.
func (v *Viewport) HasPendingScroll() bool { return v.pendingScroll != 0 }

// ApplyScroll scrolls within the limit that drawing the pane recorded in regions.
func (v *Viewport) ApplyScroll(regions *Regions) {
	if v.scrollOffsets == nil {
		v.scrollOffsets = map[PaneID]int{}
	}
	maxOffset := regions.scrollLimits[v.Focus]
	v.scrollOffsets[v.Focus] = Clamp(min(v.scrollOffsets[v.Focus], maxOffset)+v.pendingScroll, 0, maxOffset)
	v.pendingScroll = 0
}

// DrawPage draws every pane of a page onto the window.
func (v *Viewport) DrawPage(window canvas.Canvas, page Page, regions *Regions) {
	for _, pane := range page {
		regions.regions = append(regions.regions, Region{bounds: pane.Bounds, paneID: pane.ID})
		pane.Draw(Frame{
			Canvas:       Crop(window, pane.Bounds),
			Regions:      regions,
			IsFocused:    pane.ID == v.Focus,
			id:           pane.ID,
			scrollOffset: v.scrollOffsets[pane.ID],
		})
	}
}
