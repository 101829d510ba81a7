package cli

import (
	"errors"
	"fmt"

	"overlook/sim/search"
)

// addSceneFlagAdvice rewrites a typed error of package search to name the flag that resolves it.
// It returns any other error, including nil, unchanged.
func addSceneFlagAdvice(err error) error {
	if levelError, ok := errors.AsType[*search.FeatureLevelError](err); ok {
		return fmt.Errorf("the method %s works on pixels: add --features pixel", levelError.Method)
	}
	return err
}
