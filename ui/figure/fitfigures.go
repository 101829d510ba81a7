package figure

import (
	"fmt"
	"slices"

	"overlook/fit"
	"overlook/model/psychometric"
	"overlook/ui/plot"
)

// FormatHDILabel returns a label such as "95% HDI".
func FormatHDILabel(result fit.Result) string { return fmt.Sprintf("%.4g%% HDI", 100*result.HDILevel) }

func formatTitle(quantity psychometric.Quantity) string {
	return quantity.Name + ": " + quantity.Description
}

// FitFigureNames lists the name of every figure that NewFitFigures may return.
func FitFigureNames() []string {
	return []string{
		"curves", "predictions", "densities", "contrasts", "effects", "participant-links", "participant-curves",
		"participants", "traces",
	}
}

// NewFitFigures returns the figures of a finished fit that has the participants' estimates.
func NewFitFigures(result fit.Result) []plot.Figure {
	figures := []plot.Figure{
		newCurvesFigure(result),
		newPredictionsFigure(result),
		newDensitiesFigure(result),
		newContrastsFigure(result),
		newEffectsFigure(result),
		newLinkedParticipantsFigure(result),
		newParticipantCurvesFigure(result),
		newForestFigure(result),
		newTracesFigure(result),
	}
	return slices.DeleteFunc(figures, func(f plot.Figure) bool { return f.Plots == nil })
}

// newCurvesFigure overlays the conditions, in one plot per response.
func newCurvesFigure(result fit.Result) plot.Figure {
	figure := plot.Figure{
		Name: "curves", ColumnCount: 1,
		Caption: "Judgments pooled over the participants (points), " +
			"and the participants' mean fitted curve in each condition.",
	}
	for _, response := range result.Task.CountedResponses() {
		hasOtherResponse := func(c fit.Curve) bool { return c.Response != response }
		curves := slices.DeleteFunc(slices.Clone(result.Curves), hasOtherResponse)
		chart := NewCurvesPlot(curves...)
		chart.Layers = slices.DeleteFunc(chart.Layers, func(l plot.Layer) bool { return l.Mark == plot.Band })
		figure.Plots = append(figure.Plots, chart)
	}
	return figure
}

func newPredictionsFigure(result fit.Result) plot.Figure {
	figure := plot.Figure{
		Name: "predictions", ColumnCount: 2,
		Caption: "Each condition's pooled judgments, with the band that holds 95% of the posterior predictions.",
	}
	commonAxis := newCurveAxes(result.Curves).X
	for curves := range slices.Chunk(result.Curves, len(result.Task.CountedResponses())) {
		chart := NewCurvesPlot(curves...)
		chart.Title = curves[0].Condition
		chart.X = commonAxis
		clearLabels(chart.Layers)
		figure.Plots = append(figure.Plots, chart)
	}
	return figure
}

func newDensitiesFigure(result fit.Result) plot.Figure {
	figure := plot.Figure{
		Name: "densities", ColumnCount: 2,
		Caption: "The posterior of each population mean. The shaded part is the " + FormatHDILabel(result) + ".",
	}
	if result.Model.Preset == psychometric.PaperPreset {
		figure.Caption += " Derived quantities are means over the participants."
	}
	for _, quantity := range ListPlottedQuantities(result.Model) {
		figure.Plots = append(figure.Plots, stackDensities(NewDensityPlot(result.SelectMeans(quantity.Name), "")))
	}
	return figure
}

func newContrastsFigure(result fit.Result) plot.Figure {
	figure := plot.Figure{
		Name: "contrasts", ColumnCount: 2,
		Caption: "The posterior of each condition minus the baseline. " +
			"The shaded part is the " + FormatHDILabel(result) + ".",
	}
	for _, quantity := range ListPlottedQuantities(result.Model) {
		if contrasts := result.SelectContrasts(quantity.Name); len(contrasts) > 0 {
			figure.Plots = append(figure.Plots, stackDensities(NewContrastPlot(contrasts)))
		}
	}
	return figure
}

// NewEffectsPlot plots effects of one quantity and scale as intervals, from the top down.
func NewEffectsPlot(effects []fit.Effect) plot.Plot {
	const margin = 0.05
	first := effects[0]
	chart := plot.Plot{Title: formatTitle(first.Quantity), Y: newIndexAxis(len(effects), nil)}
	intervals := plot.Layer{Mark: plot.Intervals, Style: plot.Foreground}
	var estimates []fit.Estimate
	for _, effect := range slices.Backward(effects) {
		name := effect.Effect
		hasOtherLevels := func(other fit.Effect) bool { return other.Effect == name && other.Level != effect.Level }
		if slices.ContainsFunc(effects, hasOtherLevels) {
			name += " " + effect.Level
		}
		addInterval(&intervals, float64(len(chart.Y.Names)), effect.Summary)
		chart.Y.Names = append(chart.Y.Names, name)
		estimates = append(estimates, effect.Estimate)
	}
	label := "effect on " + FormatLabel(first.Quantity)
	if first.Scale == fit.RatioScale {
		chart.Title += ", as a ratio"
		label = "ratio of " + first.Name
	}
	chart.X = newHDIAxis(label, estimates, margin, first.Scale.NullValue())
	chart.Layers = []plot.Layer{{Mark: plot.Rule, From: first.Scale.NullValue()}, intervals}
	return chart
}

func newEffectsFigure(result fit.Result) plot.Figure {
	figure := plot.Figure{
		Name: "effects", ColumnCount: 2, IsCompact: true,
		Caption: "The posterior median and " + FormatHDILabel(result) + " of each effect. " +
			"The dashed line is no effect.",
	}
	for _, quantity := range ListPlottedQuantities(result.Model) {
		for _, scale := range []fit.Scale{fit.NaturalScale, fit.RatioScale} {
			if effects := result.SelectEffects(quantity.Name, scale); len(effects) > 0 {
				figure.Plots = append(figure.Plots, NewEffectsPlot(effects))
			}
		}
	}
	return figure
}

func newForestFigure(result fit.Result) plot.Figure {
	figure := plot.Figure{
		Name: "participants", ColumnCount: 3, Legend: newConditionLegend(result),
		Caption: "Each participant's posterior median and " + FormatHDILabel(result) + ".",
	}
	for _, parameter := range result.Model.Parameters {
		chart := NewForestPlot(result.Select(fit.Individual, parameter.Name))
		chart.Title = formatTitle(parameter.Quantity)
		clearLabels(chart.Layers)
		figure.Plots = append(figure.Plots, chart)
	}
	return figure
}

func newTracesFigure(result fit.Result) plot.Figure {
	const pointCount = 300
	figure := plot.Figure{
		Name: "traces", ColumnCount: 2, IsCompact: true,
		Caption: "The chains, one color each. After the shaded warm-up they should be hard to tell apart.",
	}
	for _, estimate := range result.Estimates {
		if estimate.Kind == fit.Mean {
			chart := NewTracePlot([]fit.Estimate{estimate}, pointCount)
			chart.Layers[0].Label = ""
			chart.Title = estimate.Name + ", " + FormatCondition(estimate)
			figure.Plots = append(figure.Plots, chart)
		}
	}
	return figure
}
