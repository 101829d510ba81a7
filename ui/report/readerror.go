package report

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"overlook/fit/trials"
	"overlook/model/plaintext"
	"overlook/ui/flagset"
)

// explainedError replaces the message of an error, which errors.As can still find.
type explainedError struct {
	message string
	cause   error
}

func (e *explainedError) Error() string { return e.message }
func (e *explainedError) Unwrap() error { return e.cause }

// ExplainReadError adds to an error of trials.Read the flags that resolve it, quoted for a shell.
func ExplainReadError(err error) error {
	if ambiguity, isAmbiguous := errors.AsType[*trials.AmbiguityError](err); isAmbiguous {
		lines := []string{describeCause(ambiguity)}
		// The message of a missing column already lists the columns.
		if ambiguity.Cause != trials.MissingColumn {
			lines = append(lines, formatChoices(ambiguity.Options, ambiguity.Choices)...)
		}
		lines = addTemplates(lines, ambiguity)
		return &explainedError{message: strings.Join(lines, "\n"), cause: err}
	}
	if noTrials, isEmpty := errors.AsType[*trials.NoTrialsError](err); isEmpty {
		message := noTrials.Error()
		if len(noTrials.Skipped) > 0 {
			message += "; " + describeSkippedRows(noTrials.Skipped)
		}
		if len(noTrials.FilteredColumns) > 0 {
			message += ". The file has " + describeColumns(noTrials.FilteredColumns...)
		}
		return &explainedError{message: message, cause: err}
	}
	return err
}

// DescribeAmbiguity returns the text above a list of the ambiguity's choices.
func DescribeAmbiguity(ambiguity *trials.AmbiguityError) string {
	lines := []string{describeCause(ambiguity)}
	if ambiguity.Cause != trials.MissingColumn {
		lines = append(lines, formatChoices(ambiguity.Options, ambiguity.Templates)...)
	}
	return strings.Join(lines, "\n")
}

func describeCause(ambiguity *trials.AmbiguityError) string {
	return plaintext.Sanitize(ambiguity.Error()) + "."
}

func addTemplates(lines []string, ambiguity *trials.AmbiguityError) []string {
	// Templates precede a last choice that only skips the check.
	index := len(lines)
	if count := len(ambiguity.Choices); count > 0 && index > 1 && ambiguity.Choices[count-1].Options.TrustCoding {
		index--
	}
	lines = slices.Insert(lines, index, formatChoices(ambiguity.Options, ambiguity.Templates)...)
	if len(ambiguity.UnusedColumns) > 0 {
		lines = append(lines, "Not used so far, in case you need --condition COLUMN or --where COLUMN=VALUE: "+
			describeColumns(ambiguity.UnusedColumns...))
	}
	return lines
}

// formatChoices returns a line for each choice, with the flags that lead to it from current.
func formatChoices(current trials.Options, choices []trials.Choice) []string {
	var lines []string
	for _, choice := range choices {
		added, removed := flagset.Reading.FormatChanges(current, choice.Options)
		flags := quoteArgs(added)
		switch {
		case added == nil:
			flags = "omit " + quoteArgs(removed)
		case removed != nil:
			flags += " in place of " + quoteArgs(removed)
		}
		lines = append(lines, plaintext.Sanitize(fmt.Sprintf("  %s  (%s)", flags, choice.Label)))
	}
	return lines
}
