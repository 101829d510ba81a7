package fit

import (
	"context"
	"math"
	"slices"
	"strings"

	"overlook/fit/posterior"
	"overlook/model/compute"
	"overlook/model/psychometric"
)

// Summarize returns the whole analysis so far. During warm-up, curves are those of the chains' current states.
func (r *Run) Summarize(ctx context.Context) (Result, error) {
	result, err := r.SummarizePopulation(ctx)
	if err != nil {
		return result, err
	}
	if !r.options.OmitIndividuals && r.drawCount() > 0 {
		individuals, err := r.summarizeIndividuals(ctx)
		if err != nil {
			return result, err
		}
		result.Estimates = append(result.Estimates, individuals...)
	}
	result.Curves, err = r.predictCurves(ctx)
	if err != nil || !r.isDone {
		return result, err
	}
	result.ParticipantDraws = r.collectParticipantDraws()
	result.Findings, err = r.runChecks(ctx, result.Curves)
	return result, err
}

// SummarizePopulation returns the analysis so far, without individuals, curves and checks.
func (r *Run) SummarizePopulation(ctx context.Context) (Result, error) {
	if err := r.updateSummaries(ctx, func(statistic) bool { return true }); err != nil {
		return Result{}, err
	}
	result := Result{
		Task:            r.data.Task,
		Data:            r.totals,
		Sampler:         r.describeSampler(),
		DivergenceCount: r.countDivergences(),
		HDILevel:        r.options.HDILevel,
		Contrasts:       []Contrast{},
		Effects:         []Effect{},
		OmittedEffects:  r.omittedEffects,
		Correlations:    []CorrelationEstimate{},
		Model:           r.model,
		BaselineIndex:   r.baseline,
		Dataset:         r.data,
	}
	for i, s := range r.statistics {
		switch s.kind {
		case Difference:
			result.Contrasts = append(result.Contrasts, r.buildContrast(i))
		case NaturalEffect, RatioEffect:
			result.Effects = append(result.Effects, r.buildEffect(i))
		case Correlation:
			correlation := CorrelationEstimate{Estimate: r.buildEstimate(i), Baseline: r.data.Conditions[s.other].Name}
			result.Correlations = append(result.Correlations, correlation)
		default:
			result.Estimates = append(result.Estimates, r.buildEstimate(i))
		}
	}
	for _, i := range r.listUnconverged() {
		result.Unconverged = append(result.Unconverged, r.buildEstimate(i))
	}
	result.IsConverged = r.drawCount() > 0 && len(result.Unconverged) == 0
	return result, nil
}

func (r *Run) describeSampler() SamplerStatus {
	return SamplerStatus{
		Model:           r.model.Name(),
		Seed:            r.options.Seed,
		ChainCount:      len(r.recorders),
		DrawCount:       r.drawCount(),
		WarmupStepCount: r.warmupStepCount,
		MinESS:          r.limits.minESS,
		StepSize:        r.sampler.StepSize(),
		ReductionCount:  r.reductionCount,
		StepCount:       r.StepCount(),
		TargetStepCount: r.targetStepCount(),
		IsDone:          r.isDone,
	}
}

func (r *Run) buildEstimate(statisticIndex int) Estimate {
	s := r.statistics[statisticIndex]
	quantity := r.model.Quantities()[s.quantityIndex]
	estimate := Estimate{
		Name:           s.formatName(quantity),
		Summary:        r.summaries[statisticIndex],
		IsSampleMean:   r.model.Preset == psychometric.PaperPreset && s.quantityIndex >= len(r.model.Parameters),
		Kind:           s.kind,
		Quantity:       quantity,
		ConditionIndex: s.condition,
		ConditionRank:  r.rankCondition(s.condition),
		Trace:          r.collectTrace(statisticIndex),
	}
	if s.condition != NoCondition {
		estimate.Condition = ConditionName(r.data.Conditions[s.condition].Name)
	}
	return estimate
}

func (r *Run) buildContrast(statisticIndex int) Contrast {
	s := r.statistics[statisticIndex]
	baseline := r.data.Conditions[s.other]
	contrast := Contrast{
		Estimate: r.buildEstimate(statisticIndex),
		Baseline: baseline.Name,
		IsPaired: baseline.SharesParticipants(r.data.Conditions[s.condition]),
	}
	contrast.Evidence = r.computeEvidence(contrast.Estimate, NaturalScale)
	return contrast
}

func (r *Run) buildEffect(statisticIndex int) Effect {
	s := r.statistics[statisticIndex]
	effect := Effect{Estimate: r.buildEstimate(statisticIndex), EffectLabel: s.effect.EffectLabel, Scale: NaturalScale}
	if s.kind == RatioEffect {
		effect.Scale = RatioScale
	}
	effect.Evidence = r.computeEvidence(effect.Estimate, effect.Scale)
	return effect
}

func (r *Run) computeEvidence(estimate Estimate, scale Scale) Evidence {
	draws := estimate.Trace.Draws()
	evidence := Evidence{PositiveProbability: computeFractionInRange(draws, scale.NullValue(), math.Inf(1))}
	for _, rope := range r.options.ROPEs {
		if strings.EqualFold(rope.Quantity, estimate.Name) && scale == NaturalScale {
			fraction := computeFractionInRange(draws, -rope.HalfWidth, rope.HalfWidth)
			evidence.ROPE = &ROPECoverage{HalfWidth: rope.HalfWidth, Fraction: fraction}
		}
	}
	return evidence
}

// computeFractionInRange returns the fraction of the draws in the open interval from low to high.
func computeFractionInRange(chains [][]float64, low, high float64) float64 {
	var insideCount int
	for _, chain := range chains {
		for _, draw := range chain {
			if draw > low && draw < high {
				insideCount++
			}
		}
	}
	return float64(insideCount) / float64(max(1, len(chains)*len(chains[0])))
}

func (r *Run) rankCondition(conditionIndex int) int {
	return Result{Data: r.totals, BaselineIndex: r.baseline}.RankCondition(conditionIndex)
}

// updateSummaries recomputes the stale summaries of the selected statistics.
func (r *Run) updateSummaries(ctx context.Context, isSelected func(statistic) bool) error {
	return compute.ParallelForWithScratch(ctx, len(r.statistics), nil, func(s *posterior.Summarizer, i int) error {
		if isSelected(r.statistics[i]) && r.summaryStepCounts[i] != r.StepCount() {
			s.HDILevel = r.options.HDILevel
			r.summaries[i] = s.Summarize(r.collectTrace(i).Draws())
			r.summaryStepCounts[i] = r.StepCount()
		}
		return nil
	})
}

func (r *Run) collectTrace(statisticIndex int) Trace {
	trace := Trace{WarmupStepCount: r.warmupStepCount}
	for _, c := range r.recorders {
		trace.Chains = append(trace.Chains, slices.Clip(c.traces[statisticIndex]))
	}
	return trace
}
