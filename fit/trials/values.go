package trials

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"overlook/model/plaintext"
)

var (
	invisibleRemover = strings.NewReplacer("\ufeff", "", "\u200b", "")
	signReplacer     = strings.NewReplacer("−", "-", "–", "-", "‐", "-", "‑", "-", "’", "'")
	integerPattern   = regexp.MustCompile(`^\+?(-?)0*(\d+)(?:[.,]0{1,2}|[.,]0{4,}|\.0+e\+00)?$`)
)

// cleanCell returns a cell in NFC, with single spaces and without control characters.
func cleanCell(cell string) string {
	if !strings.ContainsFunc(cell, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return cell
	}
	text := invisibleRemover.Replace(norm.NFC.String(cell))
	return plaintext.Sanitize(strings.Join(strings.Fields(text), " "))
}

// normalizeValue maps the spellings of one value to one form: "Left" and "left", or "1", "01",
// "1.0" and "TRUE".
func normalizeValue(cell string) string {
	text := strings.ToLower(cleanCell(cell))
	switch {
	case text == "true":
		return "1"
	case text == "false":
		return "0"
	case len(text) < 2:
		return text
	}
	text = signReplacer.Replace(norm.NFKC.String(text))
	if text[0] > '9' {
		return text
	}
	return integerPattern.ReplaceAllString(text, "$1$2")
}

func normalizeValues(cells []string) []string {
	values := make([]string, len(cells))
	for i, cell := range cells {
		values[i] = normalizeValue(cell)
	}
	return values
}

var missingValues = []string{
	"", "-", "--", ".", "?", "[]", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "nil", "none", "undefined",
	"miss", "missed", "missing", "timeout", "no response", "no_response", "noresponse",
}

// missingValueCodes are the magnitudes that SPSS users conventionally enter for a missing number.
var missingValueCodes = []float64{999, 9999, 99999}

func isMissing(normalized string) bool { return slices.Contains(missingValues, normalized) }

func containsDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

// quote shortens and quotes a cell for a message.
func quote(cell string) string { return plaintext.Quote(cleanCell(cell)) }

func quoteAll(cells []string) string {
	quoted := make([]string, len(cells))
	for i, cell := range cells {
		quoted[i] = quote(cell)
	}
	return plaintext.JoinTruncated(quoted)
}
