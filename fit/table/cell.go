package table

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

func (w *workbook) loadSharedStrings(partPath string) error {
	if w.parts[partPath] == nil {
		return nil
	}
	var part struct {
		Items []struct {
			Text string   `xml:"t"`
			Runs []string `xml:"r>t"`
		} `xml:"si"`
	}
	if err := w.decodePart(partPath, &part); err != nil {
		return err
	}
	for _, item := range part.Items {
		w.sharedStrings = append(w.sharedStrings, unescapeText(item.Text+strings.Join(item.Runs, "")))
	}
	return nil
}

var (
	escapePattern = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)
	// formatLiteralPattern matches the parts of a number format that are not placeholders.
	formatLiteralPattern = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`)
)

// unescapeText decodes the _xHHHH_ escapes of characters that XML cannot hold.
func unescapeText(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapePattern.ReplaceAllStringFunc(text, func(escape string) string {
		code, _ := strconv.ParseUint(strings.Trim(escape, "_x"), 16, 16)
		return string(rune(code))
	})
}

func (w *workbook) loadStyles(partPath string) error {
	if w.parts[partPath] == nil {
		return nil
	}
	type numberFormat struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var part struct {
		Formats []numberFormat `xml:"numFmts>numFmt"`
		Styles  []numberFormat `xml:"cellXfs>xf"`
	}
	if err := w.decodePart(partPath, &part); err != nil {
		return err
	}
	// These are the built-in date formats of ECMA-376, part 1, section 18.8.30.
	isDateFormat := map[int]bool{14: true, 15: true, 16: true, 17: true, 22: true}
	for _, format := range part.Formats {
		isDateFormat[format.ID] = strings.ContainsAny(formatLiteralPattern.ReplaceAllString(format.Code, ""), "dDyY")
	}
	for _, style := range part.Styles {
		w.isDateStyle = append(w.isDateStyle, isDateFormat[style.ID])
	}
	return nil
}

// formatCell returns the text of a cell. It ignores number formats other than dates, because a
// format may round a number or hide its sign.
func (w *workbook) formatCell(cell rawCell) (string, error) {
	const significantDigitCount = 15 // as in a spreadsheet, so that 55.00000000000001 is 55
	value := string(cell.value)
	switch {
	case value == "":
		return "", nil
	case cell.valueType == "s":
		index, err := strconv.Atoi(strings.TrimSpace(value))
		if err != nil || index < 0 || index >= len(w.sharedStrings) {
			return "", fmt.Errorf("the shared string %q is missing", value)
		}
		return w.sharedStrings[index], nil
	case cell.valueType != "" && cell.valueType != "n":
		return unescapeText(value), nil
	}
	number, err := strconv.ParseFloat(value, 64)
	switch {
	case err != nil:
		return value, nil
	case cell.style >= 0 && cell.style < len(w.isDateStyle) && w.isDateStyle[cell.style]:
		return w.formatDate(number), nil
	case len(value) > significantDigitCount && strings.Contains(value, "."):
		return strconv.FormatFloat(number, 'g', significantDigitCount, 64), nil
	}
	return value, nil
}

// formatDate converts a number of days since the workbook's epoch to ISO 8601.
func (w *workbook) formatDate(dayCount float64) string {
	const secondsPerDay = 24 * 60 * 60
	epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	if w.uses1904Epoch {
		epoch = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	}
	date := time.Unix(epoch.Unix()+int64(math.Round(dayCount*secondsPerDay)), 0).UTC()
	return strings.TrimSuffix(date.Format(time.DateTime), " 00:00:00")
}
