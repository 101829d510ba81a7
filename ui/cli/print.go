package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"charm.land/lipgloss/v2"
	"golang.org/x/term"

	"overlook/model/compute"
	"overlook/model/plaintext"
	"overlook/ui/canvas"
	"overlook/ui/files"
	"overlook/ui/report"
)

// measureTerminalWidth returns the column count of w, or zero if w is not a terminal.
func measureTerminalWidth(w io.Writer) int {
	const defaultWidth = 80
	file, isFile := w.(*os.File)
	if !isFile || !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" {
		return 0
	}
	width, _, _ := term.GetSize(int(file.Fd()))
	return cmp.Or(width, defaultWidth)
}

// printStderr writes text to standard error, without control characters other than newlines.
func (a *app) printStderr(text string) {
	for line := range strings.SplitSeq(text, "\n") {
		fmt.Fprintln(a.stderr, plaintext.Sanitize(line))
	}
}

// textPrinter formats text for standard output.
type textPrinter struct {
	*bufio.Writer
	width int // of the terminal; zero disables wrapping and styles
}

// printResult prints result as JSON, or else calls printText. writeErr is the error from writing the output files:
// it does not prevent printing, and is returned.
func printResult[T any](a *app, result T, writeErr error, printText func(textPrinter)) error {
	printErr := compute.CallUntilCanceled(a.ctx, func() error {
		p := textPrinter{Writer: bufio.NewWriter(a.stdout), width: measureTerminalWidth(a.stdout)}
		var encodeErr error
		if a.printsJSON {
			encodeErr = files.NewJSONFile("", result).Write(p)
		} else {
			printText(p)
		}
		flushErr := p.Flush() // repeats the error of a failed write, without the encoder's prefix
		return cmp.Or(flushErr, encodeErr)
	})
	err := cmp.Or(writeErr, printErr)
	if err == nil && a.outputPath != "" {
		a.printStderr("Wrote " + a.outputPath)
	}
	return err
}

func (p textPrinter) printStyled(style lipgloss.Style, text string) {
	if p.width > 0 {
		text = style.Render(text)
	}
	fmt.Fprintln(p, text)
}

// printLabeled prints label and text. Continuation lines are indented by the width of label.
func (p textPrinter) printLabeled(label, text string) {
	lines := []string{plaintext.Sanitize(text)}
	if p.width > 0 {
		lines = canvas.Wrap(lines[0], p.width-canvas.Width(label))
	}
	fmt.Fprintln(p, label+strings.Join(lines, "\n"+strings.Repeat(" ", canvas.Width(label))))
}

// printf prints one wrapped paragraph.
func (p textPrinter) printf(format string, args ...any) {
	p.printLabeled("", fmt.Sprintf(format, args...))
}

func (p textPrinter) printBlankLine() { fmt.Fprintln(p) }

func (p textPrinter) printAudit(lines []report.AuditLine) {
	for _, line := range lines {
		p.printLabeled(fmt.Sprintf("%-9s", line.Label), line.Text)
	}
}

func (p textPrinter) printTable(table report.Table) {
	const defaultGap, narrowGap = 2, 1
	if len(table.Rows) == 0 {
		return
	}
	lines := table.FormatLines(defaultGap)
	if p.width > 0 && canvas.Width(lines[0]) > p.width {
		lines = table.FormatLines(narrowGap)
	}
	p.printStyled(lipgloss.NewStyle().Bold(true), table.Title)
	p.printStyled(lipgloss.NewStyle().Faint(true), lines[0])
	fmt.Fprintln(p, strings.Join(lines[1:], "\n"))
	if table.Footnote != "" {
		p.printLabeled("", table.Footnote)
	}
}
