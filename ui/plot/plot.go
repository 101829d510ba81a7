// Package plot describes each plot once, as a plain value, and draws it in terminal cells or as SVG.
package plot

import (
	"math"
	"slices"
)

// Plot is one set of axes.
type Plot struct {
	Title  string
	X, Y   Axis
	Layers []Layer
}

// WithoutLabels drops the legend and the axis labels, for a plot that stands beside their names.
func (p Plot) WithoutLabels() Plot {
	p.X.Label, p.Y.Label = "", ""
	p.Layers = slices.Clone(p.Layers)
	for i, l := range p.Layers {
		if l.isInLegend() {
			p.Layers[i].Label = ""
		}
	}
	return p
}

func (l Layer) isInLegend() bool { return l.Label != "" && l.Mark != Rule && l.Mark != Threshold }

// Scale spaces values along an axis.
type Scale int

// The scales.
const (
	LinearScale Scale = iota
	LogScale
	SqrtScale // gives small values more room
)

// Axis is a range with a label.
type Axis struct {
	Label     string
	Min, Max  float64
	Scale     Scale
	IsPercent bool     // values are fractions
	HideTicks bool     // values mean little, as with a density, and get no ticks
	Names     []string // of the values 0, 1, …
}

// MarkType is how a layer is drawn.
type MarkType int

// The mark types.
const (
	Line      MarkType = iota // through X and Y
	Points                    // at X and Y
	Band                      // from Low to High along X
	Area                      // under X and Y, in full color between From and To
	Intervals                 // from Low to High at each Y, with a point at X
	Rule                      // vertical, at From
	Shade                     // the background between From and To
	Chain                     // a thin line
	Contour                   // a thin dashed line, cut off at the axes
	Dots                      // small points at X and Y
	ErrorBars                 // from Low to High at each X
	Threshold                 // horizontal, at From
)

// Layer is one thing drawn.
type Layer struct {
	Mark            MarkType
	Style           SeriesStyle
	Label           string // for the legend, or beside a rule or threshold
	X, Y, Low, High []float64
	From, To        float64
	IsDashed        bool    // for a line
	Cursor          float64 // if not zero, the one x at which an area is drawn
}

// Position maps a value to its position along the axis, from 0 to 1.
func (a Axis) Position(x float64) float64 {
	switch a.Scale {
	case LogScale:
		return math.Log(x/a.Min) / math.Log(a.Max/a.Min)
	case SqrtScale:
		return math.Sqrt((x - a.Min) / (a.Max - a.Min))
	}
	return (x - a.Min) / (a.Max - a.Min)
}

// NewPaddedAxis returns an axis around low and high, with a margin as a fraction of their distance.
func NewPaddedAxis(label string, low, high, margin float64) Axis {
	const maxRange, minRelativePadding, minMagnitude = 1e300, 1e-6, 1e-3
	if !(high-low < maxRange) {
		low, high = 0, 1
	}
	padding := max(margin*(high-low), minRelativePadding*max(math.Abs(low), minMagnitude))
	return Axis{Label: label, Min: low - padding, Max: high + padding}
}

// Interpolate is linear between ascending xs, and flat beyond them.
func Interpolate(xs, ys []float64, x float64) float64 {
	i, _ := slices.BinarySearch(xs, x)
	if i == 0 || i == len(xs) {
		return ys[max(0, i-1)]
	}
	return ys[i-1] + (ys[i]-ys[i-1])*(x-xs[i-1])/(xs[i]-xs[i-1])
}
