// Package flagset describes command-line flags as tables, each of which both parses flags into an
// options struct and writes such a struct back as flags.
//
// The structs named …Args hold flags as they were given: nil or the zero value means that a flag is absent.
// Their Build… methods apply the defaults after parsing, so the order of flags has no effect. The functions
// New…Args are the inverses of those methods.
package flagset

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// Flag binds one flag to a field of the options struct T.
type Flag[T any] struct {
	Name        string
	Usage       string // a word in backquotes names the value
	Completions []string
	IsSwitch    bool   // the flag needs no value
	Default     string // shown in the help unless it is empty

	// Set applies one occurrence of the flag.
	Set func(options *T, text string) error
	// Format returns the value of each occurrence that reproduces the field; none if it is not set.
	Format func(options *T) []string

	typeName           string // pflag's name for the value's type; "string" if empty
	formatsSwitchValue bool   // the switch is written as --name=true or --name=false
}

// Table lists the flags of the options struct T, in the order in which they are written.
type Table[T any] []Flag[T]

// Register adds the table to flags. Parsing them sets the fields of options. If another table has registered a flag
// with the same name and usage, as with --seed, that flag sets the fields of both.
func (t Table[T]) Register(flags *pflag.FlagSet, options *T) {
	for _, flag := range t {
		value := &boundValue[T]{flag: flag, options: options}
		if existing := flags.Lookup(flag.Name); existing != nil && existing.Usage == flag.Usage {
			existing.Value = sharedValue{Value: existing.Value, other: value}
			continue
		}
		registered := flags.VarPF(value, flag.Name, "", flag.Usage)
		registered.DefValue = flag.Default
		if flag.IsSwitch {
			registered.NoOptDefVal = "true"
			registered.DefValue = cmp.Or(flag.Default, "false")
		}
	}
}

// Parse returns the options that args set, and the arguments that are not flags.
func (t Table[T]) Parse(args []string) (options T, operands []string, err error) {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	t.Register(flags, &options)
	err = flags.Parse(args)
	return options, flags.Args(), err
}

// FillDefaults returns options, in which each flag that is not set has its value from defaultArgs. Those
// must be valid.
func (t Table[T]) FillDefaults(options T, defaultArgs []string) T {
	filled, _, _ := t.Parse(defaultArgs)
	var args []string
	for _, flag := range t {
		source := options
		if len(flag.Format(&options)) == 0 {
			source = filled
		}
		args = append(args, Table[T]{flag}.FormatArgs(source)...)
	}
	filled, _, _ = t.Parse(args) // what a table has written, it can parse
	return filled
}

// SelectFlags returns the table of the flags that have one of names.
func (t Table[T]) SelectFlags(names ...string) Table[T] {
	return slices.DeleteFunc(slices.Clone(t), func(flag Flag[T]) bool { return !slices.Contains(names, flag.Name) })
}

// WithDefault returns a copy of the table, in which the help of the named flag shows another default.
func (t Table[T]) WithDefault[V any](name string, value V) Table[T] {
	changed := slices.Clone(t)
	index := slices.IndexFunc(t, func(flag Flag[T]) bool { return flag.Name == name })
	changed[index] = t[index].WithDefault(value)
	return changed
}

// FormatArgs returns the arguments that parse to options.
func (t Table[T]) FormatArgs(options T) []string {
	var unset T
	added, _ := t.FormatChanges(unset, options)
	return added
}

// FormatChanges returns the arguments to add, and those to remove, to get from before to after.
func (t Table[T]) FormatChanges(before, after T) (added, removed []string) {
	for _, flag := range t {
		oldValues, newValues := flag.Format(&before), flag.Format(&after)
		added = append(added, flag.formatMissing(newValues, oldValues)...)
		removed = append(removed, flag.formatMissing(oldValues, newValues)...)
	}
	return added, removed
}

// formatMissing returns the arguments for those of values that are not among others.
func (f Flag[T]) formatMissing(values, others []string) []string {
	var args []string
	for _, value := range values {
		if slices.Contains(others, value) {
			continue
		}
		switch {
		case f.formatsSwitchValue:
			args = append(args, "--"+f.Name+"="+value)
		case f.IsSwitch:
			args = append(args, "--"+f.Name)
		default:
			args = append(args, "--"+f.Name, value)
		}
	}
	return args
}

// boundValue implements pflag.Value.
type boundValue[T any] struct {
	flag    Flag[T]
	options *T
}

func (v *boundValue[T]) Set(text string) error { return v.flag.Set(v.options, text) }
func (v *boundValue[T]) String() string        { return strings.Join(v.flag.Format(v.options), ",") }
func (v *boundValue[T]) IsBoolFlag() bool      { return v.flag.IsSwitch }

func (v *boundValue[T]) Type() string {
	if v.flag.IsSwitch {
		return "bool"
	}
	return cmp.Or(v.flag.typeName, "string")
}

// sharedValue is the pflag.Value of a flag that two tables have.
type sharedValue struct {
	pflag.Value
	other pflag.Value
}

func (v sharedValue) Set(text string) error { return cmp.Or(v.Value.Set(text), v.other.Set(text)) }
