package race

import (
	"slices"

	"overlook/model/plaintext"
	"overlook/sim/study"
	"overlook/ui/canvas"
	"overlook/ui/figure"
	"overlook/ui/plot"
	"overlook/ui/widget"
)

// drawPlot returns the field within the axes.
func (s *Screen) drawPlot(f widget.Frame, chart plot.Plot) canvas.Canvas {
	f.DrawBorder(chart.Title)
	return chart.Draw(s.motion.SelectCanvas(f.Inset(1)))
}

func (s *Screen) drawPsychometric(f widget.Frame) {
	chart := figure.NewRaceCurvePlot(s.log)
	chart.Layers = slices.Insert(chart.Layers, 0, figure.NewSOARule(s.log.Observer, s.soa))
	field := s.drawPlot(f, chart)
	s.raceSliders.MakeDraggable(f.Regions, field, soaSliderIndex)
	if s.log.TrialCount == 0 {
		f.DrawCaption("space runs trials")
		return
	}
	f.DrawCaption(string(plot.Foreground.Marker()) + " " + plaintext.FormatCount(s.log.TrialCount, "simulated trial"))
}

// drawEncoding stays at the slider's SOA while batches run, because each of their races has another.
func (s *Screen) drawEncoding(f widget.Frame) {
	race := s.race
	if s.isPlaying && s.log.TrialCount > animatedTrialCount {
		race = s.log.Observer.PrepareRace(s.soa)
	}
	s.drawPlot(f, figure.NewEncodingPlot(s.log.Observer, race, s.clock))
	if s.phase != preparedPhase {
		f.DrawCaption("markers: this trial")
	}
}

func (s *Screen) drawDerivedEncoding(f widget.Frame) {
	observer := s.rateInputs.DeriveRates().Observer
	s.drawPlot(f, figure.NewEncodingPlot(observer, observer.PrepareRace(0), 0))
}

func (s *Screen) drawDerivedPsychometric(f widget.Frame) {
	s.drawPlot(f, figure.NewRaceCurvePlot(study.RaceLog{Observer: s.rateInputs.DeriveRates().Observer}))
}
