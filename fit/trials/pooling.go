package trials

import (
	"context"
	"maps"
	"math"
	"slices"

	"overlook/model/dataset"
)

// poolingResult describes how the responses depend on an unused column.
type poolingResult struct {
	crossesDesign bool // the column varies within a participant and condition
	curvesDiffer  bool
	// reversedValue is a value under which "probe first" increases with the SOA, and decreases under another.
	reversedValue string
	hasReversal   bool
}

// stratification numbers the series and the cells of the records.
type stratification struct {
	records        []record
	response       dataset.Response // whose proportion is compared
	cellIndices    []int            // by record
	cells          []stratum
	seriesCount    int
	conditionCount int
}

type stratum struct {
	soa       float64
	series    int
	condition int
	total     proportion
}

func stratifyRecords(records []record, task dataset.Task) stratification {
	type seriesKey struct{ participant, condition string }
	type cellKey struct {
		series int
		soa    float64
	}
	s := stratification{records: records, response: task.CountedResponses()[0]}
	conditions := map[string]int{}
	series := map[seriesKey]int{}
	cells := map[cellKey]int{}
	for _, r := range records {
		seriesIndex := assignIndex(series, seriesKey{r.participant, r.condition})
		cellIndex := assignIndex(cells, cellKey{seriesIndex, r.soa})
		if cellIndex == len(s.cells) {
			conditionIndex := assignIndex(conditions, r.condition)
			s.cells = append(s.cells, stratum{soa: r.soa, series: seriesIndex, condition: conditionIndex})
		}
		s.cells[cellIndex].total.add(r.judgment == s.response, r.trialCount)
		s.cellIndices = append(s.cellIndices, cellIndex)
	}
	s.seriesCount = len(series)
	s.conditionCount = len(conditions)
	return s
}

func assignIndex[K comparable](indices map[K]int, key K) int {
	index, isKnown := indices[key]
	if !isKnown {
		index = len(indices)
		indices[key] = index
	}
	return index
}

// countValue returns, for each cell, the responses in the rows where column has the normalized value.
func (s stratification) countValue(column *unusedColumn, value string) []proportion {
	const minFraction = 1e-9 // below this, a fraction is a rounding error
	counts := make([]proportion, len(s.cells))
	var file *scannedFile
	var values *distinctValues
	var levels []int
	for i, r := range s.records {
		if r.group.file != file {
			file = r.group.file
			levels = nil
			if index, hasColumn := column.indices[file]; hasColumn {
				values = &file.values[index]
				levels = header(values.cells).findColumns(func(cell string) bool {
					return normalizeValue(cell) == value
				})
			}
		}
		for _, level := range levels {
			fraction := values.computeRowFraction(level, r.group)
			if fraction < minFraction {
				continue
			}
			count := &counts[s.cellIndices[i]]
			count.trialCount += fraction * float64(r.trialCount)
			if r.judgment == s.response {
				count.successCount += fraction * float64(r.trialCount)
			}
		}
	}
	return counts
}

// valueStatistics compares the rows that have one value with the other rows of their cells.
type valueStatistics struct {
	crossesDesign  bool
	maxZ           float64 // of a difference in level or in slope, overall or in one condition
	trendZ         float64
	isDeterminable bool // the value and the sign of the SOA determine each series' response
}

