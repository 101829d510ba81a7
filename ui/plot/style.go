package plot

import (
	"overlook/ui/canvas"
)

// SeriesStyle is the index of a series, or one of the following.
type SeriesStyle int

// The styles that are not a series.
const (
	Neutral    SeriesStyle = -1 - iota // a baseline or a reference
	Good                               // a result of the search model
	Accent                             // what has the focus
	Foreground                         // rules, in the color of text
	TaskTerm
	GenericTerm
	Warning
	firstChain // further chains follow, downward
)

// ChainStyle returns the style of a Markov chain. No series has these colors.
func ChainStyle(chainIndex int) SeriesStyle { return firstChain - SeriesStyle(chainIndex) }

// Colors returns the style's color in a theme.
func (s SeriesStyle) Colors(theme *canvas.Theme) canvas.ColorVariants {
	newSolid := func(color canvas.Color) canvas.ColorVariants { return canvas.ColorVariants{Full: color, Muted: color} }
	switch {
	case s >= 0:
		return theme.Series[int(s)%len(theme.Series)]
	case s <= firstChain:
		return theme.Chains[int(firstChain-s)%len(theme.Chains)]
	case s == Neutral:
		return theme.Neutral
	case s == Good:
		return theme.Good
	case s == Foreground:
		return canvas.ColorVariants{Full: theme.Text, Muted: theme.Neutral.Muted}
	}
	return newSolid([...]canvas.Color{
		-Accent: theme.Accent, -TaskTerm: theme.Task, -GenericTerm: theme.Generic,
		-Warning: theme.Warning,
	}[-s])
}

// markerShape tells series apart without color.
type markerShape int

const (
	disc markerShape = iota
	square
	triangle
	diamond
	ring // for Neutral only
)

func (s SeriesStyle) selectShape() markerShape {
	switch {
	case s >= 0:
		return markerShape(s) % ring
	case s <= firstChain:
		return markerShape(firstChain-s) % ring
	case s == Neutral:
		return ring
	case s == GenericTerm:
		return square
	default:
		return disc
	}
}

// Marker returns the glyph of the style's points, and of its key in a legend.
func (s SeriesStyle) Marker() rune {
	return [...]rune{disc: '●', square: '■', triangle: '▲', diamond: '◆', ring: '○'}[s.selectShape()]
}

// NewTextStyle returns the style of text and glyphs in the series' color.
func (s SeriesStyle) NewTextStyle(theme *canvas.Theme) canvas.Style {
	return canvas.Style{Fg: s.Colors(theme).Full}
}
