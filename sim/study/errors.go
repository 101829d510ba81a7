package study

import "fmt"

// DesignError is a population, design or goal that cannot be simulated.
type DesignError struct{ Message string }

func (e *DesignError) Error() string { return e.Message }

func newDesignError(format string, args ...any) error {
	return &DesignError{Message: fmt.Sprintf(format, args...)}
}
