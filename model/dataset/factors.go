package dataset

import (
	"fmt"
	"slices"
	"strings"
)

// levelSeparator joins the levels of several factors within one name.
const levelSeparator = "_"

// SplitFactors returns a copy of the dataset with the given factors, whose levels come from
// splitting each condition's name at underscores.
func (d Dataset) SplitFactors(factors []string) (Dataset, error) {
	d.Factors = factors
	d.Conditions = slices.Clone(d.Conditions)
	for k := range d.Conditions {
		condition := &d.Conditions[k]
		name := condition.Name
		if condition.Levels != nil {
			name = strings.Join(condition.Levels, levelSeparator)
		}
		condition.Levels = strings.Split(name, levelSeparator)
		if len(condition.Levels) != len(factors) || slices.Contains(condition.Levels, "") {
			return Dataset{}, fmt.Errorf(
				"the condition %q does not split at %q into a level for each of the %d factors %s",
				condition.Name, levelSeparator, len(factors), strings.Join(factors, ", "))
		}
	}
	return d, nil
}

// Crossing locates each condition in the grid of its factors' levels.
type Crossing struct {
	Levels       [][]string // by factor, in order of appearance
	LevelIndices [][]int    // by condition and factor
}

// FindCrossing indexes the conditions' levels. Levels that differ only in letter case are one
// level, unless two conditions differ in nothing else.
func (d Dataset) FindCrossing() Crossing {
	crossing := d.indexLevels(strings.EqualFold)
	for k, indices := range crossing.LevelIndices {
		if crossing.FindCondition(indices) != k {
			return d.indexLevels(func(a, b string) bool { return a == b })
		}
	}
	return crossing
}

func (d Dataset) indexLevels(isSame func(a, b string) bool) Crossing {
	crossing := Crossing{Levels: make([][]string, len(d.Factors)), LevelIndices: make([][]int, len(d.Conditions))}
	for k, condition := range d.Conditions {
		for f, level := range condition.Levels {
			index := slices.IndexFunc(crossing.Levels[f], func(known string) bool { return isSame(known, level) })
			if index < 0 {
				index = len(crossing.Levels[f])
				crossing.Levels[f] = append(crossing.Levels[f], level)
			}
			crossing.LevelIndices[k] = append(crossing.LevelIndices[k], index)
		}
	}
	return crossing
}

// FindCondition returns the index of the first condition with the given levels, or −1.
func (c Crossing) FindCondition(levelIndices []int) int {
	return slices.IndexFunc(c.LevelIndices, func(indices []int) bool { return slices.Equal(indices, levelIndices) })
}
