package reproduce

import (
	"fmt"
	"strings"

	"overlook/model/plaintext"
	"overlook/sim/search"
)

// formatList formats selectValue of each element of items, and joins the results with commas.
func formatList[T any](format string, items []T, selectValue func(T) float64) string {
	var parts []string
	for _, item := range items {
		parts = append(parts, fmt.Sprintf(format, selectValue(item)))
	}
	return strings.Join(parts, ", ")
}

func formatSearchSlope(slope search.SearchSlope) string {
	return plaintext.FormatFixed(slope.Mean, 1) + " ± " + plaintext.FormatFixed(slope.SE, 1)
}
