// Package dataset holds the response counts of a study of temporal judgments. An SOA is in ms, and
// is negative when the probe came first.
package dataset

import "slices"

// Limits on the size of a dataset.
const (
	MaxConditionCount = 100
	MaxSeriesCount    = 20_000 // participant × condition pairs
)

// Cell counts the responses at one SOA. A response that the task lacks has the count zero.
type Cell struct {
	SOA               float64
	ProbeFirstCount   int
	SimultaneousCount int
	TrialCount        int // at least ProbeFirstCount + SimultaneousCount
}

// Count returns the number of trials with the given response.
func (c Cell) Count(response Response) int {
	switch response {
	case ProbeFirst:
		return c.ProbeFirstCount
	case Simultaneous:
		return c.SimultaneousCount
	default:
		return c.TrialCount - c.ProbeFirstCount - c.SimultaneousCount
	}
}

// Series is one participant's cells in one condition, by ascending SOA.
type Series struct {
	Participant string
	Cells       []Cell
}

// Condition holds one series for each participant who served in it.
type Condition struct {
	Name string
	// Levels has the condition's level of each of the dataset's Factors.
	Levels []string
	Series []Series
}

// SOAs returns the distinct SOAs of the condition, ascending.
func (c Condition) SOAs() []float64 {
	var soas []float64
	for _, series := range c.Series {
		for _, cell := range series.Cells {
			soas = append(soas, cell.SOA)
		}
	}
	slices.Sort(soas)
	return slices.Compact(soas)
}

// Dataset is the data of a whole study.
type Dataset struct {
	Task Task
	// Factors names the crossed factors that define the conditions. It is nil unless there are several.
	Factors    []string
	Conditions []Condition
}

// ListSeries returns the series of all conditions, condition after condition. An index into the
// result is a series index.
func (d Dataset) ListSeries() []Series {
	var series []Series
	for _, condition := range d.Conditions {
		series = append(series, condition.Series...)
	}
	return series
}

// ListSeriesOffsets returns the series index at which each condition starts, and then the number of series.
func (d Dataset) ListSeriesOffsets() []int {
	offsets := make([]int, len(d.Conditions)+1)
	for k, condition := range d.Conditions {
		offsets[k+1] = offsets[k] + len(condition.Series)
	}
	return offsets
}

// Totals is the size of a dataset.
type Totals struct {
	ParticipantCount  int      `json:"participants"`
	TrialCount        int      `json:"trials"`
	ProbeFirstCount   int      `json:"probe_first"`
	SimultaneousCount int      `json:"simultaneous"`
	Conditions        []string `json:"conditions"`
}

// ComputeTotals counts the participants, trials and responses.
func (d Dataset) ComputeTotals() Totals {
	var totals Totals
	participants := map[string]bool{}
	for _, condition := range d.Conditions {
		totals.Conditions = append(totals.Conditions, condition.Name)
		for _, series := range condition.Series {
			participants[series.Participant] = true
			for _, cell := range series.Cells {
				totals.TrialCount += cell.TrialCount
				totals.ProbeFirstCount += cell.ProbeFirstCount
				totals.SimultaneousCount += cell.SimultaneousCount
			}
		}
	}
	totals.ParticipantCount = len(participants)
	return totals
}
