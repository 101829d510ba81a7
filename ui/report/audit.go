package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"overlook/fit/table"
	"overlook/fit/trials"
	"overlook/model/dataset"
	"overlook/model/plaintext"
)

// Audit formats a trials.Audit as text.
type Audit struct{ trials.Audit }

// AuditLine is one labeled line of an audit.
type AuditLine struct{ Label, Text string }

// MarshalJSON implements json.Marshaler.
func (a Audit) MarshalJSON() ([]byte, error) {
	type excludedFile struct {
		File   string `json:"file"`
		Reason string `json:"reason"`
	}
	type skippedRows struct {
		Reason   string `json:"reason"`
		RowCount int    `json:"rows"`
	}
	document := struct {
		Files    []string       `json:"files"`
		Excluded []excludedFile `json:"left_out,omitempty"`
		Columns  []string       `json:"columns"`
		Coding   string         `json:"coding,omitempty"`
		Skipped  []skippedRows  `json:"skipped,omitempty"`
		Notes    []string       `json:"notes,omitempty"`
	}{Files: a.Files, Columns: a.describeLayouts(), Coding: a.DescribeCoding(), Notes: a.listNotes()}
	for _, file := range a.ExcludedFiles {
		document.Excluded = append(document.Excluded, excludedFile{file.Path, describeExclusion(file)})
	}
	for _, rows := range a.Skipped {
		document.Skipped = append(document.Skipped, skippedRows{describeSkipReason(rows), rows.RowCount})
	}
	return json.Marshal(document)
}

func (a Audit) formatLines(totals dataset.Totals) []AuditLine {
	var lines []AuditLine
	addLines := func(label string, texts ...string) {
		for _, text := range texts {
			if text != "" {
				lines = append(lines, AuditLine{Label: label, Text: plaintext.Sanitize(text)})
			}
		}
	}
	addLines("Files", plaintext.JoinTruncated(a.Files))
	for _, file := range a.ExcludedFiles {
		addLines("Left out", fmt.Sprintf("%s (%s)", file.Path, describeExclusion(file)))
	}
	addLines("Columns", a.describeLayouts()...)
	addLines("Coding", a.DescribeCoding())
	addLines("Data", fmt.Sprintf("%s, %s kept, %s: %s", plaintext.FormatCount(totals.ParticipantCount, "participant"),
		plaintext.FormatCount(totals.TrialCount, "trial"), plaintext.FormatCount(len(totals.Conditions), "condition"),
		plaintext.JoinTruncated(totals.Conditions)))
	addLines("Skipped", describeSkippedRows(a.Skipped))
	addLines("Note", a.listNotes()...)
	return lines
}

var exclusionDescriptions = map[trials.ExclusionReason]string{
	trials.HiddenFile:      "hidden",
	trials.UnsupportedFile: "not a CSV, text or xlsx file",
	trials.RepeatedPath:    "named twice",
	trials.UnmatchedPath:   "does not match --path-pattern",
	trials.NoJudgments:     "no SOA or response column",
	trials.HeaderOnly:      "only a header",
	trials.DuplicateFile:   "a copy of ",
}

func describeExclusion(file trials.ExcludedFile) string {
	return exclusionDescriptions[file.Reason] + file.Original
}

var skipDescriptions = map[trials.SkipReason]string{
	trials.HiddenRow:         "hidden",
	trials.CommentRow:        "comments",
	trials.TotalRow:          "totals",
	trials.UnitRow:           "units",
	trials.DuplicateRow:      "an exact repeat of earlier rows",
	trials.MissingSOA:        "no SOA",
	trials.MissingResponse:   "no response",
	trials.MissingCounts:     "no counts",
	trials.AccuracyAtZeroSOA: "accuracy says nothing at SOA 0",
}

func describeSkipReason(rows trials.SkippedRows) string {
	if rows.Reason != trials.FilteredRow {
		return skipDescriptions[rows.Reason]
	}
	if match := rows.Filter[0]; match.IsNegated {
		match.IsNegated = false
		return match.String()
	}
	return "not " + joinMatches(rows.Filter, " or ")
}

func joinMatches(matches []trials.Match, separator string) string {
	var texts []string
	for _, match := range matches {
		texts = append(texts, match.String())
	}
	return strings.Join(texts, separator)
}

func describeSkippedRows(skipped []trials.SkippedRows) string {
	var parts []string
	for _, rows := range skipped {
		parts = append(parts, plaintext.FormatCount(rows.RowCount, "row")+": "+describeSkipReason(rows))
	}
	return strings.Join(parts, "; ")
}

