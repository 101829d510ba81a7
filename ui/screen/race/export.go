package race

import (
	"fmt"
	"strings"

	"overlook/sim/study"
	"overlook/ui/figure"
	"overlook/ui/files"
	"overlook/ui/flagset"
	"overlook/ui/plot"
	"overlook/ui/report"
	"overlook/ui/workspace"
)

// Export implements screen.Screen. It saves both pages.
func (s *Screen) Export() workspace.Export {
	observer := s.log.Observer
	data := s.log.NewDataset()
	rateInputs := s.rateInputs
	raceFigure := plot.Figure{
		Name: "race", ColumnCount: 2,
		Caption: "TVA's race between the probe and the reference, and the psychometric function that it implies.",
		Plots:   []plot.Plot{figure.NewEncodingPlot(observer, s.race, s.clock), figure.NewRaceCurvePlot(s.log)},
		Footnote: fmt.Sprintf("%s; w %g, C %g Hz, latency %g ms, window %g ms",
			figure.SimulatedLabel, observer.Weight, observer.Capacity, observer.Latency, observer.Window),
	}
	args := flagset.Simulation.FormatArgs(flagset.NewSimulationArgs(s.log.NewDesign()))
	command := report.FormatShellCommand(append([]string{"simulate"}, args...)...)
	return workspace.Export{
		Commands: []string{command + "  # fresh trials from this observer"},
		BuildFiles: func() []files.File {
			return append(report.NewSlideFiles(raceFigure.ToSlide()),
				report.NewCountsFile("trials.csv", data), files.NewTextFile("rates.txt", formatDerivation(rateInputs)))
		},
	}
}

// formatDerivation returns the page of rates as plain text.
func formatDerivation(inputs study.RateInputs) string {
	var builder strings.Builder
	for _, e := range listEquations(inputs) {
		fmt.Fprintf(&builder, "%s  %s\n", e.name, e.formula)
		for _, row := range e.rows {
			var expression strings.Builder
			for _, t := range row.terms {
				expression.WriteString(t.text)
			}
			result := strings.TrimSpace(fmt.Sprintf("%.2f %s", row.value, row.unit))
			unpadded := strings.Join(strings.Fields(expression.String()), " ")
			fmt.Fprintf(&builder, "  %s = %s = %s\n", row.label, unpadded, result)
		}
	}
	return builder.String() + formatConclusion(inputs.DeriveRates().Observer)
}
