package workspace

import (
	"fmt"
	"math"
	"slices"
	"time"

	"overlook/model/dataset"
	"overlook/model/psychometric"
	"overlook/sim/study"
	"overlook/ui/canvas"
	"overlook/ui/widget"
)

// Source is where the sampler's data come from. The values between the first two constants are the
// numbers of the TVA paper's experiments.
type Source int

// The sources that are not an experiment.
const (
	// LinkedObservers are simulated, with a weight that comes from the search model.
	LinkedObservers Source = 0
	UserFiles       Source = 5
	// RaceTrials are the simulated trials of the Race screen.
	RaceTrials Source = 6
)

// selectDesign returns the study of a simulated source.
func (f *Fit) selectDesign() study.Design {
	if f.Source == RaceTrials {
		return f.race.design
	}
	if f.Source == LinkedObservers {
		return study.NewSaliencyLinkedDesign(f.linkedWeight)
	}
	return study.Experiments()[f.Source-1].Design
}

// dataLoader returns a dataset and, if they are known, the distinct true means of each quantity. It
// may run off the update loop.
type dataLoader func() (dataset.Dataset, map[psychometric.Quantity][]float64)

// prepareData returns a loader for the present source, and reports whether that source is ready.
func (f *Fit) prepareData() (dataLoader, bool) {
	if f.Source == UserFiles {
		data := f.Files.Dataset
		load := func() (dataset.Dataset, map[psychometric.Quantity][]float64) { return data, nil }
		return load, data.Conditions != nil
	}
	if f.Source == LinkedObservers && f.linkedWeight == 0 {
		return nil, false
	}
	isRace := f.Source == RaceTrials
	raceData := f.race.data
	design := f.selectDesign()
	seed := f.Options.Seed
	quantities := f.BuildModel().Quantities()
	return func() (dataset.Dataset, map[psychometric.Quantity][]float64) {
		trueMeans := map[psychometric.Quantity][]float64{}
		for _, quantity := range quantities {
			for _, population := range design.Populations {
				mean := population.ComputeTrueMean(quantity.Name)
				if !math.IsNaN(mean) && !slices.Contains(trueMeans[quantity], mean) {
					trueMeans[quantity] = append(trueMeans[quantity], mean)
				}
			}
		}
		if isRace {
			return raceData, trueMeans
		}
		return design.Simulate(seed), trueMeans
	}, true
}

// ListTrueMeans returns the distinct true means of a quantity, if the data are a built-in simulation.
func (f *Fit) ListTrueMeans(quantity psychometric.Quantity) []float64 { return f.trueMeans[quantity] }

// IsSimulated reports whether the data of the latest run are simulated, whatever their source.
func (f *Fit) IsSimulated() bool { return f.isSimulated }

// DescribeSource names a source.
func (f *Fit) DescribeSource(source Source) string {
	switch {
	case source == LinkedObservers:
		return "simulated linked observers"
	case source == RaceTrials:
		return "simulated trials from Race"
	case source != UserFiles:
		return fmt.Sprint("simulated Experiment ", int(source))
	default:
		return f.Files.formatName()
	}
}

// DescribeSourceWithin names the present source, with a file's parent directory if that fits into width cells.
func (f *Fit) DescribeSourceWithin(width int) string {
	if f.Source != UserFiles {
		return f.DescribeSource(f.Source)
	}
	return canvas.SelectFittingOrLast(width, f.Files.formatQualifiedName(), f.Files.formatName())
}

// SetSource fits other data.
func (f *Fit) SetSource(source Source) {
	f.debounceJob.Stop()
	f.Comparison.Reset()
	f.Source = source
	f.linkedWeight = 0
	if source == UserFiles {
		f.askIfAmbiguous()
	}
	f.Restart()
	f.updateLinkedObservers()
}

// updateLinkedObservers refits the linked observers if their weight has changed, debounced by refitDelay.
func (f *Fit) updateLinkedObservers() {
	const refitDelay = 250 * time.Millisecond
	weight, isKnown := f.workspace.Search.FindSingletonWeight()
	if f.Source != LinkedObservers || !isKnown {
		return
	}
	refit := func() {
		f.linkedWeight = weight
		f.Comparison.Reset()
		f.Restart()
	}
	f.debounceJob.Stop()
	if f.linkedWeight == 0 {
		refit()
	} else if weight != f.linkedWeight {
		f.workspace.Schedule(&f.debounceJob, refitDelay, refit)
	}
}

// PickSource opens a dialog that selects the data.
func (f *Fit) PickSource() {
	dialog := &widget.Dialog{
		Title:    "Data",
		Choices:  []string{f.DescribeSource(LinkedObservers) + ": w comes from the search model"},
		Cursor:   int(f.Source),
		OnChoose: func(index int) { f.SetSource(Source(index)) },
	}
	for i, experiment := range study.Experiments() {
		choice := fmt.Sprintf("%s of the TVA paper: %s", f.DescribeSource(Source(i+1)), experiment.Judgment)
		dialog.Choices = append(dialog.Choices, choice)
	}
	if f.Files != nil {
		dialog.Choices = append(dialog.Choices, f.Files.formatQualifiedName())
	}
	f.addRaceChoice(dialog)
	dialog.AddAction("open a file or a directory…", f.PickFiles)
	f.workspace.Dialog = dialog
}
