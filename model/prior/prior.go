// Package prior holds the prior distributions of a population's mu and sigma.
package prior

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"overlook/model/compute"
)

// Interval is the open interval from Low to High. Either end may be infinite.
type Interval struct{ Low, High float64 }

// Contains reports whether Low < x < High.
func (i Interval) Contains(x float64) bool { return x > i.Low && x < i.High }

// Prior is a univariate distribution.
type Prior interface {
	// Support returns the interval outside which the density is zero.
	Support() Interval
	// LogDensity returns the log density, up to a constant, and its derivative at an x in the support.
	LogDensity(x float64) (logDensity, derivative float64)
	// ApproximateMoments returns an approximate mean and SD. They scale a sampler's coordinates, and
	// never change the posterior.
	ApproximateMoments() (mean, sd float64)
	fmt.Stringer
}

// Normal is the normal distribution. As the prior of a sigma it is truncated at zero.
type Normal struct{ Mean, SD float64 }

func (Normal) Support() Interval { return Interval{math.Inf(-1), math.Inf(1)} }

func (p Normal) LogDensity(x float64) (logDensity, derivative float64) {
	derivative = (p.Mean - x) / (p.SD * p.SD)
	return derivative * (x - p.Mean) / 2, derivative
}

func (p Normal) ApproximateMoments() (mean, sd float64) { return p.Mean, p.SD }

func (p Normal) String() string { return fmt.Sprintf("normal(%.4g,%.4g)", p.Mean, p.SD) }

// HalfNormal is the positive half of Normal(0, Scale).
type HalfNormal struct{ Scale float64 }

func (HalfNormal) Support() Interval { return Interval{0, math.Inf(1)} }

func (p HalfNormal) LogDensity(x float64) (logDensity, derivative float64) {
	return Normal{SD: p.Scale}.LogDensity(x)
}

func (p HalfNormal) ApproximateMoments() (mean, sd float64) {
	const unitMean, unitSD = 0.8, 0.6 // √(2/π) and √(1 − 2/π), rounded
	return unitMean * p.Scale, unitSD * p.Scale
}

func (p HalfNormal) String() string { return fmt.Sprintf("halfnormal(%.4g)", p.Scale) }

// Uniform has constant density between Low and High.
type Uniform Interval

func (p Uniform) Support() Interval { return Interval(p) }

func (Uniform) LogDensity(float64) (logDensity, derivative float64) { return 0, 0 }

func (p Uniform) ApproximateMoments() (mean, sd float64) {
	return (p.Low + p.High) / 2, (p.High - p.Low) / math.Sqrt(12)
}

func (p Uniform) String() string { return fmt.Sprintf("uniform(%.4g,%.4g)", p.Low, p.High) }

// CauchyPrecision is the distribution of sigma when 1/sigma² ~ HalfCauchy(1). Its density is
// proportional to sigma/(1 + sigma⁴).
type CauchyPrecision struct {
	// TypicalSigma replaces the moments, which do not reflect the scale of the posterior.
	TypicalSigma float64
}

func (CauchyPrecision) Support() Interval { return Interval{0, math.Inf(1)} }

func (CauchyPrecision) LogDensity(x float64) (logDensity, derivative float64) {
	cube := x * x * x
	denominator := 1 + cube*x
	return compute.FastLog(x / denominator), 1/x - 4*cube/denominator
}

func (p CauchyPrecision) ApproximateMoments() (mean, sd float64) {
	return HalfNormal{Scale: p.TypicalSigma}.ApproximateMoments()
}

func (CauchyPrecision) String() string { return "halfcauchy(1) on 1/sigma²" }

// Limits on the arguments of a parsed prior.
const (
	minScale    = 1e-6
	maxArgument = 1e6
)

// Parse parses normal(MEAN,SD), halfnormal(SCALE) or uniform(LOW,HIGH).
func Parse(text string) (Prior, error) {
	name, arguments := parseCall(strings.ToLower(strings.ReplaceAll(text, " ", "")))
	switch {
	case name == "normal" && len(arguments) == 2 && arguments[1] >= minScale:
		return Normal{Mean: arguments[0], SD: arguments[1]}, nil
	case name == "halfnormal" && len(arguments) == 1 && arguments[0] >= minScale:
		return HalfNormal{Scale: arguments[0]}, nil
	case name == "uniform" && len(arguments) == 2 && arguments[1]-arguments[0] >= minScale:
		return Uniform{Low: arguments[0], High: arguments[1]}, nil
	}
	return nil, fmt.Errorf("%q is not a prior: expected normal(MEAN,SD), halfnormal(SCALE) or uniform(LOW,HIGH), "+
		"with a positive width and numbers up to %g", text, maxArgument)
}

// parseCall splits NAME(NUMBER,…). It returns no arguments if text is malformed.
func parseCall(text string) (name string, arguments []float64) {
	name, rest, _ := strings.Cut(text, "(")
	list, isClosed := strings.CutSuffix(rest, ")")
	if !isClosed {
		return name, nil
	}
	for field := range strings.SplitSeq(list, ",") {
		argument, err := strconv.ParseFloat(field, 64)
		if err != nil || !(math.Abs(argument) <= maxArgument) {
			return name, nil
		}
		arguments = append(arguments, argument)
	}
	return name, arguments
}
