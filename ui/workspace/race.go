package workspace

import (
	"overlook/model/dataset"
	"overlook/model/psychometric"
	"overlook/sim/study"
	"overlook/ui/widget"
)

// raceTrials is the data of the source RaceTrials.
type raceTrials struct {
	design study.Design // has the observer who produced data
	data   dataset.Dataset
}

// SetRaceTrials fits a copy of the trials in log.
func (f *Fit) SetRaceTrials(log *study.RaceLog) {
	f.race = raceTrials{design: log.NewDesign(), data: log.NewDataset()}
	f.SetSource(RaceTrials)
}

// addRaceModifiers returns spec, with the observer's latency and window if the source is RaceTrials.
func (f *Fit) addRaceModifiers(spec psychometric.Spec) psychometric.Spec {
	if f.Source != RaceTrials {
		return spec
	}
	for modifier, isPresent := range f.race.design.Populations[0].Model.Modifiers {
		spec.Modifiers[modifier] = spec.Modifiers[modifier] || isPresent
	}
	return spec
}

// OfferRaceTrials lets PickSource offer the trials that getLog returns. getLog returns nil while there are none.
func (f *Fit) OfferRaceTrials(getLog func() *study.RaceLog) { f.getRaceLog = getLog }

// addRaceChoice offers the Race screen's present trials or, without any, those that were fitted last.
func (f *Fit) addRaceChoice(dialog *widget.Dialog) {
	if f.Source == RaceTrials {
		dialog.Cursor = len(dialog.Choices)
	}
	label := f.DescribeSource(RaceTrials)
	if log := f.getRaceLog(); log != nil {
		dialog.AddAction(label, func() { f.SetRaceTrials(log) })
	} else if f.race.data.Conditions != nil {
		dialog.AddAction(label, func() { f.SetSource(RaceTrials) })
	}
}
