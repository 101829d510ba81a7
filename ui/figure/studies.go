package figure

import (
	"fmt"
	"slices"

	"overlook/model/psychometric"
	"overlook/sim/reproduce"
	"overlook/sim/search"
	"overlook/ui/plot"
)

// NewScorecardFigures returns the figures of the measurements in scorecard.
func NewScorecardFigures(scorecard reproduce.Scorecard) []plot.Figure {
	return []plot.Figure{
		NewTaskSuiteFigure(scorecard.TaskSuite),
		newPixelTaskFigure(scorecard),
		newFeatureLevelFigure(scorecard),
		newRecoveryFigure(scorecard.Recoveries),
		NewHumanFigure(scorecard.Humans),
	}
}

func newPixelTaskFigure(scorecard reproduce.Scorecard) plot.Figure {
	figure := plot.Figure{Name: "pixel-tasks", ColumnCount: 2, Footnote: "Simulated on pixels. " + search.SceneLegend}
	for i, result := range scorecard.PixelTasks {
		figure.Plots = append(figure.Plots, NewSearchTimePlot(i+1, result.Task, result.Curves))
	}
	figure.Plots = append(figure.Plots, NewMixturePlot(scorecard.PixelMixtures))
	return figure
}

// newFeatureLevelFigure plots blindness at the object level and at the pixel level.
func newFeatureLevelFigure(scorecard reproduce.Scorecard) plot.Figure {
	objectPlot := NewBlindnessPlot(scorecard.ObjectSweep)
	objectPlot.Title = "Object level"
	pixelPlot := newMarkedBlindnessPlot(scorecard.PixelSweep)
	pixelPlot.Title = "Pixel level"
	footnote := fmt.Sprintf("Simulated. Objects: %s. Pixels: %s.",
		search.Default.DescribeFully(), search.PixelBlindness.DescribeFully())
	return plot.Figure{Name: "blindness", ColumnCount: 2, Plots: []plot.Plot{objectPlot, pixelPlot}, Footnote: footnote}
}

// newRecoveryFigure has one plot per quantity, in the order of first occurrence in recoveries.
func newRecoveryFigure(recoveries []reproduce.Recovery) plot.Figure {
	figure := plot.Figure{Name: "tva-recovery", ColumnCount: 2}
	isPlotted := map[psychometric.Quantity]bool{}
	for _, recovery := range recoveries {
		if !isPlotted[recovery.Quantity] {
			isPlotted[recovery.Quantity] = true
			figure.Plots = append(figure.Plots, newRecoveryPlot(recovery.Quantity, recoveries))
		}
	}
	return figure
}

// newRecoveryPlot plots the recovered and the published values of quantity, with one row per study and condition.
func newRecoveryPlot(quantity psychometric.Quantity, recoveries []reproduce.Recovery) plot.Plot {
	const (
		publishedOffset = 0.25 // in rows
		paddingFraction = 0.05
	)
	recovered := plot.Layer{Mark: plot.Intervals, Label: "recovered ± 2 SD"}
	published := plot.Layer{Mark: plot.Points, Style: 1, Label: "published"}
	var rowNames []string
	for _, recovery := range slices.Backward(recoveries) {
		if recovery.Quantity != quantity {
			continue
		}
		row := float64(len(rowNames))
		rowNames = append(rowNames, recovery.Study+", "+recovery.Condition)
		appendLayerPoint(&recovered, recovery.Mean, row)
		recovered.Low = append(recovered.Low, recovery.Mean-2*recovery.SD)
		recovered.High = append(recovered.High, recovery.Mean+2*recovery.SD)
		appendLayerPoint(&published, recovery.Published, row+publishedOffset)
	}
	low, high := slices.Min(recovered.Low), slices.Max(recovered.High)
	return plot.Plot{
		Title:  quantity.Name + " in simulated studies",
		X:      plot.NewPaddedAxis(FormatLabel(quantity), low, high, paddingFraction),
		Y:      newIndexAxis(len(rowNames), rowNames),
		Layers: []plot.Layer{recovered, published},
	}
}
