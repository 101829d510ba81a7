package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"overlook/fit"
	"overlook/fit/posterior"
	"overlook/model/psychometric"
	"overlook/ui/plot"
)

// FormatLabel names a quantity with its unit.
func FormatLabel(quantity psychometric.Quantity) string {
	if quantity.Unit == "" {
		return quantity.Name
	}
	return fmt.Sprintf("%s (%s)", quantity.Name, quantity.Unit)
}

// ListPlottedQuantities returns the quantities that get a plot: the parameters, and the derived rates.
func ListPlottedQuantities(model psychometric.Model) []psychometric.Quantity {
	quantities := model.Quantities()
	derived := slices.DeleteFunc(quantities[len(model.Parameters):], func(q psychometric.Quantity) bool {
		return q == psychometric.PSS || q == psychometric.Width
	})
	return quantities[:len(model.Parameters)+len(derived)]
}

// SelectConditionStyle gives a condition the same color everywhere, by its fit.Result.RankCondition.
// The baseline is gray, and the first other condition is blue, like the singleton and the probe.
func SelectConditionStyle(rank int) plot.SeriesStyle {
	switch rank {
	case fit.NoCondition:
		return plot.Foreground
	case fit.BaselineRank:
		return plot.Neutral
	default:
		return plot.SeriesStyle(rank - 1)
	}
}

// FormatCondition returns the name of an estimate's condition, or a label for all conditions.
func FormatCondition(estimate fit.Estimate) string {
	return cmp.Or(string(estimate.Condition), "(shared)")
}

// newHDIAxis returns an axis around some values and the estimates' HDIs, each widened by a fraction of itself.
func newHDIAxis(label string, estimates []fit.Estimate, margin float64, values ...float64) plot.Axis {
	const axisMargin = 0.02
	values = slices.Clone(values)
	for _, e := range estimates {
		low, high := min(e.HDI[0], e.DefaultHDI[0]), max(e.HDI[1], e.DefaultHDI[1])
		values = append(values, low-margin*(high-low), high+margin*(high-low))
	}
	return plot.NewPaddedAxis(label, slices.Min(values), slices.Max(values), axisMargin)
}

// newDensityAxes returns empty axes for densities. Adding a layer raises the y axis to fit it.
func newDensityAxes(estimates []fit.Estimate, values ...float64) plot.Plot {
	const margin = 0.35
	quantity := estimates[0].Quantity
	return plot.Plot{
		Title: formatTitle(quantity),
		X:     newHDIAxis(FormatLabel(quantity), estimates, margin, values...),
		Y:     plot.Axis{Label: "posterior density", HideTicks: true, Max: math.SmallestNonzeroFloat64},
	}
}

// addDensity gives layer the density of some chains, and adds it. summary sets the bandwidth.
func addDensity(chart *plot.Plot, layer plot.Layer, chains [][]float64, summary posterior.Summary) {
	const pointCount, headroom = 161, 1.02
	layer.X = floats.Span(make([]float64, pointCount), chart.X.Min, chart.X.Max)
	width := summary.DefaultHDI[1] - summary.DefaultHDI[0]
	layer.Y = posterior.EstimateDensity(chains, width, chart.X.Min, chart.X.Max, pointCount)
	chart.Y.Max = max(chart.Y.Max, headroom*floats.Max(layer.Y))
	chart.Layers = append(chart.Layers, layer)
}

// NewDensityPlot plots posteriors of one quantity, with labeled rules at some values.
func NewDensityPlot(estimates []fit.Estimate, ruleLabel string, ruleValues ...float64) plot.Plot {
	return NewPinnedDensityPlot(estimates, nil, ruleLabel, ruleValues...)
}

// NewPinnedDensityPlot is NewDensityPlot with the outlines of pinned posteriors of the same quantity.
func NewPinnedDensityPlot(estimates, pinned []fit.Estimate, ruleLabel string, ruleValues ...float64) plot.Plot {
	chart := newDensityAxes(slices.Concat(estimates, pinned), ruleValues...)
	for _, e := range estimates {
		layer := plot.Layer{
			Mark: plot.Area, Style: SelectConditionStyle(e.ConditionRank), Label: FormatCondition(e),
			From: e.HDI[0], To: e.HDI[1],
		}
		addDensity(&chart, layer, e.Trace.Draws(), e.Summary)
	}
	for _, e := range pinned {
		addPinnedDensity(&chart, e)
	}
	for _, value := range ruleValues {
		chart.Layers = append(chart.Layers, plot.Layer{Mark: plot.Rule, From: value, Label: ruleLabel})
	}
	return chart
}

// NewContrastPlot plots the contrasts of one quantity.
func NewContrastPlot(contrasts []fit.Contrast) plot.Plot {
	var estimates []fit.Estimate
	for _, contrast := range contrasts {
		estimates = append(estimates, contrast.Estimate)
	}
	chart := NewDensityPlot(estimates, "", 0)
	chart.Title = contrasts[0].Name + " against " + contrasts[0].Baseline
	chart.X.Label = "difference in " + chart.X.Label
	return chart
}

// addInterval adds a median and HDI to a layer of Intervals.
func addInterval(layer *plot.Layer, y float64, summary posterior.Summary) {
	appendLayerPoint(layer, summary.Median, y)
	layer.Low = append(layer.Low, summary.HDI[0])
	layer.High = append(layer.High, summary.HDI[1])
}

// NewForestPlot plots the HDIs of participants, one row each, from the top down.
func NewForestPlot(individuals []fit.Estimate) plot.Plot {
	const maxNameCount = 100
	rowCount := len(individuals)
	chart := plot.Plot{
		X: newHDIAxis(FormatLabel(individuals[0].Quantity), individuals, 0),
		Y: newIndexAxis(rowCount, make([]string, rowCount)),
	}
	for i, e := range individuals {
		if i == 0 || e.Condition != individuals[i-1].Condition {
			layer := plot.Layer{
				Mark: plot.Intervals, Style: SelectConditionStyle(e.ConditionRank), Label: FormatCondition(e),
			}
			chart.Layers = append(chart.Layers, layer)
		}
		addInterval(&chart.Layers[len(chart.Layers)-1], float64(rowCount-1-i), e.Summary)
		chart.Y.Names[rowCount-1-i] = e.Participant
	}
	if rowCount > maxNameCount {
		chart.Y.Names = nil
		chart.Y.HideTicks = true
		chart.Y.Label = "participants"
	}
	return chart
}
