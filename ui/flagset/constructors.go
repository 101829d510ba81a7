package flagset

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// NewValue returns a flag for one value, which parse reads and fmt.Sprint writes.
func NewValue[T any, V comparable](name, usage string, field func(*T) *V, parse func(string) (V, error)) Flag[T] {
	set := func(options *T, text string) error {
		value, err := parse(text)
		*field(options) = value
		return err
	}
	format := func(options *T) []string {
		var unset V
		if *field(options) == unset {
			return nil
		}
		return []string{fmt.Sprint(*field(options))}
	}
	return Flag[T]{Name: name, Usage: usage, Set: set, Format: format}
}

// NewList returns a repeatable flag, whose values parse reads and fmt.Sprint writes.
func NewList[T, V any](name, usage string, field func(*T) *[]V, parse func(string) (V, error)) Flag[T] {
	set := func(options *T, text string) error {
		value, err := parse(text)
		*field(options) = append(*field(options), value)
		return err
	}
	format := func(options *T) []string {
		var texts []string
		for _, value := range *field(options) {
			texts = append(texts, fmt.Sprint(value))
		}
		return texts
	}
	return Flag[T]{Name: name, Usage: usage, Set: set, Format: format, typeName: "stringArray"}
}

// ParseText accepts any text.
func ParseText(text string) (string, error) { return text, nil }

// NewText returns a flag for any text.
func NewText[T any](name, usage string, field func(*T) *string) Flag[T] {
	return NewValue(name, usage, field, ParseText)
}

// NewSwitch returns a Boolean flag that is false by default.
func NewSwitch[T any](name, usage string, field func(*T) *bool) Flag[T] {
	flag := NewValue(name, usage, field, strconv.ParseBool)
	flag.IsSwitch = true
	return flag
}

// NewEnum returns a flag that takes one of values.
func NewEnum[T any, V ~string](name, usage string, field func(*T) *V, values ...V) Flag[T] {
	return NewValue(name, usage, field, newEnumParser(values...)).WithCompletions(convertToStrings(values)...)
}

// newEnumParser returns a parser that accepts only values.
func newEnumParser[V ~string](values ...V) func(string) (V, error) {
	names := convertToStrings(values)
	return func(text string) (V, error) {
		if !slices.Contains(names, text) {
			return "", fmt.Errorf("expected %s", strings.Join(names, " or "))
		}
		return V(text), nil
	}
}

// WithCompletions returns f with values that a shell may offer.
func (f Flag[T]) WithCompletions(values ...string) Flag[T] {
	f.Completions = values
	return f
}

// WithDefault returns f with the default value that the help shows.
func (f Flag[T]) WithDefault(value any) Flag[T] {
	f.Default = fmt.Sprint(value)
	return f
}

// newOptional returns a flag for one value, whose field is nil unless the flag is given.
func newOptional[T, V any](name, usage string, field func(*T) **V, parse func(string) (V, error)) Flag[T] {
	set := func(options *T, text string) error {
		value, err := parse(text)
		*field(options) = &value
		return err
	}
	format := func(options *T) []string {
		if *field(options) == nil {
			return nil
		}
		return []string{fmt.Sprint(**field(options))}
	}
	flag := Flag[T]{Name: name, Usage: usage, Set: set, Format: format}
	if kind := reflect.TypeFor[V]().Kind(); kind != reflect.Struct {
		flag.typeName = kind.String()
	}
	return flag
}

// newOptionalSwitch returns a Boolean flag whose field is nil unless the flag is given.
func newOptionalSwitch[T any](name, usage string, field func(*T) **bool) Flag[T] {
	flag := newOptional(name, usage, field, strconv.ParseBool)
	flag.IsSwitch = true
	flag.formatsSwitchValue = true
	return flag
}

// newCommaList returns a repeatable flag, each occurrence of which is a CSV record of values.
func newCommaList[T, V any](name, usage string, field func(*T) *[]V, parse func(string) (V, error)) Flag[T] {
	list := NewList(name, usage, field, parse)
	set := func(options *T, text string) error {
		if text == "" {
			return nil
		}
		record, err := csv.NewReader(strings.NewReader(text)).Read()
		for _, value := range record {
			err = cmp.Or(err, list.Set(options, value))
		}
		return err
	}
	format := func(options *T) []string {
		record := list.Format(options)
		if record == nil {
			return nil
		}
		var text strings.Builder
		_ = csv.NewWriter(&text).WriteAll([][]string{record}) // a strings.Builder returns no error
		return []string{strings.TrimSuffix(text.String(), "\n")}
	}
	typeName := reflect.TypeFor[V]().Kind().String() + "Slice"
	return Flag[T]{Name: name, Usage: usage, Set: set, Format: format, typeName: typeName}
}
