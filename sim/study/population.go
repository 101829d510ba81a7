// Package study simulates experiments with temporal judgments, and estimates their power.
package study

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"overlook/model/dataset"
	"overlook/model/psychometric"
)

// Moments holds a parameter's mean and SD over participants, on the natural scale.
type Moments struct{ Mean, SD float64 }

// Population describes the participants of one condition. They are normal on each parameter's link scale.
type Population struct {
	Name    string
	Model   psychometric.Model // for the order task; a design decides the actual task
	Moments []Moments          // by parameter
}

// NewTVAPopulation returns a population of TVA observers without lapses.
func NewTVAPopulation(name string, weight, capacity Moments) Population {
	model := newModel(psychometric.TVA(), psychometric.Modifiers{})
	return Population{Name: name, Model: model, Moments: []Moments{weight, capacity}}
}

// newModel returns the model that generates responses. Unlike fitted lapse rates, simulated ones
// have no upper bound below 1.
func newModel(function psychometric.BaseFunction, modifiers psychometric.Modifiers) psychometric.Model {
	model := psychometric.NewModel(function, dataset.Order, modifiers)
	if index := model.FindModifier(psychometric.Lapse); index >= 0 {
		model.Parameters[index].Link = psychometric.Logit
	}
	return model
}

// PopulationExample is a valid argument of ParsePopulation.
const PopulationExample = "cued:w_mean=0.55,w_sd=0.02,C_mean=70,C_sd=20"

// setting is one KEY=VALUE of a population's text. Keys match in any letter case.
type setting struct {
	key   string
	value float64
}

type settings []setting

func (s settings) findKey(key string) int {
	return slices.IndexFunc(s, func(entry setting) bool { return strings.EqualFold(entry.key, key) })
}

func parseSettings(text string) (settings, error) {
	const maxValue = 1e6
	var parsed settings
	for field := range strings.SplitSeq(text, ",") {
		key, number, _ := strings.Cut(strings.ToLower(strings.ReplaceAll(field, " ", "")), "=")
		value, err := strconv.ParseFloat(number, 64)
		if err != nil || !(math.Abs(value) <= maxValue) || parsed.findKey(key) >= 0 {
			return nil, fmt.Errorf("%q must be a number up to %g, given once", key, maxValue)
		}
		parsed = append(parsed, setting{key, value})
	}
	return parsed, nil
}

// selectModel returns the model whose parameters the keys name.
func (s settings) selectModel() (psychometric.Model, error) {
	functions := psychometric.Functions()
	index := slices.IndexFunc(functions, func(function psychometric.BaseFunction) bool {
		return s.findKey(function.Parameters[0].Name+"_mean") >= 0
	})
	function := functions[max(0, index)]
	spec := psychometric.NewSpec(function.Name)
	for modifier := range psychometric.Modifier(psychometric.ModifierCount) {
		spec.Modifiers[modifier] = s.findKey(modifier.String()+"_mean") >= 0
	}
	_, err := spec.Build(dataset.Order)
	return newModel(function, spec.Modifiers), err
}

// ParsePopulation reads NAME:KEY=VALUE,…. The keys are NAME_mean and NAME_sd of each parameter of a
// base function, and of any modifiers.
func ParsePopulation(text string) (Population, error) {
	population, err := parsePopulation(text)
	if err != nil {
		return Population{}, newDesignError("population %q: %v. Write it like %s", text, err, PopulationExample)
	}
	return population, nil
}

func parsePopulation(text string) (Population, error) {
	name, list, _ := strings.Cut(text, ":")
	name = strings.TrimSpace(name)
	if name == "" || list == "" {
		return Population{}, errors.New("expected a name, a colon and KEY=VALUE pairs")
	}
	parsed, err := parseSettings(list)
	if err != nil {
		return Population{}, err
	}
	return parsed.buildPopulation(name)
}

// buildPopulation returns the population whose moments are exactly the settings.
func (s settings) buildPopulation(name string) (Population, error) {
	model, err := s.selectModel()
	if err != nil {
		return Population{}, err
	}
	population := Population{Name: name, Model: model}
	remaining := slices.Clone(s)
	for _, parameter := range population.Model.Parameters {
		meanIndex := remaining.findKey(parameter.Name + "_mean")
		sdIndex := remaining.findKey(parameter.Name + "_sd")
		if meanIndex < 0 || sdIndex < 0 {
			return population, fmt.Errorf("it needs %s_mean and %[1]s_sd", parameter.Name)
		}
		mean := remaining[meanIndex]
		sd := remaining[sdIndex]
		if _, exists := parameter.Link.InvertMoments(mean.value, sd.value); !exists {
			return population, fmt.Errorf("the %s cannot have a mean of %g with an SD of %g",
				parameter.Description, mean.value, sd.value)
		}
		population.Moments = append(population.Moments, Moments{Mean: mean.value, SD: sd.value})
		remaining = slices.DeleteFunc(remaining, func(entry setting) bool { return entry == mean || entry == sd })
	}
	if len(remaining) > 0 {
		return population, fmt.Errorf("the key %q is unknown", remaining[0].key)
	}
	return population, nil
}

// String is the inverse of ParsePopulation.
func (p Population) String() string {
	var fields []string
	for d, parameter := range p.Model.Parameters {
		moments := p.Moments[d]
		fields = append(fields, fmt.Sprintf("%s_mean=%g,%[1]s_sd=%[3]g", parameter.Name, moments.Mean, moments.SD))
	}
	return p.Name + ":" + strings.Join(fields, ",")
}

// Spec returns the spec that fits the population's own model.
func (p Population) Spec() psychometric.Spec {
	spec := psychometric.NewSpec(p.Model.Function.Name)
	spec.Modifiers = p.Model.Modifiers
	return spec
}

// listDistributions returns each parameter's distribution on its link scale.
func (p Population) listDistributions() []psychometric.Population {
	distributions := make([]psychometric.Population, len(p.Moments))
	for d, parameter := range p.Model.Parameters {
		distributions[d], _ = parameter.Link.InvertMoments(p.Moments[d].Mean, p.Moments[d].SD)
	}
	return distributions
}

// ComputeTrueMean returns the population's mean of a quantity. That of a modifier which the
// population lacks is zero, and that of an unknown quantity is NaN.
func (p Population) ComputeTrueMean(quantity string) float64 {
	index := p.Model.FindQuantity(quantity)
	if index >= len(p.Moments) {
		derived := make([]float64, len(p.Model.Function.Derived))
		p.Model.Derive(p.listDistributions(), derived)
		return derived[index-len(p.Moments)]
	}
	if index >= 0 {
		return p.Moments[index].Mean
	}
	for modifier := range psychometric.Modifier(psychometric.ModifierCount) {
		if modifier.String() == quantity {
			return 0
		}
	}
	return math.NaN()
}
