// Package fit analyzes temporal judgments: it samples a model's posterior, and reports estimates,
// contrasts between conditions, predictive checks and model comparisons.
package fit

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"overlook/model/compute"
	"overlook/model/psychometric"
)

// Limits on a run.
const (
	MaxChainCount  = 64
	MaxStoredBytes = 2 << 30
)

// The number of chains unless Options.ChainCount is set. Each chain needs a warm-up, which is a
// large part of a run with reduced draws.
const (
	DefaultChainCount = 4
	ReducedChainCount = 2
)

// ReducedDrawCount is the initial number of draws per chain of a run with reduced draws.
const ReducedDrawCount = 600

// Options describes a fit. Only Spec is required.
type Options struct {
	Spec       psychometric.Spec
	Seed       compute.Seed
	ChainCount int
	// DrawCount is the number of draws per chain. If it is zero, the run extends itself until it converges.
	DrawCount int
	// UseReducedDraws suits one fit among many: the run has fewer chains and draws, and only the
	// population means must converge.
	UseReducedDraws bool
	// Baseline names the condition that contrasts subtract. If it is empty, the baseline is a
	// condition named like "neutral", or else the first.
	Baseline string
	ROPEs    []ROPE
	// Factors, if not nil, names the factors whose levels the condition names join with underscores.
	Factors []string
	// WeightedSums are reported as effects, after those of the factors.
	WeightedSums []WeightedSum
	// HDILevel is the fraction of the draws in each HDI; posterior.DefaultHDILevel if zero.
	HDILevel float64
	// StepSizeFactor, if not zero, makes the run a demonstration. After warm-up every leapfrog step is
	// scaled by this factor, and the run neither lowers its step size nor extends itself.
	StepSizeFactor float64
	// OmitIndividuals excludes the participants' estimates from the result.
	OmitIndividuals bool
}

// ROPE is a region of practical equivalence: a contrast of Quantity within ±HalfWidth counts as none.
type ROPE struct {
	Quantity  string // in any letter case
	HalfWidth float64
}

// OptionError is an option that does not suit the data or the model.
type OptionError struct{ Message string }

func (e *OptionError) Error() string { return e.Message }

func newOptionError(format string, args ...any) error {
	return &OptionError{Message: fmt.Sprintf(format, args...)}
}

// samplingLimits holds the size of a run, with its draws counted per chain, and the ESS that it must reach.
type samplingLimits struct {
	initialDrawCount, maxDrawCount int
	minESS                         float64
	chainCount                     int
	lengthFactor                   float64 // scales the trajectories
}

func (o Options) selectLimits() samplingLimits {
	const (
		defaultDrawCount = 2500
		defaultMinESS    = 1000
		reducedMinESS    = 400
		maxExtension     = 1 << 4 // four doublings
		// The full length suits the population SDs, which mix slowest. The means need less.
		reducedLengthFactor = 2.0 / 3
	)
	limits := samplingLimits{
		initialDrawCount: defaultDrawCount, minESS: defaultMinESS, chainCount: DefaultChainCount, lengthFactor: 1,
	}
	if o.UseReducedDraws {
		limits = samplingLimits{
			initialDrawCount: ReducedDrawCount, minESS: reducedMinESS,
			chainCount: ReducedChainCount, lengthFactor: reducedLengthFactor,
		}
	}
	limits.chainCount = cmp.Or(o.ChainCount, limits.chainCount)
	limits.maxDrawCount = maxExtension * limits.initialDrawCount
	if o.DrawCount > 0 {
		limits.initialDrawCount = o.DrawCount
		limits.maxDrawCount = o.DrawCount
		limits.minESS = reducedMinESS
	}
	return limits
}

var neutralNamePattern = regexp.MustCompile(`(?i)(^|[^a-z])(neutral|control|ctrl|baseline|no[ _.-]?cue)($|[^a-z])`)

// FindBaseline returns the index of the baseline among the condition names, and reports whether it
// is known to be neutral.
func (o Options) FindBaseline(names []string) (index int, isNeutral bool, err error) {
	if o.Baseline != "" {
		index = findName(names, o.Baseline)
		if index < 0 {
			return 0, false, newOptionError("the baseline %q is not a condition: the data have %s",
				o.Baseline, strings.Join(names, ", "))
		}
		return index, true, nil
	}
	// The shortest match is selected, so that "neutral" comes before "non-neutral".
	for i, name := range names {
		if neutralNamePattern.MatchString(name) && (!isNeutral || len(name) < len(names[index])) {
			index = i
			isNeutral = true
		}
	}
	return index, isNeutral, nil
}

// findName returns the index of name, or else that of the first match in another spelling, or else −1. Such a
// match ignores letter case, and takes "_" for the " × " between crossed levels, which is hard to type.
func findName(names []string, name string) int {
	if index := slices.Index(names, name); index >= 0 {
		return index
	}
	return slices.IndexFunc(names, func(other string) bool {
		return strings.EqualFold(other, name) || strings.EqualFold(strings.ReplaceAll(other, " × ", "_"), name)
	})
}

// FindContrastedQuantity returns the model's quantity with the given name in any letter case. It
// returns an *OptionError unless the quantity exists and differs between conditions.
func FindContrastedQuantity(model psychometric.Model, name string) (psychometric.Quantity, error) {
	var names []string
	for index, quantity := range model.Quantities() {
		if model.IsShared(index) {
			continue
		}
		if strings.EqualFold(quantity.Name, name) {
			return quantity, nil
		}
		names = append(names, quantity.Name)
	}
	return psychometric.Quantity{}, newOptionError("the %s model has no contrast of %q: it has %s",
		model.Name(), name, strings.Join(names, ", "))
}
