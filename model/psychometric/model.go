package psychometric

import (
	"slices"
	"strings"

	"overlook/model/dataset"
	"overlook/model/plaintext"
)

// Model is a base function with modifiers, for one task, with the priors of its populations.
type Model struct {
	Function  BaseFunction
	Task      dataset.Task
	Modifiers Modifiers // including those that the task implies
	Preset    Preset
	// Parameters are those of the base function, then those of the modifiers.
	Parameters []Parameter
}

// NewModel returns a model with the default priors. It adds the modifiers that the task implies.
func NewModel(function BaseFunction, task dataset.Task, modifiers Modifiers) Model {
	model := Model{Function: function, Task: task, Preset: DefaultPreset, Parameters: slices.Clone(function.Parameters)}
	for modifier := range Modifier(ModifierCount) {
		if modifiers[modifier] || model.isImplied(modifier) {
			model.Modifiers[modifier] = true
			model.Parameters = append(model.Parameters, modifier.Parameter())
		}
	}
	return model
}

// isImplied reports whether the task needs the modifier. A "simultaneous" response needs a window,
// and the center of that window needs a location.
func (m Model) isImplied(modifier Modifier) bool {
	return m.Task != dataset.Order && (modifier == Window || modifier == Latency && !m.Function.HasLocation)
}

// Name returns a name such as "tva+lapse". It omits the modifiers that the task implies.
func (m Model) Name() string {
	name := m.Function.Name
	for modifier := range Modifier(ModifierCount) {
		if m.Modifiers[modifier] && !m.isImplied(modifier) {
			name += "+" + modifier.String()
		}
	}
	return name
}

// Title returns a name for prose, such as "TVA with lapses".
func (m Model) Title() string {
	var titles []string
	for modifier := range Modifier(ModifierCount) {
		if m.Modifiers[modifier] {
			titles = append(titles, modifier.formatTitle())
		}
	}
	if titles == nil {
		return m.Function.Title
	}
	return m.Function.Title + " with " + plaintext.JoinWithAnd(titles)
}

// ParameterNames returns the name of every parameter.
func (m Model) ParameterNames() []string {
	var names []string
	for _, parameter := range m.Parameters {
		names = append(names, parameter.Name)
	}
	return names
}

// FindParameter returns the index of the parameter with the given name in any letter case, or −1.
func (m Model) FindParameter(name string) int {
	return slices.IndexFunc(m.Parameters, func(p Parameter) bool { return strings.EqualFold(p.Name, name) })
}

// FindModifier returns the index of the modifier's parameter, or −1 if the model lacks it.
func (m Model) FindModifier(modifier Modifier) int {
	if !m.Modifiers[modifier] {
		return -1
	}
	index := len(m.Function.Parameters)
	for _, isPresent := range m.Modifiers[:modifier] {
		if isPresent {
			index++
		}
	}
	return index
}

// Quantities returns the parameters, then the derived quantities. An index into the result is a
// quantity index.
func (m Model) Quantities() []Quantity {
	var quantities []Quantity
	for _, parameter := range m.Parameters {
		quantities = append(quantities, parameter.Quantity)
	}
	return append(quantities, m.Function.Derived...)
}

// FindQuantity returns the index of the quantity with the given name in any letter case, or −1.
func (m Model) FindQuantity(name string) int {
	return slices.IndexFunc(m.Quantities(), func(q Quantity) bool { return strings.EqualFold(q.Name, name) })
}

// IsShared reports whether a quantity is the same in all conditions.
func (m Model) IsShared(quantityIndex int) bool {
	if quantityIndex < len(m.Parameters) {
		return m.Parameters[quantityIndex].IsShared
	}
	inputs := slices.Clone(m.Parameters[:len(m.Function.Parameters)])
	if m.Modifiers[Latency] && m.Quantities()[quantityIndex] == PSS {
		inputs = append(inputs, m.Parameters[m.FindModifier(Latency)])
	}
	return !slices.ContainsFunc(inputs, func(p Parameter) bool { return !p.IsShared })
}

// HasParticipantValues reports whether a parameter has one latent value per participant, rather than
// one per participant and condition.
func (m Model) HasParticipantValues(parameterIndex int) bool {
	return m.Parameters[parameterIndex].IsShared || parameterIndex == m.FindModifier(Lapse)
}

// Derive writes the mean of each derived quantity, given a population for every parameter. Derived
// quantities describe the base function without window or lapses; a latency shifts the pss.
func (m *Model) Derive(populations []Population, means []float64) {
	if m.Function.Derive == nil {
		return
	}
	m.Function.Derive(populations, means)
	if !m.Modifiers[Latency] {
		return
	}
	if index := slices.Index(m.Function.Derived, PSS); index >= 0 {
		latency, _ := populations[m.FindModifier(Latency)].ComputeMoments()
		means[index] -= latency
	}
}
