package canvas

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Wrap breaks text into lines of at most width cells. It breaks only at spaces, so that a negative
// number keeps its sign and a flag stays whole, unless a word is longer than a line.
func Wrap(text string, width int) []string {
	width = max(1, width)
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		line := ""
		for i, word := range strings.Split(paragraph, " ") {
			switch {
			case i == 0:
				line = word
			case Width(line)+1+Width(word) <= width:
				line += " " + word
			default:
				lines = append(lines, strings.TrimRight(line, " "))
				line = word
			}
			if Width(line) > width {
				pieces := strings.Split(ansi.Hardwrap(line, width, true), "\n")
				lines = append(lines, pieces[:len(pieces)-1]...)
				line = pieces[len(pieces)-1]
			}
		}
		lines = append(lines, line)
	}
	return lines
}
