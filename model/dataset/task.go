package dataset

import (
	"fmt"
	"slices"
	"strings"
)

// Task is the kind of judgment that participants made.
type Task int

// The tasks.
const (
	Order        Task = iota // probe first, or reference first
	Simultaneity             // simultaneous, or not
	Ternary                  // probe first, simultaneous, or reference first
)

var taskNames = []string{Order: "order", Simultaneity: "simultaneity", Ternary: "ternary"}

// TaskNames returns the name of every task.
func TaskNames() []string { return slices.Clone(taskNames) }

func (t Task) String() string { return taskNames[t] }

// MarshalText implements encoding.TextMarshaler.
func (t Task) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (t *Task) UnmarshalText(text []byte) error {
	index := slices.Index(taskNames, string(text))
	if index < 0 {
		return fmt.Errorf("unknown task %q: expected one of %s", text, strings.Join(taskNames, ", "))
	}
	*t = Task(index)
	return nil
}

// CountedResponses returns the responses that a count table of the task has columns for. All other
// trials have the response Remainder.
func (t Task) CountedResponses() []Response {
	switch t {
	case Order:
		return []Response{ProbeFirst}
	case Simultaneity:
		return []Response{Simultaneous}
	default:
		return []Response{ProbeFirst, Simultaneous}
	}
}

// Response is one of the answers of a task.
type Response int

// The responses.
const (
	ProbeFirst   Response = iota
	Simultaneous          // "simultaneous"
	Remainder             // "reference first" or, in the simultaneity task, "not simultaneous"

	ResponseCount = iota
)

func (r Response) String() string { return [...]string{"probe first", "simultaneous", "remainder"}[r] }

// ColumnName returns the name of the response's column in a count table.
func (r Response) ColumnName() string { return strings.ReplaceAll(r.String(), " ", "_") }

// MarshalText implements encoding.TextMarshaler.
func (r Response) MarshalText() ([]byte, error) { return []byte(r.ColumnName()), nil }
