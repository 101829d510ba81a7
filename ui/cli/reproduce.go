package cli

import (
	"cmp"
	"fmt"
	"io"

	"charm.land/lipgloss/v2"
	"github.com/spf13/cobra"

	"overlook/model/compute"
	"overlook/sim/reproduce"
	"overlook/sim/search"
	"overlook/ui/figure"
	"overlook/ui/files"
	"overlook/ui/flagset"
	"overlook/ui/report"
)

var scorecardFileNames = []string{
	"reproduce.json", "scorecard.md", "search-tasks.svg", "pixel-tasks.svg", "blindness.svg", "tva-recovery.svg",
	"human-data.svg",
}

func (a *app) newReproduceCommand() *cobra.Command {
	command := a.newCommand("reproduce", "Measure both papers' results, and say which hold here", reproduce.Caveat,
		"overlook reproduce --out scorecard", "write reproduce.json, scorecard.md and the figures into `DIR`")
	basisPath := addFlags(command, flagset.Basis)
	command.RunE = func(*cobra.Command, []string) error { return a.runReproduce(command, *basisPath) }
	return command
}

func (a *app) runReproduce(command *cobra.Command, basisPath string) error {
	bank, err := loadFilterBank(basisPath)
	if err != nil {
		return err
	}
	directory, err := a.checkOutputDirectory(command, scorecardFileNames, basisPath)
	if err != nil {
		return err
	}
	scorecard, err := computeWithProgress(a, "Measuring", func(p compute.Progress) (reproduce.Scorecard, error) {
		return reproduce.Run(command.Context(), bank, a.seed(), p)
	})
	if err != nil {
		return err
	}
	scorecard.Basis = cmp.Or(basisPath, "built in")
	if a.outputPath != "" {
		err = directory.writeFiles(command.Context(), listScorecardFiles(scorecard)...)
	}
	return printResult(a, scorecard, err, func(p textPrinter) { printScorecard(p, scorecard) })
}

func listScorecardFiles(scorecard reproduce.Scorecard) []files.File {
	table := files.File{
		Name:  "scorecard.md",
		Write: func(w io.Writer) error { return writeScorecard(w, scorecard) },
	}
	outputs := report.NewFigureFiles(figure.NewScorecardFigures(scorecard)...)
	return append(outputs, files.NewJSONFile("reproduce.json", scorecard), table)
}

func formatVerdict(result reproduce.Result) string {
	if result.Passed {
		return "holds"
	}
	return "DOES NOT HOLD"
}

func printScorecard(p textPrinter, scorecard reproduce.Scorecard) {
	for _, result := range scorecard.Results {
		p.printStyled(lipgloss.NewStyle().Bold(true), result.Name+": "+formatVerdict(result))
		p.printLabeled("  published  ", result.Published)
		p.printLabeled("  measured   ", result.Measured)
		p.printLabeled("  criterion  ", result.Criterion)
		if result.IsHumanComparison() {
			p.printLabeled("  fitted     ", result.Fitted)
		}
	}
	p.printBlankLine()
	p.printf("%s %s", summarizeScorecard(scorecard), scorecard.Note)
}

func summarizeScorecard(scorecard reproduce.Scorecard) string {
	var passedCount int
	for _, result := range scorecard.Results {
		if result.Passed {
			passedCount++
		}
	}
	return fmt.Sprintf("%d of %d results hold (seed: %d; basis: %s). "+
		"Slopes are fixations per distractor unless stated, ± their standard errors. %s",
		passedCount, len(scorecard.Results), scorecard.Seed, scorecard.Basis, search.SceneLegend)
}

func writeScorecard(w io.Writer, scorecard reproduce.Scorecard) error {
	paperTable := "| Result | Published | Measured | Our criterion | Verdict |\n|---|---|---|---|---|\n"
	humanTable := "| Result | People | Simulated | Our criterion | Fitted | Verdict |\n|---|---|---|---|---|---|\n"
	for _, result := range scorecard.Results {
		row := fmt.Sprintf("| %s | %s | %s | %s |", result.Name, result.Published, result.Measured, result.Criterion)
		if result.IsHumanComparison() {
			humanTable += fmt.Sprintf("%s %s | %s |\n", row, result.Fitted, formatVerdict(result))
		} else {
			paperTable += fmt.Sprintf("%s %s |\n", row, formatVerdict(result))
		}
	}
	_, err := fmt.Fprintf(w, "# Scorecard\n\n%s\n\n%s\n## Human data\n\n%s\n%s\n",
		summarizeScorecard(scorecard), paperTable, humanTable, scorecard.Note)
	return err
}
