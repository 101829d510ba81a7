package figure

import (
	"slices"
	"testing"

	"overlook/sim/search"
	"overlook/ui/plot"
)

func TestSweepFigureShowsSingleRatioAndRatioZero(t *testing.T) {
	sweep := search.Sweep{Points: []search.Point{{Ratio: 0, Blind: 0.1}, {Ratio: 2, Blind: 0.8}}}
	layers := NewSweepFigure(search.Experiment{Scene: search.Default}, sweep).Plots[0].Layers
	for mark, expectedY := range map[plot.MarkType][]float64{plot.Points: {0.8}, plot.Line: {0.1, 0.1}} {
		isExpected := func(l plot.Layer) bool { return l.Mark == mark && slices.Equal(l.Y, expectedY) }
		if !slices.ContainsFunc(layers, isExpected) {
			t.Errorf("no layer of mark %d at %v in %+v", mark, expectedY, layers)
		}
	}
}
