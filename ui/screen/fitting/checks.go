package fitting

import (
	"fmt"

	"overlook/fit"
	"overlook/model/psychometric"
	"overlook/ui/canvas"
	"overlook/ui/report"
	"overlook/ui/screen"
	"overlook/ui/widget"
	"overlook/ui/workspace"
)

// paragraph is a heading and the text below it.
type paragraph struct {
	heading, text string
	isWarning     bool
	onClick       func() // may be nil
}

// drawParagraphs draws a scrollable list of paragraphs, separated by blank lines if all of them fit.
func drawParagraphs(f widget.Frame, paragraphs []paragraph) {
	const indent = "  "
	type line struct {
		text    string
		style   canvas.Style
		onClick func()
	}
	c := f.Inset(1)
	var lines, spacedLines []line
	for _, p := range paragraphs {
		headingStyle := c.BoldStyle()
		textStyle := c.DimStyle()
		start := len(lines)
		if p.isWarning {
			headingStyle.Fg = c.Warning
			textStyle = c.TextStyle()
		}
		lines = append(lines, line{p.heading, headingStyle, p.onClick})
		for _, text := range canvas.Wrap(p.text, c.W-len(indent)) {
			lines = append(lines, line{indent + text, textStyle, p.onClick})
		}
		spacedLines = append(spacedLines, lines[start:]...)
		spacedLines = append(spacedLines, line{})
	}
	if len(spacedLines) <= c.H {
		lines = spacedLines
	}
	visible := f.SelectVisible(lines, c.H)
	for y, l := range visible {
		c.Print(0, y, l.style, l.text)
		if l.onClick != nil {
			f.OnClick(c.Row(y), l.onClick)
		}
	}
	f.DrawScrollIndicator(len(visible), len(lines))
}

// checkDescriptions names each check, and says what passing it means.
var checkDescriptions = []struct {
	kind           fit.CheckKind
	name, passText string
}{
	{fit.DevianceCheck, "Fit of each participant", "Nobody's data are further from their curve than chance allows."},
	{fit.PredictiveCheck, "Fit of each condition", "The pooled data stay in the 95% band as often as expected."},
	{fit.OutlierCheck, "Outliers", "Nobody's parameters lie far from those of all the others."},
	{fit.OneResponseCheck, "Varied responses", "Nobody gave nearly the same response throughout."},
	{fit.OneSidedCheck, "Both orders", "Each stimulus leads at some SOA in every condition."},
}

// formatAdvice says which keys help after a failed check.
func (s *Screen) formatAdvice(kind fit.CheckKind) string {
	switch {
	case kind == fit.OneSidedCheck:
		return "There, the parameters rest more on the model's form."
	case kind == fit.OutlierCheck || kind == fit.OneResponseCheck:
		if s.fit.CanExcludeParticipant() {
			return "Press w to list the participants, and there e to fit without one."
		}
		return "Press w to list the participants."
	case !s.fit.Result.Model.Modifiers[psychometric.Lapse]:
		return "Errors at long SOAs may be the cause: press m for a model with lapses."
	default:
		return "Press w to see the worst fit, or C to compare models."
	}
}

// listChecks returns the warnings and the failed checks, and then the checks that passed.
func (s *Screen) listChecks() []paragraph {
	var failed, passed []paragraph
	result := s.fit.Result
	if result.IsConverged {
		passed = append(passed, paragraph{heading: "✓ Convergence", text: fmt.Sprintf(
			"The chains agree (R-hat), and are worth at least %.0f independent draws (ESS).", result.Sampler.MinESS)})
	}
	source := s.fit.NewAnalysis().Source
	withoutFindings := result
	withoutFindings.Findings = nil
	for _, warning := range report.NewAnalysis(withoutFindings, source).Warnings {
		failed = append(failed, paragraph{heading: "! Warning", text: warning, isWarning: true})
	}
	for _, check := range checkDescriptions {
		sentence := report.DescribeCheck(result, check.kind)
		if sentence == "" {
			passed = append(passed, paragraph{heading: "✓ " + check.name, text: check.passText})
			continue
		}
		failed = append(failed, paragraph{
			heading: "! " + check.name, text: sentence + " " + s.formatAdvice(check.kind), isWarning: true,
			onClick: func() { s.showFinding(check.kind) },
		})
	}
	return append(failed, passed...)
}

// showFinding shows the curves of the first participant or condition that failed a check.
func (s *Screen) showFinding(kind fit.CheckKind) {
	for _, finding := range s.fit.Result.Findings {
		if finding.Check != kind {
			continue
		}
		s.conditionName = finding.Condition
		s.participantName = finding.Participant
		s.showPage(curvesPage)
		if finding.Participant != "" {
			s.showPage(participantsPage)
		}
		return
	}
}

func (s *Screen) drawChecks(f widget.Frame) {
	screen.DrawProgress(f, s.fit.PacedRun, f.DrawBorder("Checks"))
	if !s.fit.Result.Sampler.IsDone {
		f.Inset(1).PrintParagraph(0, f.DimStyle(), "The checks run when the sampler has finished. + speeds it up.")
		return
	}
	drawParagraphs(f, s.listChecks())
}

func (s *Screen) drawAudit(f widget.Frame) {
	f.DrawBorder("Audit")
	analysis := s.fit.NewAnalysis()
	var paragraphs []paragraph
	for _, line := range analysis.FormatAuditLines(analysis.Data) {
		paragraphs = append(paragraphs, paragraph{heading: line.Label, text: line.Text})
	}
	summary := analysis.Model.Title()
	if analysis.Sampler.IsDone {
		summary = analysis.FormatRunSummary()
	}
	paragraphs = append(paragraphs, paragraph{heading: "Model", text: summary, onClick: s.pickModel})
	if s.fit.Source == workspace.LinkedObservers {
		const text = "The singleton's true w comes from its saliency in the search model. " +
			"That link is our hypothesis, and is in neither paper."
		paragraphs = append(paragraphs, paragraph{heading: "Link", text: text})
	}
	drawParagraphs(f, paragraphs)
}
