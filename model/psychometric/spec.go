package psychometric

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"overlook/model/dataset"
	"overlook/model/prior"
)

// Preset is a family of priors and population structure.
type Preset string

// The presets.
const (
	// DefaultPreset has normal populations on the link scales, correlated between conditions.
	DefaultPreset Preset = "default"
	// PaperPreset is the published model: independent conditions, and truncated normal populations
	// on the natural scale.
	PaperPreset Preset = "paper"
)

// Presets returns every preset.
func Presets() []Preset { return []Preset{DefaultPreset, PaperPreset} }

// Spec describes a model independently of the task, which the data decide.
type Spec struct {
	Function  string // the name of a base function
	Modifiers Modifiers
	Preset    Preset
	Shared    []string // names of the parameters that have one value per participant
	Priors    []string // overrides such as "C_mu=normal(4,1)"
}

// NewSpec returns the spec of a base function with the given modifiers and the default priors.
func NewSpec(function string, modifiers ...Modifier) Spec {
	spec := Spec{Function: function, Preset: DefaultPreset}
	for _, modifier := range modifiers {
		spec.Modifiers[modifier] = true
	}
	return spec
}

// DefaultSpec returns the default model: the first base function, with lapses.
func DefaultSpec() Spec { return NewSpec(Functions()[0].Name, Lapse) }

// ListCandidates returns the specs that are compared on data of a task: every base function
// with and without lapses and then, where the task leaves them optional, the default with each
// other modifier.
func ListCandidates(task dataset.Task) []Spec {
	var specs []Spec
	for _, name := range FunctionNames() {
		specs = append(specs, NewSpec(name), NewSpec(name, Lapse))
	}
	if task == dataset.Order {
		name := DefaultSpec().Function
		specs = append(specs, NewSpec(name, Lapse, Latency), NewSpec(name, Lapse, Window))
	}
	return specs
}

// SpecError is a spec that describes no model.
type SpecError struct{ Message string }

func (e *SpecError) Error() string { return e.Message }

func newSpecError(format string, args ...any) error {
	return &SpecError{Message: fmt.Sprintf(format, args...)}
}

// Build returns the model of the spec for a task. Every error is a *SpecError.
func (s Spec) Build(task dataset.Task) (Model, error) {
	function, isKnown := LookupFunction(s.Function)
	switch {
	case !isKnown:
		return Model{}, newSpecError("unknown model %q: expected %s", s.Function, strings.Join(FunctionNames(), " or "))
	case !slices.Contains(Presets(), s.Preset):
		return Model{}, newSpecError("unknown preset %q: expected %s or %s", s.Preset, DefaultPreset, PaperPreset)
	case s.Preset == PaperPreset && function.PaperParameters == nil:
		return Model{}, newSpecError("the paper's priors do not apply to %s", function.Title)
	case s.Modifiers[Latency] && function.HasLocation:
		return Model{}, newSpecError("%s cannot have a latency: its %s is that shift",
			function.Title, function.Parameters[0].Name)
	}
	model := NewModel(function, task, s.Modifiers)
	if s.Preset == PaperPreset {
		model.Preset = PaperPreset
		copy(model.Parameters, function.PaperParameters)
	}
	for _, name := range s.Shared {
		index := model.FindParameter(name)
		if index < 0 {
			return Model{}, newSpecError("the %s model has no parameter %q to share: expected one of %s",
				model.Name(), name, strings.Join(model.ParameterNames(), ", "))
		}
		model.Parameters[index].IsShared = true
	}
	for _, override := range s.Priors {
		if err := model.overridePrior(override); err != nil {
			return Model{}, err
		}
	}
	return model, nil
}

// overridePrior applies NAME_mu=PRIOR or NAME_sigma=PRIOR.
func (m Model) overridePrior(override string) error {
	name, text, _ := strings.Cut(override, "=")
	name = strings.TrimSpace(name)
	parameterName, hyperparameter, _ := strings.Cut(strings.ToLower(name), "_")
	index := m.FindParameter(parameterName)
	if index < 0 || hyperparameter != "mu" && hyperparameter != "sigma" {
		return newSpecError("the %s model has no prior named %q: expected NAME_mu or NAME_sigma, with NAME one of %s",
			m.Name(), name, strings.Join(m.ParameterNames(), ", "))
	}
	distribution, err := prior.Parse(text)
	if err != nil {
		return newSpecError("prior of %s: %v", name, err)
	}
	if hyperparameter == "mu" {
		return m.Parameters[index].setMuPrior(distribution)
	}
	return m.Parameters[index].setSigmaPrior(distribution)
}

func (p *Parameter) setMuPrior(distribution prior.Prior) error {
	const maxLinkedMean = 15
	mean, sd := distribution.ApproximateMoments()
	if p.Link != Identity && math.Abs(mean) > maxLinkedMean {
		return newSpecError("%s_mu is on the %s scale, where %s is out of range: "+
			"C_mu=normal(4,1) means about e⁴ = 55 Hz", p.Name, p.Link, distribution)
	}
	if p.TruncationBounds != nil && !p.TruncationBounds.Contains(mean) {
		return newSpecError("under the paper's preset %s_mu is on the natural scale, where %s is impossible",
			p.Name, distribution)
	}
	// A prior that was written for the link scale would pin a natural mean far from any real value.
	const (
		maxPriorDistance = 4
		maxTypicalFactor = 5
	)
	if p.TruncationBounds != nil && mean+maxPriorDistance*sd < p.Initial/maxTypicalFactor {
		return newSpecError(
			"under the paper's preset %s_mu is on the natural scale, where %s is far below a typical %g: "+
				"write it like normal(%[3]g,%g)", p.Name, distribution, p.Initial, p.Initial/maxTypicalFactor)
	}
	p.Mu = distribution
	return nil
}

func (p *Parameter) setSigmaPrior(distribution prior.Prior) error {
	if mean, _ := distribution.ApproximateMoments(); mean < 0 {
		return newSpecError("the prior of %s_sigma must lie on positive values, and %s does not", p.Name, distribution)
	}
	p.Sigma = distribution
	return nil
}
