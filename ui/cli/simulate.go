package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"overlook/model/compute"
	"overlook/model/dataset"
	"overlook/sim/study"
	"overlook/ui/flagset"
	"overlook/ui/report"
)

// simulation is the JSON output of the simulate command.
type simulation struct {
	IsSimulated bool           `json:"simulated"`
	Data        dataset.Totals `json:"data"`
	Counts      []simulatedRow `json:"counts"`
}

type simulatedRow struct {
	Participant       string  `json:"participant"`
	Condition         string  `json:"condition"`
	SOA               float64 `json:"soa"`
	ProbeFirstCount   *int    `json:"probe_first,omitempty"`
	SimultaneousCount *int    `json:"simultaneous,omitempty"`
	TrialCount        int     `json:"trials"`
}

const (
	simulateHelp = "A population may have pss and width in place of w and C, and may add lapse, latency and window, " +
		"each with _mean and _sd."
	simulateExample = `overlook simulate --experiment 3 | overlook fit -
overlook simulate --population cued:w_mean=0.6,w_sd=0.05,C_mean=70,C_sd=20 --participants 12`
)

func (a *app) newSimulateCommand() *cobra.Command {
	command := a.newCommand("simulate", "Simulate a study, as a CSV of counts", simulateHelp, simulateExample,
		"write the counts to `FILE`")
	flags := addDesignFlags(command, flagset.Simulation)
	command.RunE = func(*cobra.Command, []string) error { return a.runSimulate(command, flags) }
	return command
}

func (a *app) runSimulate(command *cobra.Command, flags *designFlags) error {
	design, err := flags.parseDesign()
	if err != nil {
		return err
	}
	design.ParticipantCount = flagset.ValueOr(flags.simulation.ParticipantCount, design.ParticipantCount)
	design.IsCentered = flags.simulation.IsCentered
	if err := design.Validate(); err != nil {
		return wrapUsageError(err)
	}
	if strings.HasSuffix(strings.ToLower(a.outputPath), ".xlsx") {
		return newUsageError("invalid --out %s: the counts are CSV, so expected a name such as study.csv", a.outputPath)
	}
	data, err := computeWithProgress(a, "Simulating", func(compute.Progress) (dataset.Dataset, error) {
		return design.Simulate(a.seed()), nil
	})
	if err != nil {
		return err
	}
	a.printStderr(report.SimulatedNote)
	if flags.experimentNumber > 0 {
		a.printStderr(fmt.Sprintf("They are drawn around the published estimates of Experiment %d, "+
			"whose raw data are not available.", flags.experimentNumber))
	}
	if flags.pilot != nil {
		a.printStderr(flags.describePilot(design))
	}
	counts := report.NewCountsFile(a.outputPath, data)
	if a.outputPath != "" {
		_, err = runWithProgress(a, "Writing", func(compute.Progress) (struct{}, error) {
			return struct{}{}, a.newOutputPolicy(flags.pilotPath).WriteFile(command.Context(), counts)
		})
	} else if !a.printsJSON {
		return compute.CallUntilCanceled(command.Context(), func() error { return counts.Write(a.stdout) })
	}
	var result simulation
	if a.printsJSON { // its rows take several times the memory of data
		var buildErr error
		result, buildErr = compute.RunUntilCanceled(command.Context(), func() (simulation, error) {
			return newSimulation(data), nil
		})
		err = cmp.Or(err, buildErr)
	}
	return printResult(a, result, err, func(textPrinter) {})
}

func newSimulation(data dataset.Dataset) simulation {
	result := simulation{IsSimulated: study.IsSimulated(data), Data: data.ComputeTotals()}
	for _, condition := range data.Conditions {
		for _, series := range condition.Series {
			for _, cell := range series.Cells {
				row := simulatedRow{
					Participant: series.Participant,
					Condition:   condition.Name,
					SOA:         cell.SOA,
					TrialCount:  cell.TrialCount,
				}
				if data.Task != dataset.Simultaneity {
					row.ProbeFirstCount = new(cell.ProbeFirstCount)
				}
				if data.Task != dataset.Order {
					row.SimultaneousCount = new(cell.SimultaneousCount)
				}
				result.Counts = append(result.Counts, row)
			}
		}
	}
	return result
}
