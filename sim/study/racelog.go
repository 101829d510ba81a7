package study

import (
	"cmp"
	"slices"

	"overlook/model/dataset"
)

// RaceLog counts the responses of one observer.
type RaceLog struct {
	Observer   RaceObserver
	Cells      []dataset.Cell // by ascending SOA; each has at least one trial
	TrialCount int
}

const raceConditionName = "race"

// RecordRace counts the response of a race.
func (l *RaceLog) RecordRace(race Race) {
	compareSOA := func(cell dataset.Cell, soa float64) int { return cmp.Compare(cell.SOA, soa) }
	index, isFound := slices.BinarySearchFunc(l.Cells, race.SOA, compareSOA)
	if !isFound {
		l.Cells = slices.Insert(l.Cells, index, dataset.Cell{SOA: race.SOA})
	}
	l.TrialCount++
	l.Cells[index].TrialCount++
	if race.Response == Probe {
		l.Cells[index].ProbeFirstCount++
	}
}

// NewDataset returns a copy of the counts, for which IsSimulated is true.
func (l *RaceLog) NewDataset() dataset.Dataset {
	series := dataset.Series{Participant: "sim01", Cells: slices.Clone(l.Cells)}
	return dataset.Dataset{Conditions: []dataset.Condition{{Name: raceConditionName, Series: []dataset.Series{series}}}}
}

// NewDesign returns a study of the observer alone, with the paper's SOAs and trial counts.
func (l *RaceLog) NewDesign() Design {
	return NewPaperDesign(1, l.Observer.NewPopulation(raceConditionName))
}
