package flagset

import (
	"fmt"

	"overlook/model/compute"
	"overlook/model/display"
	"overlook/sim/search"
	"overlook/sim/study"
)

// Defaults of the flags in this file.
const (
	DefaultTrialRatio      = 1.0
	DefaultDisplayNumber   = 1
	DefaultSweepTrialCount = 1000
	DefaultScreen          = "explore"
	DefaultDataScreen      = "fit"   // when the explorer starts with data files
	DefaultImageScreen     = "image" // when it starts with an image
	DefaultExplorerRatio   = 0.05
	Auto                   = "auto" // --color, --theme and --graphics detect their values
	GraphicsOff            = "off"
)

// ValidateRatio returns an error if ratio is not a valid value of --ratio.
func ValidateRatio(ratio float64) error {
	if !(ratio >= 0 && ratio <= search.MaxRatio) {
		return fmt.Errorf("invalid --ratio %g: expected a value from 0 to %g", ratio, search.MaxRatio)
	}
	return nil
}

// TrialArgs selects one display of a scene, and the ratio at which it is searched.
type TrialArgs struct {
	Ratio         *float64
	DisplayNumber *int // counts from 1
	Edits         []display.Edit
}

// Trial has the flags that the search command adds to Scene.
var Trial = Table[TrialArgs]{
	newOptional("ratio", "the precision ratio nT/nα; 0 is free viewing",
		func(a *TrialArgs) **float64 { return &a.Ratio }, parseFloat).WithDefault(DefaultTrialRatio),
	newOptional("display", "which of the seed's displays to show",
		func(a *TrialArgs) **int { return &a.DisplayNumber }, parseInteger).WithDefault(DefaultDisplayNumber),
	NewList("item", "edit one cell, as `ROW,COL=VALUE`: COLOR:ANGLE[:SHAPE] changes or adds an item, none deletes it, "+
		"to:ROW,COL moves it, and target, singleton or distractor sets its role; repeatable",
		func(a *TrialArgs) *[]display.Edit { return &a.Edits }, display.ParseEdit),
}

// SweepArgs selects the ratios and trials of a sweep.
type SweepArgs struct {
	Ratios           []float64
	TrialCount       *int
	AddsSliderRatios bool
	IsNoisy          bool
}

// Sweep has the flags that the sweep command adds to Scene.
var Sweep = Table[SweepArgs]{
	newCommaList("ratio", "a precision ratio; repeatable (default: 15 from 0.005 to 200)",
		func(a *SweepArgs) *[]float64 { return &a.Ratios }, parseFloat),
	newOptional("trials", "displays at each ratio",
		func(a *SweepArgs) **int { return &a.TrialCount }, parseInteger).WithDefault(DefaultSweepTrialCount),
	NewSwitch("fine", "add every ratio of the explorer's slider",
		func(a *SweepArgs) *bool { return &a.AddsSliderRatios }),
	NewSwitch("noise", "on pixels, vary each cell's saliency by 15% (objects always have noise)",
		func(a *SweepArgs) *bool { return &a.IsNoisy }),
}

// SimulationArgs holds the part of a simulated design that the explorer varies.
type SimulationArgs struct {
	ParticipantCount *int
	Seed             *compute.Seed
	IsCentered       bool
	Populations      []string // in the syntax of study.ParsePopulation
}

// Simulation has the flags of the simulate command that the explorer writes.
var Simulation = Table[SimulationArgs]{
	newOptional("participants", "participants in each condition (default: 25, or the experiment's)",
		func(a *SimulationArgs) **int { return &a.ParticipantCount }, parseInteger),
	newSeedFlag(func(a *SimulationArgs) **compute.Seed { return &a.Seed }),
	NewSwitch("centred", "centre each sample on its population, for a typical study",
		func(a *SimulationArgs) *bool { return &a.IsCentered }),
	NewList("population", "a condition, as `NAME:KEY=VALUE,…` with w_mean, w_sd, C_mean and C_sd; repeatable",
		func(a *SimulationArgs) *[]string { return &a.Populations }, ParseText),
}

// NewSimulationArgs returns the arguments for design, whose other fields must be those of study.NewPaperDesign.
func NewSimulationArgs(design study.Design) SimulationArgs {
	args := SimulationArgs{ParticipantCount: new(design.ParticipantCount), IsCentered: design.IsCentered}
	for _, population := range design.Populations {
		args.Populations = append(args.Populations, population.String())
	}
	return args
}

// ExplorerArgs selects the explorer's appearance and initial state.
type ExplorerArgs struct {
	Screen, Color, Theme *string
	Graphics             *string
	DisablesMouse        bool
	DisablesBraille      bool
}

// Explorer has the flags that the explorer adds to Scene, ExplorerTrial, Fit and Reading.
var Explorer = Table[ExplorerArgs]{
	newOptional("screen", "the screen to open: explore, fit, experiments, race, chains or image "+
		"(default follows PATH: fit for data, image for an image, the saved one for a workspace, else explore)",
		func(a *ExplorerArgs) **string { return &a.Screen }, ParseText),
	newOptional("color", "auto, truecolor, 256 or none",
		func(a *ExplorerArgs) **string { return &a.Color }, ParseText).
		WithDefault(Auto).WithCompletions(Auto, "truecolor", "256", "none"),
	newOptional("theme", "auto, dark or light",
		func(a *ExplorerArgs) **string { return &a.Theme }, ParseText).
		WithDefault(Auto).WithCompletions(Auto, "dark", "light"),
	newOptional("graphics", "auto draws in pixels where the terminal shows images; off always uses cells",
		func(a *ExplorerArgs) **string { return &a.Graphics }, newEnumParser(Auto, GraphicsOff)).
		WithDefault(Auto).WithCompletions(Auto, GraphicsOff),
	NewSwitch("no-mouse", "leave the mouse to the terminal",
		func(a *ExplorerArgs) *bool { return &a.DisablesMouse }),
	NewSwitch("no-braille", "draw with blocks, for fonts without braille",
		func(a *ExplorerArgs) *bool { return &a.DisablesBraille }),
}

// ExplorerTrial is Trial, with the explorer's default ratio.
var ExplorerTrial = Trial.WithDefault("ratio", DefaultExplorerRatio)
