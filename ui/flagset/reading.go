package flagset

import (
	"errors"
	"fmt"
	"slices"

	"overlook/fit/table"
	"overlook/fit/trials"
)

// Reading has the flags that select how files of judgments are read.
var Reading = Table[trials.Options]{
	NewList("sheet", "the `NAME` of a workbook's sheet; repeatable",
		func(o *trials.Options) *[]string { return &o.Sheets }, ParseText),
	NewValue("path-pattern", "take names from the paths, with a `PATTERN` such as '{participant}_{condition}.csv'",
		func(o *trials.Options) *string { return &o.PathPattern }, parsePathPattern),
	NewText("participant", "the participant column `COL` (its name, a prefix of it, or its number), or none",
		func(o *trials.Options) *string { return &o.Participant }),
	NewList("condition", "the condition column `COL`, or none; several are crossed",
		func(o *trials.Options) *[]string { return &o.Conditions }, ParseText),
	NewText("soa", "the SOA column `COL`",
		func(o *trials.Options) *string { return &o.SOA }),
	NewText("response", "the response column `COL`, with one row per trial",
		func(o *trials.Options) *string { return &o.Response }),
	NewText("count", "the column `COL` that counts \"probe first\", in a count table",
		func(o *trials.Options) *string { return &o.Count }),
	NewText("proportion", "the column `COL` with the proportion or percentage of \"probe first\"",
		func(o *trials.Options) *string { return &o.Proportion }),
	NewText("failures", "the column `COL` that counts the other response, in place of --trials",
		func(o *trials.Options) *string { return &o.Failures }),
	NewText("simultaneous-count", "the column `COL` that counts \"simultaneous\", in a count table, or none",
		func(o *trials.Options) *string { return &o.SimultaneousCount }),
	NewText("trials", "the column `COL` with the number of trials in a row, or none",
		func(o *trials.Options) *string { return &o.Trials }),
	NewText("probe-first", "the response `VALUE` that means \"probe first\" (default: 1 or true)",
		func(o *trials.Options) *string { return &o.ProbeFirst }),
	NewText("probe-first-column", "the column `COL` that gives that response row by row",
		func(o *trials.Options) *string { return &o.ProbeFirstColumn }),
	NewList("simultaneous", "a response `VALUE` that means \"simultaneous\"; repeatable",
		func(o *trials.Options) *[]string { return &o.Simultaneous }, ParseText),
	NewText("correct", "the responses are accuracy, and this `VALUE` means correct",
		func(o *trials.Options) *string { return &o.Correct }),
	NewValue("probe-leads", "SOAs are unsigned, and the probe led where `COL=VALUE`",
		func(o *trials.Options) *trials.Match { return &o.ProbeLeads }, parseEquality),
	NewEnum("negative-soa", "the `MEANING` of negative SOAs under --probe-leads: zero or reversed",
		func(o *trials.Options) *trials.NegativeSOA { return &o.NegativeSOA },
		trials.NegativeSOAZero, trials.NegativeSOAReversed),
	NewList("reverse-where", "swap the two responses where `COL=VALUE`; repeatable",
		func(o *trials.Options) *[]trials.Match { return &o.ReverseWhere }, parseEquality),
	NewList("where", "keep the rows where `COL=VALUE` or COL!=VALUE; repeatable",
		func(o *trials.Options) *[]trials.Match { return &o.Where }, trials.ParseMatch),
	NewValue("soa-unit", "the `UNIT` of the SOAs: ms, s, us, or frames at a rate such as 60Hz",
		func(o *trials.Options) *trials.Unit { return &o.SOAUnit }, parseUnit).WithCompletions("ms", "s", "60Hz"),
	NewEnum("hidden-rows", "the `ACTION` for a workbook's hidden rows: include or skip",
		func(o *trials.Options) *trials.HiddenRows { return &o.HiddenRows },
		trials.IncludeHiddenRows, trials.SkipHiddenRows),
	NewValue("encoding", "the `NAME` of the text encoding, such as shift_jis or windows-1250",
		func(o *trials.Options) *string { return &o.Encoding }, parseEncoding),
	NewEnum("decimal-mark", "the decimal `MARK`, point or comma, where a file allows both",
		func(o *trials.Options) *trials.DecimalMark { return &o.DecimalMark },
		trials.DecimalPoint, trials.DecimalComma),
	NewEnum("letter-case", "whether names such as Tt and tT are the same or different",
		func(o *trials.Options) *trials.LetterCase { return &o.LetterCase }, trials.SameNames, trials.DifferentNames),
	NewSwitch("flip-soa", "a positive SOA means that the probe led",
		func(o *trials.Options) *bool { return &o.FlipSOA }),
	NewSwitch("trust-coding", "skip the plausibility checks of the responses, the SOAs and practice trials",
		func(o *trials.Options) *bool { return &o.TrustCoding }),
}

func parsePathPattern(text string) (string, error) { return text, trials.ValidatePathPattern(text) }

func parseEncoding(text string) (string, error) { return text, table.ValidateEncoding(text) }

func parseUnit(text string) (trials.Unit, error) {
	if trials.Unit(text).ToMilliseconds() == 0 {
		return "", errors.New("expected ms, s, us, or a frame rate such as 60Hz")
	}
	return trials.Unit(text), nil
}

func parseEquality(text string) (trials.Match, error) {
	match, err := trials.ParseMatch(text)
	if err != nil || match.IsNegated {
		return trials.Match{}, errors.New("expected COLUMN=VALUE")
	}
	return match, nil
}

// exclusiveReadingFlags lists the groups of flags of which at most one may be given.
var exclusiveReadingFlags = [][]string{
	{"probe-first", "probe-first-column", "correct"},
	{"response", "count", "proportion"},
	{"response", "failures"},
	{"response", "simultaneous-count"},
	{"proportion", "failures"},
	{"flip-soa", "probe-leads"},
	{"correct", "reverse-where"},
}

// ValidateReading finds reading flags that contradict each other.
func ValidateReading(options trials.Options) error {
	for _, group := range exclusiveReadingFlags {
		var given []string
		for _, flag := range Reading {
			if slices.Contains(group, flag.Name) && flag.Format(&options) != nil {
				given = append(given, flag.Name)
			}
		}
		if len(given) > 1 {
			return fmt.Errorf("--%s and --%s cannot be combined: give only one", given[0], given[1])
		}
	}
	if options.NegativeSOA != "" && !options.ProbeLeads.IsSet() {
		return errors.New("--negative-soa applies to unsigned SOAs, so it needs --probe-leads")
	}
	return nil
}
