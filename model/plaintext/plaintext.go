// Package plaintext holds the text helpers that every layer's messages share.
package plaintext

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// Sanitize returns text that is safe to show: control characters and noncharacters, which include
// all that XML forbids, become visible escapes. Invalid UTF-8 becomes U+FFFD.
func Sanitize(text string) string {
	var builder strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Noncharacter_Code_Point) {
			builder.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			builder.WriteRune(r)
		}
	}
	return builder.String()
}

// FormatCount returns a count with its noun, such as "1 row" or "2 rows".
func FormatCount(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

// JoinWithAnd returns a list such as "a, b and c".
func JoinWithAnd(items []string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// JoinTruncated returns a comma-separated list of the first items, with the number of the others.
func JoinTruncated(items []string) string {
	const maxItemCount = 12
	if len(items) > maxItemCount {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:maxItemCount], ", "), len(items)-maxItemCount)
	}
	return strings.Join(items, ", ")
}

// Quote returns text in quotation marks, truncated to a length that suits a message.
func Quote(text string) string {
	const maxLength = 60
	runes := []rune(text)
	if len(runes) > maxLength {
		text = string(runes[:maxLength-1]) + "…"
	}
	return `"` + text + `"`
}

// FormatFixed formats a number with decimalCount decimals. NaN and ±Inf become a dash, and a number
// that rounds to zero has no sign.
func FormatFixed(value float64, decimalCount int) string {
	const maxFixedValue = 1e7
	switch {
	case math.IsNaN(value) || math.IsInf(value, 0):
		return "–"
	case math.Abs(value) >= maxFixedValue:
		return strconv.FormatFloat(value, 'g', 2, 64)
	}
	text := strconv.FormatFloat(value, 'f', decimalCount, 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}
