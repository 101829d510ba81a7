package study

import (
	"slices"
	"strings"

	"overlook/model/dataset"
	"overlook/model/psychometric"
)

// Design describes a study to simulate.
type Design struct {
	Task             dataset.Task
	Populations      []Population // one per condition
	ParticipantCount int          // in each condition
	// Correlation is that of a participant's linked values between any two conditions.
	// ParameterCorrelations override it for single parameters.
	Correlation           float64
	ParameterCorrelations []ParameterCorrelation
	IsBetween             bool // each condition has its own participants
	IsCentered            bool // each sample is shifted onto its population's mu, so that it is typical
	SOAs                  []float64
	Repetitions           []int // trials per SOA: one count for all, or one per SOA
}

// ParameterCorrelation is one parameter's correlation between conditions.
type ParameterCorrelation struct {
	Parameter string // in any letter case
	Value     float64
}

// Limits on a design.
const (
	maxSOACount        = 500
	maxSOA             = 1e6
	maxRepetitionCount = 1_000_000
)

// NewPaperDesign returns a design with the SOAs and trial counts of the TVA paper.
func NewPaperDesign(participantCount int, populations ...Population) Design {
	return Design{
		Populations:      populations,
		ParticipantCount: participantCount,
		SOAs:             []float64{-100, -80, -60, -40, -20, 0, 20, 40, 60, 80, 100},
		Repetitions:      []int{24, 24, 32, 32, 48, 48, 48, 32, 32, 24, 24},
	}
}

// Validate returns a *DesignError if the design cannot be simulated.
func (d Design) Validate() error {
	if err := d.validatePopulations(); err != nil {
		return err
	}
	if err := d.validateCorrelations(); err != nil {
		return err
	}
	maxParticipantCount := dataset.MaxSeriesCount / len(d.Populations)
	distinctSOAs := slices.Compact(slices.Sorted(slices.Values(d.SOAs)))
	switch {
	case d.ParticipantCount < 1 || d.ParticipantCount > maxParticipantCount:
		return newDesignError("invalid participant count %d: expected 1 to %d, "+
			"for the limit of %d participant × condition pairs",
			d.ParticipantCount, maxParticipantCount, dataset.MaxSeriesCount)
	case len(d.SOAs) < 2 || len(d.SOAs) > maxSOACount || len(distinctSOAs) < len(d.SOAs):
		return newDesignError("invalid SOAs: expected 2 to %d, each once", maxSOACount)
	case !(max(-slices.Min(d.SOAs), slices.Max(d.SOAs)) <= maxSOA):
		return newDesignError("invalid SOAs: expected values in ms, within ±%g", maxSOA)
	case len(d.Repetitions) != 1 && len(d.Repetitions) != len(d.SOAs):
		return newDesignError("there are %d SOAs and %d repetitions: expected one count, or one per SOA",
			len(d.SOAs), len(d.Repetitions))
	case slices.Min(d.Repetitions) < 1 || slices.Max(d.Repetitions) > maxRepetitionCount:
		return newDesignError("invalid repetitions %v: expected 1 to %d", d.Repetitions, maxRepetitionCount)
	}
	return nil
}

func (d Design) validatePopulations() error {
	if len(d.Populations) == 0 || len(d.Populations) > dataset.MaxConditionCount {
		return newDesignError("there are %d populations: expected 1 to %d",
			len(d.Populations), dataset.MaxConditionCount)
	}
	for k, population := range d.Populations {
		hasSameName := func(other Population) bool { return strings.EqualFold(other.Name, population.Name) }
		if slices.ContainsFunc(d.Populations[:k], hasSameName) {
			return newDesignError("two populations have the same name, %q", population.Name)
		}
		if d.Task != dataset.Order && !population.Model.Modifiers[psychometric.Window] {
			return newDesignError("the %s task needs a decision window: population %q has no window_mean or window_sd",
				d.Task, population.Name)
		}
	}
	return nil
}

func (d Design) validateCorrelations() error {
	values := []float64{d.Correlation}
	for _, correlation := range d.ParameterCorrelations {
		hasParameter := func(p Population) bool { return p.Model.FindParameter(correlation.Parameter) >= 0 }
		if !slices.ContainsFunc(d.Populations, hasParameter) {
			return newDesignError("no population has a parameter %q to correlate", correlation.Parameter)
		}
		values = append(values, correlation.Value)
	}
	for _, value := range values {
		switch {
		case !(value >= -1 && value <= 1):
			return newDesignError("invalid correlation %g: expected -1 to 1", value)
		case value < 0 && len(d.Populations) != 2:
			return newDesignError("the negative correlation %g needs two conditions, and there are %d",
				value, len(d.Populations))
		case value != 0 && d.IsBetween:
			return newDesignError("conditions with different participants cannot have a correlation")
		}
	}
	return nil
}

// FindCorrelation returns a parameter's correlation between conditions.
func (d Design) FindCorrelation(parameter string) float64 {
	for _, correlation := range slices.Backward(d.ParameterCorrelations) {
		if strings.EqualFold(correlation.Parameter, parameter) {
			return correlation.Value
		}
	}
	return d.Correlation
}
