package trials

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// NoColumnName, as the participant, condition, trials or simultaneous column, disables the search
// for that column.
const NoColumnName = "none"

// Options selects how files are interpreted. The zero value infers what can be inferred safely.
type Options struct {
	// Each column is given by its name, a unique prefix of its name, or its number from 1.
	Participant       string
	Conditions        []string // several are crossed
	SOA               string
	Response          string
	Count             string // the number of "probe first" responses
	Failures          string // the number of other responses
	Proportion        string // the proportion or percentage of "probe first" responses
	Trials            string // the number of trials in a row
	SimultaneousCount string // the number of "simultaneous" responses
	ProbeFirstColumn  string // the response that means "probe first", row by row

	ProbeFirst   string   // the response that means "probe first"
	Simultaneous []string // the responses that mean "simultaneous"
	Correct      string   // the responses are accuracy, and this one means correct
	ReverseWhere []Match  // rows in which the two order responses are swapped
	Where        []Match  // rows to keep

	SOAUnit     Unit
	FlipSOA     bool  // a positive SOA means that the probe led
	ProbeLeads  Match // the SOAs are unsigned, and the probe led in these rows
	NegativeSOA NegativeSOA

	PathPattern string // see ValidatePathPattern
	Sheets      []string
	HiddenRows  HiddenRows
	Encoding    string
	DecimalMark DecimalMark
	LetterCase  LetterCase
	TrustCoding bool // skip the plausibility checks
}

func (o Options) clone() Options {
	o.Conditions = slices.Clone(o.Conditions)
	o.Simultaneous = slices.Clone(o.Simultaneous)
	o.ReverseWhere = slices.Clone(o.ReverseWhere)
	o.Where = slices.Clone(o.Where)
	o.Sheets = slices.Clone(o.Sheets)
	return o
}

// setCorrect selects accuracy coding, in which response means correct.
func (o *Options) setCorrect(response string) {
	o.ProbeFirst = ""
	o.ProbeFirstColumn = ""
	o.Correct = response
}

// setProbeLeads selects unsigned SOAs, with the probe leading in the rows that meet match.
func (o *Options) setProbeLeads(match Match) {
	o.ProbeLeads = match
	o.FlipSOA = false
}

// NegativeSOA is the meaning of a negative value among unsigned SOAs.
type NegativeSOA string

// HiddenRows is the treatment of a workbook's hidden rows.
type HiddenRows string

// DecimalMark is the character that starts a number's decimals.
type DecimalMark string

// LetterCase selects whether names that differ only in case or leading zeros are equal.
type LetterCase string

// The values of the enumerated options. The empty value means that the option is not set.
const (
	NegativeSOAZero     NegativeSOA = "zero"     // the stimuli were simultaneous
	NegativeSOAReversed NegativeSOA = "reversed" // the other stimulus led
	IncludeHiddenRows   HiddenRows  = "include"
	SkipHiddenRows      HiddenRows  = "skip"
	DecimalPoint        DecimalMark = "point"
	DecimalComma        DecimalMark = "comma"
	SameNames           LetterCase  = "same"
	DifferentNames      LetterCase  = "different"
)

// Unit is a unit of SOAs: one of the constants, or a frame rate such as "60Hz".
type Unit string

// The units of time.
const (
	Milliseconds Unit = "ms"
	Seconds      Unit = "s"
	Microseconds Unit = "us"
)

const (
	millisecondsPerSecond      = 1000
	microsecondsPerMillisecond = 1000
)

// ToMilliseconds returns the duration of the unit in ms, or zero if the unit is invalid.
func (u Unit) ToMilliseconds() float64 {
	const minRate, maxRate = 1, 1e5
	name := strings.ToLower(string(u))
	switch Unit(name) {
	case Milliseconds:
		return 1
	case Seconds:
		return millisecondsPerSecond
	case Microseconds:
		return 1.0 / microsecondsPerMillisecond
	}
	number, isRate := strings.CutSuffix(name, "hz")
	rate, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if isRate && err == nil && rate >= minRate && rate <= maxRate {
		return millisecondsPerSecond / rate
	}
	return 0
}

// Match is a test of one column's value. The zero value is not set.
type Match struct {
	Column    string
	Value     string
	IsNegated bool
}

// ParseMatch parses COLUMN=VALUE or COLUMN!=VALUE. It splits at the last "=", because column names
// often explain their codes with one.
func ParseMatch(text string) (Match, error) {
	column, value, hasOperator := strings.CutLast(text, "=")
	column, isNegated := strings.CutSuffix(column, "!")
	column = strings.TrimRight(column, "= ")
	if !hasOperator || column == "" {
		return Match{}, errors.New("expected COLUMN=VALUE or COLUMN!=VALUE")
	}
	return Match{Column: column, Value: value, IsNegated: isNegated}, nil
}

// IsSet reports whether m names a column.
func (m Match) IsSet() bool { return m.Column != "" }

// String is the inverse of ParseMatch. It is empty if m is not set.
func (m Match) String() string {
	switch {
	case !m.IsSet():
		return ""
	case m.IsNegated:
		return m.Column + "!=" + m.Value
	}
	return m.Column + "=" + m.Value
}
