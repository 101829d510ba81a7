package trials

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"overlook/model/dataset"
)

// assembleDataset sums the records. Conditions keep their order; participants and SOAs are sorted.
func assembleDataset(coding *responseCoding, location Location) (dataset.Dataset, error) {
	data := dataset.Dataset{Task: coding.task}
	if len(coding.file.factors) > 1 {
		data.Factors = coding.file.factors
	}
	cells := map[string]map[string][]dataset.Cell{} // by condition and participant
	soas := map[float64]bool{}
	for _, r := range coding.records {
		if cells[r.condition] == nil {
			cells[r.condition] = map[string][]dataset.Cell{}
			condition := dataset.Condition{Name: r.condition}
			if data.Factors != nil {
				condition.Levels = r.group.listLevels()
			}
			data.Conditions = append(data.Conditions, condition)
		}
		cells[r.condition][r.participant] = append(cells[r.condition][r.participant], r.toCell())
		soas[r.soa] = true
	}
	if len(data.Conditions) > dataset.MaxConditionCount {
		return dataset.Dataset{}, fmt.Errorf("%s: %w. Check which column is read as the condition",
			location, errTooManyConditions)
	}
	if len(soas) > MaxSOACount {
		return dataset.Dataset{}, fmt.Errorf("%s: %w", location, errTooManySOAs)
	}
	var seriesCount int
	for i := range data.Conditions {
		condition := &data.Conditions[i]
		for _, participant := range slices.SortedFunc(maps.Keys(cells[condition.Name]), compareNatural) {
			series := dataset.Series{
				Participant: participant, Cells: mergeCellsBySOA(cells[condition.Name][participant]),
			}
			condition.Series = append(condition.Series, series)
		}
		if soas := condition.SOAs(); len(soas) == 1 {
			return dataset.Dataset{}, newDataError(InsufficientData, location,
				"the condition %s has a single SOA, %g ms, and a curve needs at least two",
				quote(condition.Name), soas[0])
		}
		seriesCount += len(condition.Series)
	}
	if seriesCount > dataset.MaxSeriesCount {
		return dataset.Dataset{}, fmt.Errorf("%s: %w", location, errTooManySeries)
	}
	if coding.options.LetterCase != DifferentNames {
		mergeLevelSpellings(data)
	}
	return data, nil
}

func (r record) toCell() dataset.Cell {
	cell := dataset.Cell{TrialCount: r.trialCount}
	if r.soa != 0 { // which also excludes −0
		cell.SOA = r.soa
	}
	switch r.judgment {
	case dataset.ProbeFirst:
		cell.ProbeFirstCount = r.trialCount
	case dataset.Simultaneous:
		cell.SimultaneousCount = r.trialCount
	}
	return cell
}

func mergeCellsBySOA(cells []dataset.Cell) []dataset.Cell {
	slices.SortFunc(cells, func(a, b dataset.Cell) int { return cmp.Compare(a.SOA, b.SOA) })
	var merged []dataset.Cell
	for _, cell := range cells {
		if len(merged) == 0 || merged[len(merged)-1].SOA != cell.SOA {
			merged = append(merged, dataset.Cell{SOA: cell.SOA})
		}
		sum := &merged[len(merged)-1]
		sum.ProbeFirstCount += cell.ProbeFirstCount
		sum.SimultaneousCount += cell.SimultaneousCount
		sum.TrialCount += cell.TrialCount
	}
	return merged
}

// mergeLevelSpellings gives each level of a factor one spelling in all conditions.
func mergeLevelSpellings(data dataset.Dataset) {
	for factor := range data.Factors {
		spellings := map[string]string{}
		for _, condition := range data.Conditions {
			key := normalizeValue(condition.Levels[factor])
			spellings[key] = cmp.Or(spellings[key], condition.Levels[factor])
			condition.Levels[factor] = spellings[key]
		}
	}
}

// compareNatural orders p2 before p10.
func compareNatural(a, b string) int {
	const digits = "0123456789"
	prefixOrder := cmp.Compare(strings.TrimRight(a, digits), strings.TrimRight(b, digits))
	return cmp.Or(prefixOrder, len(a)-len(b), cmp.Compare(a, b))
}
