package canvas

import (
	"regexp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// namePartPattern matches a word, and the digits and separators that follow it.
var namePartPattern = regexp.MustCompile(`([^\d_ /,-]*)([\d_ /,-]*)`)

// Abbreviate shortens a name to at most width cells, so that names with a common prefix stay
// distinct. It truncates the longest words first and, if that cannot suffice, cuts out the middle.
func Abbreviate(name string, width int) string {
	const minWordWidth = 3 // with its ellipsis
	if Width(name) <= width {
		return name
	}
	parts := namePartPattern.FindAllStringSubmatch(name, -1)
	parts = slices.DeleteFunc(parts, func(part []string) bool { return part[0] == "" })
	for wordWidth := width; len(parts) > 1 && wordWidth >= minWordWidth; wordWidth-- {
		var builder strings.Builder
		for _, part := range parts {
			builder.WriteString(ansi.Truncate(part[1], wordWidth, "…"))
			builder.WriteString(part[2])
		}
		if Width(builder.String()) <= width {
			return builder.String()
		}
	}
	if width <= 0 {
		return ""
	}
	tail := []rune(name)
	for Width(string(tail)) > width/2 {
		tail = tail[1:]
	}
	return ansi.Truncate(name, width-width/2-1, "") + "…" + string(tail)
}
