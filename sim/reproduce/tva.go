package reproduce

import (
	"context"
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/stat"

	"overlook/fit"
	"overlook/model/compute"
	"overlook/model/psychometric"
	"overlook/sim/study"
)

// Recovery measures how well simulated studies recover their generating value.
type Recovery struct {
	Study, Condition string
	Quantity         psychometric.Quantity
	Published        float64
	Mean, SD         float64 // of the studies' posterior medians
	Coverage         float64 // the fraction of 95% HDIs that contain the published value
}

// The thresholds of the TVA criteria.
const (
	minConclusionPercent = 80
	minCoverage          = 0.85
	maxBiasInSDs         = 0.5
)

// conclusion is a published claim about a contrast.
type conclusion struct {
	quantity  string
	sign      int // 1, −1, or 0 for no effect
	published string
}

type paperStudy struct {
	name        string
	design      study.Design
	conclusions []conclusion
}

func listPaperStudies() []paperStudy {
	experiments := study.Experiments()
	return []paperStudy{
		{"experiment-1", experiments[0].Design, []conclusion{{"w", 0, "salience has no effect on onset judgments"}}},
		{"experiment-2", experiments[1].Design, []conclusion{{"w", -1, "salience lowers w in offset judgments"}}},
		{"experiment-3", experiments[2].Design, []conclusion{
			{"w", 1, "salience raises w in flicker judgments"},
			{"C", 0, "and leaves C unchanged"},
		}},
		{"experiment-4", experiments[3].Design, []conclusion{
			{"w", 1, "w grows with luminance contrast"},
			{"vr", -1, "contrast slows the reference"},
			{"vp", 0, "and hardly speeds the probe"},
		}},
		{"appendix-b", study.NewAppendixBDesign(), []conclusion{
			{"pss", 1, "salience shifts the pss"},
			{"width", 0, "and leaves the width unchanged"},
		}},
	}
}

// runTVAStudies simulates and fits each of the TVA paper's experiments studyCount times, and adds the results.
func (c *Scorecard) runTVAStudies(
	ctx context.Context, seed compute.Seed, studyCount int, progress compute.Progress,
) error {
	paperStudies := listPaperStudies()
	for studyIndex, s := range paperStudies {
		population := s.design.Populations[0]
		options := fit.Options{Spec: population.Spec(), Seed: seed.DeriveSeed(studyIndex)}
		results := make([]fit.Result, studyCount)
		storeResult := func(i int, result fit.Result) { results[i] = dropTraces(result) }
		subtask := progress.Subtask(studyIndex, len(paperStudies))
		err := study.RunReplications(ctx, s.design, studyCount, options, subtask, storeResult)
		if err != nil {
			return err
		}
		c.addRecoveryResult(s, population.Model, results)
		for _, claim := range s.conclusions {
			supportCount := claim.countSupportingResults(results)
			c.addResult(Result{
				Name:      "tva/" + s.name + "/" + claim.quantity,
				Published: claim.published,
				Criterion: fmt.Sprintf("in ≥ %d%% of studies", minConclusionPercent),
				Passed:    100*supportCount >= minConclusionPercent*studyCount,
				Measured:  fmt.Sprintf("concluded in %d of %d simulated studies", supportCount, studyCount),
			})
		}
	}
	return nil
}

// countSupportingResults counts the converged results whose contrast's HDI has the claimed sign.
func (c conclusion) countSupportingResults(results []fit.Result) (count int) {
	var rule study.DecisionRule
	for _, result := range results {
		if result.IsConverged && rule.ClassifyInterval(result.SelectContrasts(c.quantity)[0].HDI) == c.sign {
			count++
		}
	}
	return count
}

// dropTraces releases the draws that result references, to bound memory across replications.
func dropTraces(result fit.Result) fit.Result {
	for i := range result.Estimates {
		result.Estimates[i].Trace = fit.Trace{}
	}
	for i := range result.Contrasts {
		result.Contrasts[i].Trace = fit.Trace{}
	}
	result.Correlations = nil
	result.Unconverged = nil
	return result
}

// measureRecovery sets Mean, SD and Coverage from the estimates of the condition at conditionIndex.
func (r *Recovery) measureRecovery(results []fit.Result, conditionIndex int) {
	var medians []float64
	for _, result := range results {
		estimate := result.SelectMeans(r.Quantity.Name)[conditionIndex]
		medians = append(medians, estimate.Median)
		if result.IsConverged && estimate.HDI[0] <= r.Published && r.Published <= estimate.HDI[1] {
			r.Coverage += 1 / float64(len(results))
		}
	}
	r.Mean, r.SD = stat.MeanStdDev(medians, nil)
}

func (c *Scorecard) addRecoveryResult(s paperStudy, model psychometric.Model, results []fit.Result) {
	var published, measured []string
	lowestCoverage := 1.0
	isUnbiased := true
	for parameterIndex, parameter := range model.Parameters {
		var publishedValues, measuredValues []string
		for conditionIndex, population := range s.design.Populations {
			recovery := Recovery{
				Study:     s.name,
				Condition: population.Name,
				Quantity:  parameter.Quantity,
				Published: population.Moments[parameterIndex].Mean,
			}
			recovery.measureRecovery(results, conditionIndex)
			c.Recoveries = append(c.Recoveries, recovery)
			lowestCoverage = min(lowestCoverage, recovery.Coverage)
			isUnbiased = isUnbiased && math.Abs(recovery.Mean-recovery.Published) <= maxBiasInSDs*recovery.SD
			publishedValues = append(publishedValues, fmt.Sprintf("%.3g", recovery.Published))
			measuredValues = append(measuredValues, fmt.Sprintf("%.3g", recovery.Mean))
		}
		published = append(published, parameter.Name+" "+strings.Join(publishedValues, ", "))
		measured = append(measured, parameter.Name+" "+strings.Join(measuredValues, ", "))
	}
	c.addResult(Result{
		Name:      "tva/" + s.name,
		Published: strings.Join(published, "; "),
		Criterion: "bias ≤ half the SD between studies; coverage ≥ 85%",
		Passed:    isUnbiased && lowestCoverage >= minCoverage,
		Measured: fmt.Sprintf("recovered %s; HDIs cover in ≥ %.0f%%",
			strings.Join(measured, "; "), 100*lowestCoverage),
	})
}
