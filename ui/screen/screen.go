// Package screen defines what the explorer needs from a screen, and holds the parts that several
// screens draw. Each screen is a subpackage that owns its state, panes and keys.
package screen

import (
	"image"

	"overlook/ui/widget"
	"overlook/ui/workspace"
)

// Screen is one tab of the explorer.
type Screen interface {
	// LayOut divides body into pages of panes. It must not change any state.
	LayOut(body image.Rectangle) []widget.Page
	// ListBindings returns the keys that apply now, in the order of the footer.
	ListBindings() widget.Bindings
	// DescribeStatus returns a few words for the header, which drops the items that exceed width.
	DescribeStatus(width int) string
	// Help returns a paragraph that explains the screen.
	Help() string
	// Export returns what the screen saves.
	Export() workspace.Export

	// Base has a default for each of the following.

	// Viewport returns the screen's focus and scroll positions.
	Viewport() *widget.Viewport
	// SetVisible is called when the screen is shown or hidden.
	SetVisible(isVisible bool)
	// Back leaves a mode of the screen, and reports whether there was one.
	Back() bool
	// ListOwnSliders returns the sliders whose values only this screen holds, which a workspace file
	// stores by name.
	ListOwnSliders() []widget.Slider
	// ListTourSteps returns the screen's part of the guided tour.
	ListTourSteps() []TourStep
}

// Base is embedded in a screen, and implements the optional methods of Screen.
type Base struct {
	IsVisible bool
	viewport  widget.Viewport
}

// Viewport implements Screen.
func (b *Base) Viewport() *widget.Viewport { return &b.viewport }

// SetVisible implements Screen.
func (b *Base) SetVisible(isVisible bool) { b.IsVisible = isVisible }

// Back implements Screen.
func (*Base) Back() bool { return false }

// ListOwnSliders implements Screen.
func (*Base) ListOwnSliders() []widget.Slider { return nil }

// ListTourSteps implements Screen.
func (*Base) ListTourSteps() []TourStep { return nil }

// ScrollKey scrolls the focused pane.
var ScrollKey = widget.Key{
	Groups: widget.VerticalArrows, Label: "↑↓", Summary: "scroll", Help: "scroll the pane (or k, j)",
}
