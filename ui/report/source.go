package report

import "overlook/model/dataset"

// Source describes where the data of an analysis came from.
type Source struct {
	Audit     Audit  `json:"audit"`
	Simulated bool   `json:"simulated"`
	Command   string `json:"-"` // that reproduces the analysis
}

// SimulatedNote labels data for which study.IsSimulated is true.
const SimulatedNote = "These data are simulated."

// FormatAuditLines returns the audit as labeled lines.
func (s Source) FormatAuditLines(totals dataset.Totals) []AuditLine {
	lines := s.Audit.formatLines(totals)
	if s.Simulated {
		lines = append(lines, AuditLine{Label: "Note", Text: SimulatedNote})
	}
	return lines
}
