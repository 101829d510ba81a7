package widget

import (
	"fmt"
	"slices"
	"strings"
)

// Key describes an action's keys, for input, the footer and the help alike.
type Key struct {
	// Groups has one entry per variant of the action. The keys within an entry are alternatives, as
	// Bubble Tea names them.
	Groups  [][]string
	Label   string // the keys, as shown
	Summary string // for the footer; empty to stay out of it
	Help    string // for the help dialog; empty to stay out of it
}

// NewKey returns the Key of an action that one key triggers, and that is labeled with that key.
func NewKey(key, summary, help string) Key {
	return Key{Groups: Press(key), Label: key, Summary: summary, Help: help}
}

// Press returns the Groups of an action that any of the keys triggers.
func Press(keys ...string) [][]string { return [][]string{keys} }

// Pair returns the Groups of an action with one key for each direction.
func Pair(backward, forward string) [][]string { return [][]string{{backward}, {forward}} }

// The Groups of the arrow keys, with their vi alternatives.
var (
	HorizontalArrows = [][]string{{"left", "h"}, {"right", "l"}}
	VerticalArrows   = [][]string{{"up", "k"}, {"down", "j"}}
)

// Binding is a Key with its action.
type Binding struct {
	Key
	Run func(groupIndex int)
}

// Bind attaches an action without variants.
func (k Key) Bind(action func()) Binding { return Binding{k, func(int) { action() }} }

// BindDirection attaches an action to two groups of keys, which give the directions −1 and 1.
func (k Key) BindDirection(action func(direction int)) Binding {
	return Binding{k, func(groupIndex int) { action(2*groupIndex - 1) }}
}

// Bindings is the keys that apply at one moment, in the order of the footer.
type Bindings []Binding

// WithoutShadowed drops each binding whose first key an earlier binding has.
func (b Bindings) WithoutShadowed() Bindings {
	var active Bindings
	for _, binding := range b {
		hasSameKey := func(other Binding) bool { return other.Groups[0][0] == binding.Groups[0][0] }
		if !slices.ContainsFunc(active, hasSameKey) {
			active = append(active, binding)
		}
	}
	return active
}

// Dispatch runs the first binding that has the key.
func (b Bindings) Dispatch(key string) {
	for _, binding := range b {
		hasKey := func(group []string) bool { return slices.Contains(group, key) }
		if groupIndex := slices.IndexFunc(binding.Groups, hasKey); groupIndex >= 0 {
			binding.Run(groupIndex)
			return
		}
	}
}

// FormatHelp returns a line, with a leading newline, for each binding that has a help text.
func (b Bindings) FormatHelp() string {
	var builder strings.Builder
	for _, binding := range b {
		if binding.Help != "" {
			fmt.Fprintf(&builder, "\n%-6s %s", binding.Label, binding.Help)
		}
	}
	return builder.String()
}
