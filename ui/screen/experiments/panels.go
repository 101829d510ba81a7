package experiments

import (
	"fmt"

	"overlook/model/display"
	"overlook/sim/search"
	"overlook/ui/plot"
)

// panel describes what accompanies one plot of figure.NewTaskSuitePlots or figure.NewHumanPlots.
type panel struct {
	// claim is the paper's result, in a sentence.
	claim      string
	conditions []condition
	// isConditionOnXAxis reports that each condition is one point of the plot, rather than one series.
	isConditionOnXAxis bool
	selectedIndex      int
}

// condition is one scene of a panel.
type condition struct {
	scene search.Scene
	label string
	x     float64 // on the plot, if the panel has isConditionOnXAxis
}

// taskCount is the number of panels that show the paper's tasks. Those of its predictions follow.
const taskCount = 6

// simulatedPanelCount is the number of panels of the tasks and the predictions. Those of human data follow.
const simulatedPanelCount = taskCount + 3

func listPanels() []panel {
	tasks := search.Tasks()
	popOut := newPanel("A target pops out from a difference of about 20°.", tasks[0].Conditions...)
	popOut.isConditionOnXAxis = true
	popOut.selectedIndex = len(popOut.conditions) / 3
	for i, c := range popOut.conditions {
		popOut.conditions[i].x = c.scene.Distractors[0].Angle
	}
	similarity := newPanel("At high ratios, a target-like singleton is seen sooner.", search.SimilarityScenes()...)
	for i, c := range similarity.conditions {
		similarity.conditions[i].label = fmt.Sprintf("S %s %g°", c.scene.Singleton.Color, c.scene.Singleton.Angle)
	}
	return []panel{
		popOut,
		newPanel("Search is fast if only the target is steep.", tasks[1].Conditions...),
		newPanel("Distractors that are like the target slow the search.", tasks[2].Conditions...),
		newPanel("Tilted among vertical is easier than the reverse.", tasks[3].Conditions...),
		newPanel("A conjunction is easier if the angles differ more.", tasks[4].Conditions...),
		newMixturePanel(tasks[5].Conditions),
		similarity,
		newPanel("With practice, the singleton is overlooked more often.", search.Default),
		newPanel("Blue foils share nothing with the target, and drop out.", search.Foils),
	}
}

func newPanel(claim string, scenes ...search.Scene) panel {
	p := panel{claim: claim}
	for _, scene := range scenes {
		p.conditions = append(p.conditions, condition{scene: scene, label: scene.Describe()})
	}
	return p
}

func newMixturePanel(scenes []search.Scene) panel {
	p := panel{
		claim: "Two distractor types are harder than either alone.", isConditionOnXAxis: true,
		selectedIndex: (len(scenes) - 1) / 2,
	}
	for _, scene := range scenes {
		redCount := 0
		for _, bar := range scene.Distractors {
			if bar.Color.Hue == display.Red {
				redCount++
			}
		}
		label := fmt.Sprintf("%d red, %d yellow", redCount, scene.SetSize-redCount)
		p.conditions = append(p.conditions, condition{scene: scene, label: label, x: float64(redCount)})
	}
	return p
}

func (p *panel) getSelectedCondition() condition { return p.conditions[p.selectedIndex] }

// hasSeriesLegend reports whether the panel's list of conditions replaces the plot's legend.
func (p *panel) hasSeriesLegend() bool { return !p.isConditionOnXAxis && len(p.conditions) > 1 }

// adaptPlot marks the selected condition on chart, or drops the legend that the list of conditions replaces.
// It moves the markers to the top, because in cells a later line would erase them.
func (p *panel) adaptPlot(chart plot.Plot) plot.Plot {
	var lines, markers []plot.Layer
	for _, layer := range chart.Layers {
		if layer.Mark == plot.Points {
			markers = append(markers, layer)
		} else {
			lines = append(lines, layer)
		}
	}
	chart.Layers = append(lines, markers...)
	if p.isConditionOnXAxis {
		chart.Layers = append([]plot.Layer{{Mark: plot.Rule, From: p.getSelectedCondition().x}}, chart.Layers...)
	}
	if p.hasSeriesLegend() {
		chart.Layers = chart.WithoutLabels().Layers
	}
	return chart
}
