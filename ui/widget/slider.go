package widget

import (
	"image"
	"math"

	"overlook/ui/canvas"
	"overlook/ui/plot"
)

// Slider selects one of some ascending values.
type Slider struct {
	Name   string
	Text   string // the value, as shown
	Value  float64
	Values []float64
	Scale  plot.Scale
	Set    func(value float64)
}

// ListSteps returns low, low + step, …, high.
func ListSteps(low, high, step float64) []float64 {
	const resolution = 1e6 // removes the rounding error of the multiplication
	var values []float64
	for i := 0.0; low+i*step <= high+step/2; i++ {
		values = append(values, math.Round((low+i*step)*resolution)/resolution)
	}
	return values
}

func (s Slider) newAxis() plot.Axis {
	return plot.Axis{Min: s.Values[0], Max: s.Values[len(s.Values)-1], Scale: s.Scale}
}

// findNearestIndex returns the index of the value nearest to a position on the track, from 0 to 1.
func (s Slider) findNearestIndex(position float64) int {
	computeDistance := func(index int) float64 { return math.Abs(s.newAxis().Position(s.Values[index]) - position) }
	nearest := 0
	for i := range s.Values {
		if computeDistance(i) < computeDistance(nearest) {
			nearest = i
		}
	}
	return nearest
}

// Index returns the index of the value nearest to Value.
func (s Slider) Index() int {
	return s.findNearestIndex(s.newAxis().Position(max(s.Value, s.Values[0])))
}

// MoveTo calls Set with the value at index, or at the nearer end, if that is a change.
func (s Slider) MoveTo(index int) {
	if value := s.Values[Clamp(index, 0, len(s.Values)-1)]; value != s.Value {
		s.Set(value)
	}
}

// SliderGroup is a screen's sliders, of which the arrow keys move the selected one.
type SliderGroup struct {
	// List returns the sliders with their present values. It is never empty.
	List          func() []Slider
	selectedIndex int
}

var sliderKeys = struct{ move, moveFast, choose Key }{
	move:     Key{HorizontalArrows, "←→", "slide", "move the slider (or h, l); with shift, faster"},
	moveFast: Key{Groups: [][]string{{"shift+left", "H"}, {"shift+right", "L"}}},
	choose:   Key{VerticalArrows, "↑↓", "slider", "choose a slider (or k, j)"},
}

// Selected returns the index of the selected slider.
func (g *SliderGroup) Selected() int { return min(g.selectedIndex, len(g.List())-1) }

// Select makes the arrow keys move the slider with the given index.
func (g *SliderGroup) Select(index int) { g.selectedIndex = index }

// BindMovement returns the keys that move the selected slider.
func (g *SliderGroup) BindMovement() Bindings {
	const fastStepCount = 5
	move := func(stepCount int) {
		slider := g.List()[g.Selected()]
		slider.MoveTo(slider.Index() + stepCount)
	}
	return Bindings{
		sliderKeys.move.BindDirection(move),
		sliderKeys.moveFast.BindDirection(func(direction int) { move(fastStepCount * direction) }),
	}
}

// BindSelection returns the keys that select another slider.
func (g *SliderGroup) BindSelection() Binding {
	return sliderKeys.choose.BindDirection(func(direction int) {
		g.selectedIndex = WrapIndex(g.Selected()+direction, len(g.List()))
	})
}

// MakeDraggable lets the mouse move a slider across the width of c.
func (g *SliderGroup) MakeDraggable(regions *Regions, c canvas.Canvas, index int) {
	regions.OnDrag(c, func(position image.Point) {
		if sliders := g.List(); index < len(sliders) {
			g.selectedIndex = index
			sliders[index].MoveTo(sliders[index].findNearestIndex(float64(position.X) / float64(max(1, c.W-1))))
		}
	})
}

// DrawTrack draws a slider's track and knob in one row.
func (g *SliderGroup) DrawTrack(regions *Regions, c canvas.Canvas, index int) {
	slider := g.List()[index]
	style := c.DimStyle()
	if index == g.Selected() {
		style = canvas.Style{Fg: c.Accent}
	}
	knob := slider.newAxis().Column(slider.Value, c.W)
	for x := range c.W {
		if x < knob {
			c.Set(x, 0, '━', style)
		} else {
			c.Set(x, 0, '─', canvas.Style{Fg: c.Faint})
		}
	}
	c.Set(knob, 0, '●', style)
	g.MakeDraggable(regions, c, index)
}

// Draw draws a slider in one row, between its name and its value. It returns the track.
func (g *SliderGroup) Draw(regions *Regions, c canvas.Canvas, index, nameWidth int) canvas.Canvas {
	const markerWidth, valueWidth = 2, 8
	slider := g.List()[index]
	style := c.DimStyle()
	if index == g.Selected() {
		style = c.AccentStyle()
		c.Set(0, 0, '▸', style)
	}
	c.Print(1, 0, style, slider.Name)
	c.PrintRight(c.W, 0, c.TextStyle(), slider.Text)
	track := c.SubCanvas(nameWidth+markerWidth, 0, max(0, c.W-nameWidth-markerWidth-valueWidth), c.H)
	g.DrawTrack(regions, track.Row(0), index)
	return track
}
