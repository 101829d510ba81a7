package flagset

import (
	"errors"
	"strconv"
	"strings"

	"overlook/model/compute"
)

var errNotDecimalInteger = errors.New("expected a decimal integer")

// parseInteger reads a decimal integer. Unlike pflag, it does not take 010 as octal.
func parseInteger(text string) (int, error) {
	value, err := strconv.Atoi(strings.TrimSpace(text))
	if errors.Is(err, strconv.ErrSyntax) {
		return 0, errNotDecimalInteger
	}
	return value, err
}

func parseFloat(text string) (float64, error) { return strconv.ParseFloat(text, 64) }

func parseSeed(text string) (compute.Seed, error) {
	value, err := strconv.ParseUint(strings.TrimPrefix(strings.TrimSpace(text), "+"), 10, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		return 0, errNotDecimalInteger
	}
	return compute.Seed(value), err
}

// ValueOr returns the value of an optional flag, or defaultValue if the flag is absent.
func ValueOr[V any](value *V, defaultValue V) V {
	if value == nil {
		return defaultValue
	}
	return *value
}

// omitDefault is the inverse of ValueOr.
func omitDefault[V comparable](value, defaultValue V) *V {
	if value == defaultValue {
		return nil
	}
	return &value
}

func convertToStrings[V ~string](values []V) []string {
	var texts []string
	for _, value := range values {
		texts = append(texts, string(value))
	}
	return texts
}
