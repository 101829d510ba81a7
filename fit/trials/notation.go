package trials

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// notation is a way to write numbers.
type notation struct {
	decimalMark      string
	groupedPattern   *regexp.Regexp // matches a number with thousands separators
	separatorRemover *strings.Replacer
}

func newNotation(decimalMark, thousandsSeparator string) notation {
	grouped := `^[-+]?[1-9]\d{0,2}([ '` + thousandsSeparator + `]\d{3})+([` + decimalMark + `]\d*)?$`
	return notation{
		decimalMark:      decimalMark,
		groupedPattern:   regexp.MustCompile(grouped),
		separatorRemover: strings.NewReplacer(" ", "", "'", "", thousandsSeparator, ""),
	}
}

var (
	pointNotation = newNotation(".", ",")
	commaNotation = newNotation(",", ".")
)

func (n notation) parseNumber(cell string) (number float64, isGrouped, isValid bool) {
	if integer, err := strconv.Atoi(cell); err == nil {
		return float64(integer), false, true
	}
	text := strings.TrimPrefix(signReplacer.Replace(norm.NFKC.String(cleanCell(cell))), "'")
	if strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")") {
		text = "-" + text[1:len(text)-1]
	}
	isGrouped = n.groupedPattern.MatchString(text)
	if isGrouped {
		text = n.separatorRemover.Replace(text)
	}
	if strings.Trim(text, "0123456789+-eE"+n.decimalMark) != "" || n.decimalMark != "." && strings.Contains(text, ".") {
		return 0, false, false
	}
	number, err := strconv.ParseFloat(strings.Replace(text, n.decimalMark, ".", 1), 64)
	return number, isGrouped, err == nil
}
