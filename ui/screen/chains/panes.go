package chains

import (
	"fmt"
	"math"

	"overlook/fit"
	"overlook/fit/posterior"
	"overlook/ui/canvas"
	"overlook/ui/figure"
	"overlook/ui/plot"
	"overlook/ui/screen"
	"overlook/ui/widget"
)

func (s *Screen) drawJoint(f widget.Frame) {
	result := s.run.Result
	x, y := s.selectEstimate(0), s.selectEstimate(min(1, len(result.Model.Parameters)-1))
	screen.DrawProgress(f, s.run, f.DrawBorder("Posterior"))
	figure.NewJointPlot(result.Model, x, y, s.trajectories).Draw(f.Inset(1))
	drawChainLegend(f.Inset(1).Row(0), result.Sampler.ChainCount)
	condition := result.Data.Conditions[s.conditionIndex]
	style := figure.SelectConditionStyle(result.RankCondition(s.conditionIndex))
	border := f.SubCanvas(1, f.H-1, f.W-2, 1)
	key := " " + string(style.Marker()) + " " + condition + " "
	end := border.Print(0, 0, style.NewTextStyle(f.Theme), key)
	f.OnClick(border.SubCanvas(0, 0, end, 1), func() { s.moveCondition(1) })
	if label := " simulated "; s.workspace.Fit.IsSimulated() && end+len(label) <= border.W {
		border.PrintRight(border.W, 0, f.DimStyle(), label)
	}
}

func (s *Screen) selectDiagnosedEstimate() fit.Estimate {
	return s.selectEstimate(s.getParameterIndex())
}

func (s *Screen) drawTrace(f widget.Frame) {
	estimate := s.selectDiagnosedEstimate()
	c := f.Inset(1)
	titleEnd := f.DrawBorder("Trace of " + figure.FormatLabel(estimate.Quantity))
	f.OnClick(f.SubCanvas(0, 0, titleEnd, 1), s.selectNextParameter)
	if count := s.run.Result.DivergenceCount; count > 0 {
		f.PrintRight(f.W-1, 0, canvas.Style{Fg: f.Warning, Bold: true}, fmt.Sprintf(" %d divergent ", count))
	}
	if f.Depth == canvas.NoColor {
		f.DrawCaption("warm-up ends at ┊")
	} else {
		f.DrawCaption("shaded: warm-up")
	}
	screen.DrawTrace(c, c.W, estimate)
}

func (s *Screen) drawDensities(f widget.Frame) {
	estimate := s.selectDiagnosedEstimate()
	f.DrawBorder("Density per chain")
	figure.NewChainDensityPlot(estimate).Draw(f.Inset(1))
}

func (s *Screen) drawAutocorrelation(f widget.Frame) {
	f.DrawBorder("Autocorrelation")
	figure.NewAutocorrelationPlot(s.selectDiagnosedEstimate()).Draw(f.Inset(1))
}

// drawDiagnostic plots the history of one statistic, and writes its latest value into the title.
func (s *Screen) drawDiagnostic(
	f widget.Frame, name string, latest screen.Diagnostic, read func(posterior.Summary) float64,
	newPlot func(drawCounts, values []float64) plot.Plot,
) {
	titleEnd := f.DrawBorder(name)
	if len(s.history) == 0 {
		f.Inset(1).PrintParagraph(0, f.DimStyle(), "This starts after the warm-up.")
		return
	}
	f.SubCanvas(0, 0, f.W-1, 1).Print(titleEnd, 0, latest.Style(f.Theme), latest.String()+" ")
	index := s.findEstimateIndex(s.getParameterIndex())
	var drawCounts, values []float64
	for _, point := range s.history {
		drawCounts = append(drawCounts, float64(point.drawCount))
		values = append(values, read(point.summaries[index]))
	}
	drawCounts = append(drawCounts, float64(s.run.Result.Sampler.DrawCount))
	values = append(values, read(s.selectDiagnosedEstimate().Summary))
	f.DrawCaption("draws per chain")
	newPlot(drawCounts, values).Draw(f.Inset(0))
}

func (s *Screen) drawRHat(f widget.Frame) {
	const floor, ceiling = 0.995, 5
	rHat, _ := screen.FormatDiagnostics(s.selectDiagnosedEstimate(), s.run.Result.Sampler.MinESS)
	read := func(summary posterior.Summary) float64 { return summary.RHat }
	s.drawDiagnostic(f, "R-hat", rHat, read, func(drawCounts, values []float64) plot.Plot {
		return figure.NewDiagnosticPlot(drawCounts, values, posterior.MaxRHat, floor, ceiling)
	})
}

func (s *Screen) drawESS(f widget.Frame) {
	minESS := s.run.Result.Sampler.MinESS
	_, ess := screen.FormatDiagnostics(s.selectDiagnosedEstimate(), minESS)
	read := func(summary posterior.Summary) float64 { return min(summary.ESSBulk, summary.ESSTail) }
	s.drawDiagnostic(f, "ESS", ess, read, func(drawCounts, values []float64) plot.Plot {
		return figure.NewDiagnosticPlot(drawCounts, values, minESS, 0, math.MaxFloat64)
	})
}

// drawChainLegend writes the chains' markers at the right end of row, if they fit there.
func drawChainLegend(row canvas.Canvas, chainCount int) {
	const label, maxMarkerCount = "chains", 4
	markerCount := min(chainCount, maxMarkerCount)
	width := len(label) + 2*markerCount
	x := row.W - width
	if !row.IsBlank(x-1, 0, width+1) {
		return
	}
	x = row.Print(x, 0, row.DimStyle(), label)
	for chainIndex := range markerCount {
		style := plot.ChainStyle(chainIndex)
		x = row.Print(x+1, 0, style.NewTextStyle(row.Theme), string(style.Marker()))
	}
}
