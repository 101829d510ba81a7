package report

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"overlook/fit"
	"overlook/model/dataset"
	"overlook/ui/files"
)

// escapeFormula keeps a spreadsheet from running a name as a formula.
func escapeFormula(name string) string {
	if _, err := strconv.ParseFloat(name, 64); err != nil && strings.IndexAny(name, "=+-@") == 0 {
		return "'" + name
	}
	return name
}

// NewCountsFile returns a dataset as a count table.
func NewCountsFile(name string, data dataset.Dataset) files.File {
	return files.File{Name: name, Write: func(w io.Writer) error { return writeCounts(w, data) }}
}

func writeCounts(w io.Writer, data dataset.Dataset) error {
	responses := data.Task.CountedResponses()
	header := []string{"participant", "condition", "soa"}
	for _, response := range responses {
		header = append(header, response.ColumnName())
	}
	writer := csv.NewWriter(w)
	if err := writer.Write(append(header, "trials")); err != nil {
		return err
	}
	for _, condition := range data.Conditions {
		for _, series := range condition.Series {
			for _, cell := range series.Cells {
				soa := strconv.FormatFloat(cell.SOA, 'f', -1, 64)
				row := []string{escapeFormula(series.Participant), escapeFormula(condition.Name), soa}
				for _, response := range responses {
					row = append(row, strconv.Itoa(cell.Count(response)))
				}
				if err := writer.Write(append(row, strconv.Itoa(cell.TrialCount))); err != nil {
					return err
				}
			}
		}
	}
	writer.Flush()
	return writer.Error()
}

// fileRow is a reported number, as the CSV files name it.
type fileRow struct {
	fit.Estimate
	name, condition, baseline string
	positiveProbability       float64 // NaN where it does not apply
}

// formatColumnName returns a name such as w_mean[salient] or w_cor[salient,neutral].
func (r fileRow) formatColumnName() string {
	indices := []string{r.Participant, r.condition}
	if r.Kind == fit.Correlation {
		indices = append(indices, r.baseline)
	}
	indices = slices.DeleteFunc(indices, func(index string) bool { return index == "" })
	if len(indices) == 0 {
		return r.name
	}
	return r.name + "[" + strings.Join(indices, ",") + "]"
}

func listFileRows(result fit.Result) []fileRow {
	var rows []fileRow
	for _, e := range result.Estimates {
		rows = append(rows, fileRow{e, e.Name, string(e.Condition), "", math.NaN()})
	}
	for _, c := range result.Contrasts {
		rows = append(rows, fileRow{
			c.Estimate, c.Name + "_diff", string(c.Condition), c.Baseline, c.PositiveProbability,
		})
	}
	for _, e := range result.Effects {
		row := fileRow{e.Estimate, e.Name + "_effect", e.Effect, e.Reference, e.PositiveProbability}
		if e.Scale == fit.RatioScale {
			row.name = e.Name + "_ratio"
		}
		if e.Level != "" {
			row.condition += "=" + e.Level
		}
		rows = append(rows, row)
	}
	for _, c := range result.Correlations {
		rows = append(rows, fileRow{c.Estimate, c.Name + "_cor", string(c.Condition), c.Baseline, math.NaN()})
	}
	return rows
}

func (a Analysis) writeSummary(w io.Writer) error {
	const significantDigitCount = 8
	records := [][]string{{
		"name", "condition", "participant", "baseline", "median", "hdi_low", "hdi_high", "mean", "sd", "mode", "rhat",
		"ess_bulk", "ess_tail", "p_positive",
	}}
	for _, r := range listFileRows(a.Result) {
		record := []string{r.name, escapeFormula(r.condition), escapeFormula(r.Participant), escapeFormula(r.baseline)}
		values := []float64{
			r.Median, r.HDI[0], r.HDI[1], r.Mean, r.SD, r.Mode, r.RHat, r.ESSBulk, r.ESSTail, r.positiveProbability,
		}
		for _, value := range values {
			field := ""
			if !math.IsNaN(value) {
				field = strconv.FormatFloat(value, 'g', significantDigitCount, 64)
			}
			record = append(record, field)
		}
		records = append(records, record)
	}
	return csv.NewWriter(w).WriteAll(records)
}

// drawTable is a file of draws, with a row per chain and iteration.
type drawTable struct {
	columnNames          []string
	chainCount, rowCount int // rows per chain
	stride               int // iterations between rows
	// appendRow appends a comma and a value for each column.
	appendRow func(line []byte, chainIndex, rowIndex int) []byte
}

func (t drawTable) write(w io.Writer) error {
	header := append([]string{".chain", ".iteration"}, t.columnNames...)
	if err := csv.NewWriter(w).WriteAll([][]string{header}); err != nil {
		return err
	}
	var line []byte
	for chainIndex := range t.chainCount {
		for rowIndex := range t.rowCount {
			line = fmt.Appendf(line[:0], "%d,%d", chainIndex+1, rowIndex*t.stride+1)
			line = append(t.appendRow(line, chainIndex, rowIndex), '\n')
			if _, err := w.Write(line); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a Analysis) writeDraws(w io.Writer) error {
	table := drawTable{chainCount: a.Sampler.ChainCount, rowCount: a.Sampler.DrawCount, stride: 1}
	var columns [][][]float64
	for _, row := range listFileRows(a.Result) {
		if row.Kind != fit.Individual {
			table.columnNames = append(table.columnNames, row.formatColumnName())
			columns = append(columns, row.Trace.Draws())
		}
	}
	table.appendRow = func(line []byte, chainIndex, rowIndex int) []byte {
		for _, column := range columns {
			line = strconv.AppendFloat(append(line, ','), column[chainIndex][rowIndex], 'g', -1, 64)
		}
		return line
	}
	return table.write(w)
}

func (a Analysis) writeParticipantDraws(w io.Writer) error {
	draws := a.ParticipantDraws
	table := drawTable{chainCount: len(draws.Chains), rowCount: len(draws.Chains[0]), stride: draws.Stride}
	for _, condition := range a.Dataset.Conditions {
		for _, series := range condition.Series {
			for _, parameter := range a.Model.Parameters {
				row := fileRow{name: parameter.Name, condition: condition.Name}
				row.Participant = series.Participant
				table.columnNames = append(table.columnNames, row.formatColumnName())
			}
		}
	}
	table.appendRow = func(line []byte, chainIndex, rowIndex int) []byte {
		for _, value := range draws.Chains[chainIndex][rowIndex] {
			line = strconv.AppendFloat(append(line, ','), float64(value), 'g', -1, 32)
		}
		return line
	}
	return table.write(w)
}