func (s stratification) testValue(counts []proportion) valueStatistics {
	const tolerance = 1e-6
	type seriesSums struct {
		trend              trendSums
		negative, positive proportion
		totalTrialCount    float64
	}
	series := make([]seriesSums, s.seriesCount)
	// The last element sums over the conditions.
	levels := make([]zScore, s.conditionCount+1)
	slopes := make([]zScore, s.conditionCount+1)
	for i, cell := range s.cells {
		sums := &series[cell.series]
		sums.trend.addCell(cell.soa, counts[i])
		sums.totalTrialCount += cell.total.trialCount
		term := counts[i].compareWithin(cell.total)
		for _, index := range []int{cell.condition, s.conditionCount} {
			levels[index].add(term.deviation, term.variance)
			if cell.soa != 0 {
				slopes[index].add(math.Copysign(1, cell.soa)*term.deviation, term.variance)
			}
		}
		if cell.soa < 0 {
			sums.negative.merge(counts[i])
		} else if cell.soa > 0 {
			sums.positive.merge(counts[i])
		}
	}
	result := valueStatistics{isDeterminable: true}
	for _, score := range slices.Concat(levels, slopes) {
		result.maxZ = max(result.maxZ, math.Abs(score.computeZ()))
	}
	var trend zScore
	for _, sums := range series {
		score := sums.trend.computeScore()
		trend.add(score.deviation, score.variance)
		if sums.trend.trialCount > 0 && sums.trend.trialCount < sums.totalTrialCount-tolerance {
			result.crossesDesign = true
		}
		for _, side := range []proportion{sums.negative, sums.positive} {
			if side.successCount > tolerance && side.successCount < side.trialCount-tolerance {
				result.isDeterminable = false
			}
		}
	}
	result.trendZ = trend.computeZ()
	return result
}

func (s stratification) testColumn(column *unusedColumn) poolingResult {
	var result poolingResult
	var hasPositiveTrend, hasNegativeTrend bool
	isDerived := true // from the response, as accuracy is
	for _, value := range slices.Sorted(maps.Keys(column.values)) {
		statistics := s.testValue(s.countValue(column, value))
		result.crossesDesign = result.crossesDesign || statistics.crossesDesign
		result.curvesDiffer = result.curvesDiffer || statistics.maxZ > strongZ
		isDerived = isDerived && statistics.isDeterminable
		hasNegativeTrend = hasNegativeTrend || statistics.trendZ < -moderateZ
		if statistics.trendZ > strongZ {
			hasPositiveTrend = true
			result.reversedValue = column.values[value]
		}
	}
	if isDerived || isOutcomeName(column.name) {
		return poolingResult{crossesDesign: result.crossesDesign}
	}
	result.hasReversal = hasPositiveTrend && hasNegativeTrend && s.response == dataset.ProbeFirst
	return result
}

// checkPooledColumns records the unused columns that the data are pooled over, and detects one
// whose values reverse the responses.
func checkPooledColumns(ctx context.Context, columns []*unusedColumn, coding *responseCoding, audit *Audit) error {
	columns = slices.DeleteFunc(slices.Clone(columns), func(c *unusedColumn) bool {
		return c.isTruncated || len(c.values) < 2
	})
	if len(columns) == 0 {
		return nil
	}
	strata := stratifyRecords(coding.records, coding.task)
	isDesignIncomplete := len(coding.file.conditions) == 0 || !coding.file.hasRole(ParticipantRole)
	for _, column := range columns {
		if err := ctx.Err(); err != nil {
			return err
		}
		result := strata.testColumn(column)
		if result.hasReversal && !coding.options.TrustCoding {
			return coding.newColumnReversalError(column, result.reversedValue)
		}
		if result.crossesDesign || isDesignIncomplete || filterPattern.MatchString(joinWords(column.name)) {
			summary := ColumnSummary{Name: column.name, Values: column.listValues(), CurvesDiffer: result.curvesDiffer}
			audit.PooledColumns = append(audit.PooledColumns, summary)
		}
	}
	return nil
}

func (c *responseCoding) newColumnReversalError(column *unusedColumn, value string) error {
	match := Match{Column: column.reference, Value: value}
	err := c.newAmbiguityError(ReversedCoding,
		`"probe first" increases with the SOA where %s is %s, and decreases elsewhere`,
		quote(column.name), quote(value))
	if !c.options.ProbeLeads.IsSet() {
		err.addChoice("the SOAs are unsigned, and the probe led in these rows", func(o *Options) {
			o.setProbeLeads(match)
		})
	}
	if !isOneSided(c.records) && c.options.Correct == "" {
		err.Choices = nil
		err.addChoice("the keys or the question were reversed in these rows", func(o *Options) {
			o.ReverseWhere = append(o.ReverseWhere, match)
		})
		err.Message += ". If the sign of the SOA is reversed there instead, correct it in the file: " +
			"the two corrections give different weights"
	}
	return err.addSkipValidationChoice()
}
