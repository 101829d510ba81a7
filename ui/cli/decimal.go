package cli

import (
	"errors"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var (
	integerTypePattern    = regexp.MustCompile(`^u?int\d*(Slice)?$`)
	decimalIntegerPattern = regexp.MustCompile(`^\s*(?:\+|(-))?0*(\d+)\s*$`)
)

// decimalValue wraps an integer flag, which pflag would parse as a Go literal: 010 as 8, and 08 as an error.
type decimalValue struct{ pflag.Value }

// Set removes the leading zeros of each comma-separated integer in text.
func (v decimalValue) Set(text string) error {
	var integers []string
	for field := range strings.SplitSeq(text, ",") {
		if !decimalIntegerPattern.MatchString(field) {
			return errors.New("expected a decimal integer")
		}
		integers = append(integers, decimalIntegerPattern.ReplaceAllString(field, "$1$2"))
	}
	return v.Value.Set(strings.Join(integers, ","))
}

// requireDecimalIntegers makes every integer flag of command and its subcommands decimal.
func requireDecimalIntegers(command *cobra.Command) {
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if !integerTypePattern.MatchString(flag.Value.Type()) {
			return
		}
		flag.Value = decimalValue{flag.Value}
		if flag.DefValue == "[]" {
			flag.DefValue = "" // pflag hides an empty default only for its own slice types
		}
	})
	for _, subcommand := range command.Commands() {
		requireDecimalIntegers(subcommand)
	}
}