func (a Audit) describeLayouts() []string {
	var descriptions []string
	for _, layout := range a.Layouts {
		var parts []string
		if layout.Sheet != "" {
			parts = append(parts, "sheet "+plaintext.Quote(layout.Sheet))
		}
		for _, column := range layout.Columns {
			part := column.Role.String() + " " + plaintext.Quote(column.Name)
			switch {
			case column.Name == "" && column.Role == trials.ParticipantRole:
				part = "participant from the file name"
			case column.IsFromPath:
				part += " from the path"
			case column.Role == trials.SOARole:
				part += " in " + string(layout.Unit)
			}
			parts = append(parts, part)
		}
		if description := strings.Join(parts, ", "); !slices.Contains(descriptions, description) {
			descriptions = append(descriptions, description)
		}
	}
	return descriptions
}

// DescribeCoding describes how the responses and the signs of the SOAs were interpreted.
func (a Audit) DescribeCoding() string {
	if len(a.Files) == 0 {
		return ""
	}
	coding := a.Coding
	options := a.Coding.Options
	var parts []string
	switch {
	case options.ProbeFirstColumn != "":
		parts = append(parts, plaintext.Quote(options.ProbeFirstColumn)+` says what means "probe first"`)
	case options.Correct != "":
		parts = append(parts, options.Correct+" means correct")
	case coding.ProbeFirst != "" && (!coding.HasCounts || options.ProbeFirst != ""):
		parts = append(parts, coding.ProbeFirst+` means "probe first"`)
	}
	if len(options.Simultaneous) > 0 {
		parts = append(parts, strings.Join(options.Simultaneous, " or ")+` means "simultaneous"`)
	}
	if len(options.ReverseWhere) > 0 {
		parts = append(parts, "responses are reversed where "+joinMatches(options.ReverseWhere, ", "))
	}
	switch {
	case options.ProbeLeads.IsSet():
		parts = append(parts, "the probe led where "+options.ProbeLeads.String())
	case options.FlipSOA:
		parts = append(parts, "the probe led at the file's positive SOAs")
	default:
		parts = append(parts, "the probe led at negative SOAs")
	}
	switch options.NegativeSOA {
	case trials.NegativeSOAZero:
		parts = append(parts, "negative SOAs count as 0")
	case trials.NegativeSOAReversed:
		parts = append(parts, "at negative SOAs the other stimulus led")
	}
	return strings.Join(parts, "; ")
}

func describeColumns(columns ...trials.ColumnSummary) string {
	var parts []string
	for _, column := range columns {
		var labels []string
		for _, value := range column.Values {
			labels = append(labels, cmp.Or(value, `""`))
		}
		values := strings.Join(labels, ", ")
		if column.IsTruncated {
			values += ", …"
		}
		parts = append(parts, fmt.Sprintf("%s (%s)", plaintext.Quote(column.Name), values))
	}
	return strings.Join(parts, ", ")
}

func (a Audit) listNotes() []string {
	var notes []string
	addNote := func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
	for _, layout := range a.Layouts {
		note := fmt.Sprintf("Decoded text as %s. If names look wrong, give --encoding.", layout.Encoding)
		if layout.Encoding != table.UTF8 && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	for _, sheet := range a.HiddenSheets {
		addNote("Ignored the hidden sheet %s of %s. To read it, give --sheet.",
			plaintext.Quote(sheet.Sheet), sheet.File)
	}
	var respellings []string
	for _, r := range a.Respellings {
		respellings = append(respellings,
			fmt.Sprintf("the %s %s as %s", r.Role, plaintext.Quote(r.Variant), plaintext.Quote(r.Canonical)))
	}
	if respellings != nil {
		addNote("Read %s.", plaintext.JoinTruncated(respellings))
	}
	if len(a.ErrorFreeParticipants) > 0 {
		addNote("Without an error, so the data only bound their speed from below: %s.",
			plaintext.JoinTruncated(a.ErrorFreeParticipants))
	}
	if len(a.GuessingParticipants) > 0 {
		addNote("No better than chance, or coded differently: %s.", plaintext.JoinTruncated(a.GuessingParticipants))
	}
	if len(a.PooledColumns) > 0 {
		addNote("Pooled over %s. Split with --condition, or select with --where.", describeColumns(a.PooledColumns...))
	}
	if a.IsSingleFileParticipant {
		addNote("Found no participant column, so all trials count as one participant's. " +
			"If there is one, name it with --participant.")
	}
	for _, unused := range a.IneffectiveFilters {
		addNote("%s removed nothing from %s.", quoteArgs([]string{"--where", unused.Filter.String()}),
			describeColumns(unused.Column))
	}
	if a.Coding.Options.Correct != "" {
		addNote("Misses that were stored as errors count as errors. Drop any with --where.")
	}
	return notes
}

// ListWarnings names the unused columns between whose values the curves clearly differ.
func (a Audit) ListWarnings() []string {
	var warnings []string
	for _, column := range a.PooledColumns {
		if column.CurvesDiffer {
			warnings = append(warnings, fmt.Sprintf("The curves clearly differ between the values of %s, which were "+
				"pooled. Name it with --condition, beside any other condition column, or select a value with --where.",
				describeColumns(column)))
		}
	}
	return warnings
}
