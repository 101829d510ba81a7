package cli

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"overlook/model/dataset"
	"overlook/model/plaintext"
	"overlook/sim/study"
	"overlook/ui/flagset"
)

const (
	defaultParticipantCount = 25
	defaultRepetitionCount  = 32 // if the SOA count differs from the paper's
)

// designFlags describe a simulated study.
type designFlags struct {
	command          *cobra.Command
	design           study.Design
	simulation       *flagset.SimulationArgs
	correlations     []string
	experimentNumber int
	pilotPath        string
	pilot            *study.Pilot // set by parseDesign if there is a pilotPath
}

// addDesignFlags registers simulationTable, which is all or part of flagset.Simulation, and the other design flags.
func addDesignFlags(command *cobra.Command, simulationTable flagset.Table[flagset.SimulationArgs]) *designFlags {
	d := &designFlags{command: command}
	flags := command.Flags()
	paper := study.NewPaperDesign(0)
	d.simulation = addFlags(command, simulationTable)
	flags.IntVar(&d.experimentNumber, "experiment", 0,
		"populations around the TVA paper's experiment `N`, from 1 to 4")
	flags.StringVar(&d.pilotPath, "pilot", "",
		"take the populations, task and correlations from the posterior medians in a `fit.json`")
	flags.TextVar(&d.design.Task, "task", dataset.Order, "the `TASK`: "+strings.Join(dataset.TaskNames(), ", "))
	registerCompletions(command, "task", dataset.TaskNames()...)
	flags.StringArrayVar(&d.correlations, "correlation", nil,
		"the correlation between conditions of all parameters or of one, as `[NAME=]R`; repeatable")
	flags.BoolVar(&d.design.IsBetween, "between", false, "each condition has its own participants")
	flags.Float64SliceVar(&d.design.SOAs, "soas", paper.SOAs, "in ms")
	flags.Lookup("soas").DefValue = "-100,-80,…,100"
	flags.IntSliceVar(&d.design.Repetitions, "repetitions", paper.Repetitions,
		"trials at each SOA: one number, or one per SOA; 32 if their number is not 11")
	return d
}

// parseDesign returns the design with its default participant count. The caller validates it.
func (d *designFlags) parseDesign() (study.Design, error) {
	isSet := d.command.Flags().Changed
	design := d.design
	design.ParticipantCount = defaultParticipantCount
	if isSet("soas") && !isSet("repetitions") && len(design.SOAs) != len(design.Repetitions) {
		design.Repetitions = []int{defaultRepetitionCount}
	}
	var err error
	switch {
	case isSet("population") && !isSet("experiment") && !isSet("pilot"):
		err = d.applyPopulations(&design)
	case isSet("experiment") && !isSet("population") && !isSet("pilot"):
		err = d.applyExperiment(&design)
	case isSet("pilot") && !isSet("population") && !isSet("experiment"):
		err = d.applyPilot(&design)
	default:
		err = newUsageError("give exactly one of --experiment N, --pilot fit.json, or a --population "+
			"for each condition, such as %s", study.PopulationExample)
	}
	if err != nil {
		return design, err
	}
	err = d.applyCorrelations(&design)
	return design, err
}

func (d *designFlags) applyPopulations(design *study.Design) error {
	for _, text := range d.simulation.Populations {
		population, err := study.ParsePopulation(plaintext.Sanitize(text))
		if err != nil {
			return wrapUsageError(err)
		}
		design.Populations = append(design.Populations, population)
	}
	return nil
}

func (d *designFlags) applyExperiment(design *study.Design) error {
	experiments := study.Experiments()
	if d.experimentNumber < 1 || d.experimentNumber > len(experiments) {
		return newUsageError("invalid --experiment %d: expected 1 to %d", d.experimentNumber, len(experiments))
	}
	experiment := experiments[d.experimentNumber-1]
	design.Populations = experiment.Populations
	design.ParticipantCount = experiment.ParticipantCount
	return nil
}

// applyPilot sets the pilot's populations, and its task and pairing unless their flags are set.
func (d *designFlags) applyPilot(design *study.Design) error {
	file, err := os.Open(d.pilotPath)
	if err != nil {
		return fmt.Errorf("--pilot: %w", err)
	}
	defer file.Close()
	pilot, err := study.ReadPilot(file)
	if err != nil {
		return fmt.Errorf("--pilot %s: %w", d.pilotPath, err)
	}
	d.pilot = &pilot
	design.Populations = pilot.Populations
	if !d.command.Flags().Changed("task") {
		design.Task = pilot.Task
	}
	if !d.command.Flags().Changed("between") {
		design.IsBetween = pilot.IsBetween
	}
	return nil
}

// applyCorrelations sets the correlations. In ascending precedence, they are the pilot's estimates,
// --correlation R, 1 for the pilot's shared parameters, and --correlation NAME=R.
func (d *designFlags) applyCorrelations(design *study.Design) error {
	var hasCommonValue bool
	var namedCorrelations []study.ParameterCorrelation
	for _, text := range d.correlations {
		name, value, isValid := parseNamedNumber(text)
		switch {
		case !isValid:
			return newUsageError("invalid --correlation %q: expected R or NAME=R, such as 0.5 or C=0.8", text)
		case name == "":
			hasCommonValue = true
			design.Correlation = value
		default:
			namedCorrelations = append(namedCorrelations, study.ParameterCorrelation{Parameter: name, Value: value})
		}
	}
	var correlations []study.ParameterCorrelation
	if d.pilot != nil && !design.IsBetween {
		if !hasCommonValue {
			correlations = append(correlations, d.pilot.Correlations...)
		}
		for _, name := range d.pilot.Shared {
			correlations = append(correlations, study.ParameterCorrelation{Parameter: name, Value: 1})
		}
	}
	design.ParameterCorrelations = append(correlations, namedCorrelations...)
	return nil
}

// parseNamedNumber parses NAME=NUMBER, or NUMBER, for which name is empty.
func parseNamedNumber(text string) (name string, value float64, isValid bool) {
	name, number, hasName := strings.Cut(text, "=")
	if !hasName {
		name = ""
		number = text
	}
	value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	return strings.TrimSpace(name), value, err == nil
}

// describePilot returns the flags that give the same design without --pilot, and what the pilot leaves open.
func (d *designFlags) describePilot(design study.Design) string {
	lines := []string{"The design, with the posterior medians of " + d.pilotPath + ":"}
	lines = append(lines, "  --task "+design.Task.String())
	for _, population := range design.Populations {
		lines = append(lines, "  --population "+population.String())
	}
	isPaired := len(design.Populations) > 1 && !design.IsBetween
	if design.IsBetween {
		lines = append(lines, "  --between")
	}
	if isPaired {
		for _, name := range design.Populations[0].Model.ParameterNames() {
			lines = append(lines, fmt.Sprintf("  --correlation %s=%g", name, design.FindCorrelation(name)))
		}
	}
	if isPaired && len(d.pilot.Correlations) == 0 && len(d.correlations) == 0 {
		lines = append(lines, "The pilot gives no correlations between conditions; set them with --correlation.")
	}
	if isPaired && d.pilot.IsMixed {
		lines = append(lines, "Warning: only some of the pilot's conditions share participants, but every simulated "+
			"participant is in all conditions. --between gives each condition its own participants.")
	}
	if !d.command.Flags().Changed("soas") {
		lines = append(lines, "The SOAs are the TVA paper's, not the pilot's; set them with --soas and --repetitions.")
	}
	return strings.Join(lines, "\n")
}
