package study

import (
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"overlook/model/dataset"
	"overlook/model/psychometric"
)

// Pilot holds the parts of a design that a fit's posterior medians determine.
type Pilot struct {
	Task        dataset.Task
	Populations []Population
	Baseline    string   // empty if the fit has no contrasts
	Shared      []string // names of the parameters that have one value per participant
	// IsBetween reports that no condition shares participants with the baseline, and IsMixed that only some do.
	IsBetween, IsMixed bool
	// Correlations holds each parameter's mean correlation over the pairs of conditions. With more than two
	// conditions, a negative mean is raised to zero. It has no entry for a shared parameter.
	Correlations []ParameterCorrelation
}

// ErrPilotNotConverged is returned for a pilot whose posterior medians are unreliable.
var ErrPilotNotConverged = errors.New("its fit did not converge, so its estimates are unreliable")

// PilotError is a pilot file that is damaged or lacks a required estimate.
type PilotError struct{ Cause error }

func (e *PilotError) Error() string { return "not a usable fit.json: " + e.Cause.Error() }

func (e *PilotError) Unwrap() error { return e.Cause }

// pilotFile is the part of fit.json that ReadPilot uses. A file without a task holds order judgments.
type pilotFile struct {
	Task         dataset.Task    `json:"task"`
	Data         dataset.Totals  `json:"data"`
	IsConverged  *bool           `json:"converged"`
	Estimates    []pilotEstimate `json:"estimates"`
	Contrasts    []pilotContrast `json:"contrasts"`
	Correlations []pilotEstimate `json:"correlations"`
}

type pilotEstimate struct {
	Name        string   `json:"name"`
	Condition   string   `json:"condition"` // null for a shared parameter
	Participant string   `json:"participant"`
	Median      *float64 `json:"median"`
}

type pilotContrast struct {
	Baseline string `json:"baseline"`
	IsPaired bool   `json:"paired"`
}

// ReadPilot reads a fit.json. Its errors are ErrPilotNotConverged and *PilotError.
func ReadPilot(reader io.Reader) (Pilot, error) {
	var file pilotFile
	err := json.UnmarshalRead(reader, &file)
	if err != nil {
		return Pilot{}, &PilotError{err}
	}
	if file.IsConverged == nil || len(file.Estimates) == 0 || len(file.Data.Conditions) == 0 {
		return Pilot{}, &PilotError{errors.New(`expected the keys "converged", "estimates" and "data.conditions"`)}
	}
	if !*file.IsConverged {
		return Pilot{}, ErrPilotNotConverged
	}
	pilot, err := file.buildPilot()
	if err != nil {
		return Pilot{}, &PilotError{err}
	}
	return pilot, nil
}

func (f pilotFile) buildPilot() (Pilot, error) {
	if len(f.Data.Conditions) > dataset.MaxConditionCount {
		return Pilot{}, fmt.Errorf("it has %d conditions, and the limit is %d",
			len(f.Data.Conditions), dataset.MaxConditionCount)
	}
	f.Estimates = slices.DeleteFunc(f.Estimates, func(estimate pilotEstimate) bool {
		isMoment := strings.HasSuffix(estimate.Name, "_mean") || strings.HasSuffix(estimate.Name, "_sd")
		return !isMoment || estimate.Participant != ""
	})
	pilot := Pilot{Task: f.Task}
	for _, condition := range f.Data.Conditions {
		population, err := f.buildPopulation(condition)
		if err != nil {
			return Pilot{}, fmt.Errorf("condition %q: %w", condition, err)
		}
		pilot.Populations = append(pilot.Populations, population)
	}
	if len(f.Contrasts) > 0 {
		hasPaired := slices.ContainsFunc(f.Contrasts, func(c pilotContrast) bool { return c.IsPaired })
		hasUnpaired := slices.ContainsFunc(f.Contrasts, func(c pilotContrast) bool { return !c.IsPaired })
		pilot.Baseline = f.Contrasts[0].Baseline
		pilot.IsBetween = !hasPaired && len(f.Correlations) == 0
		pilot.IsMixed = hasUnpaired && !pilot.IsBetween
	}
	for _, name := range pilot.Populations[0].Model.ParameterNames() {
		if f.isShared(name) {
			pilot.Shared = append(pilot.Shared, name)
			continue
		}
		correlation, err := f.computeCorrelation(name)
		if err != nil {
			return Pilot{}, err
		}
		if correlation != 0 {
			pilot.Correlations = append(pilot.Correlations, ParameterCorrelation{name, correlation})
		}
	}
	design := NewPaperDesign(1, pilot.Populations...)
	design.Task = pilot.Task
	return pilot, design.validatePopulations()
}

func (f pilotFile) buildPopulation(condition string) (Population, error) {
	var moments settings
	for _, estimate := range f.Estimates {
		if estimate.Condition != condition && estimate.Condition != "" {
			continue
		}
		if estimate.Median == nil {
			return Population{}, fmt.Errorf("%s has no median", estimate.Name)
		}
		moments = append(moments, setting{key: estimate.Name, value: *estimate.Median})
	}
	hasSD := slices.ContainsFunc(moments, func(moment setting) bool { return strings.HasSuffix(moment.key, "_sd") })
	if len(moments) > 0 && !hasSD {
		return Population{}, errors.New("it has no population SDs, which need at least two participants")
	}
	return moments.buildPopulation(condition)
}

func (f pilotFile) isShared(parameter string) bool {
	return slices.ContainsFunc(f.Estimates, func(estimate pilotEstimate) bool {
		return estimate.Name == parameter+"_mean" && estimate.Condition == ""
	})
}

// computeCorrelation returns a parameter's correlation between conditions, or 0 if the fit estimated none.
func (f pilotFile) computeCorrelation(parameter string) (float64, error) {
	var medians []float64
	for _, correlation := range f.Correlations {
		if correlation.Name != parameter {
			continue
		}
		if correlation.Median == nil || *correlation.Median < -1 || *correlation.Median > 1 {
			return 0, fmt.Errorf("the correlation of %s has no median from -1 to 1", parameter)
		}
		medians = append(medians, *correlation.Median)
	}
	if len(medians) == 0 {
		// In a joint fit, a participant's lapse rates differ only by an offset per condition.
		if parameter == psychometric.Lapse.String() && len(f.Correlations) > 0 {
			return 1, nil
		}
		return 0, nil
	}
	mean := stat.Mean(medians, nil)
	if len(f.Data.Conditions) > 2 {
		return max(0, mean), nil
	}
	return mean, nil
}
