package fit

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"overlook/model/dataset"
)

// CheckKind names a check of the data against the model.
type CheckKind string

// The checks. Together they report something in at most 10% of studies that follow the model.
const (
	// DevianceCheck finds a participant × condition that the model predicts poorly.
	DevianceCheck CheckKind = "deviance"
	// OutlierCheck finds a participant far from all the others.
	OutlierCheck CheckKind = "outlier"
	// OneResponseCheck finds a participant × condition with nearly one response throughout.
	OneResponseCheck CheckKind = "one_response"
	// OneSidedCheck finds a condition in which only one of the stimuli ever leads.
	OneSidedCheck CheckKind = "one_sided"
	// PredictiveCheck finds a condition whose pooled data leave the predictive band.
	PredictiveCheck CheckKind = "predictive"
)

// Finding is a failed check. Which of the details apply depends on its kind.
type Finding struct {
	Check       CheckKind
	Participant string // empty for a whole condition
	Condition   string // empty for an outlier in a parameter that all conditions share

	// DevianceCheck.
	Deviance         float64
	DegreesOfFreedom int

	// OutlierCheck. Distance is in SDs of the other participants, and is negative below their mean.
	// With a Baseline, it is that of the participant's difference between Condition and Baseline.
	Parameter string
	Baseline  string
	Distance  float64

	// OneResponseCheck and PredictiveCheck.
	Response                  dataset.Response
	ResponseCount, TrialCount int

	// PredictiveCheck. SuggestsLapses reports too many errors at long SOAs.
	OutsideSOAs    []float64
	PointCount     int
	SuggestsLapses bool
}

// runChecks returns the findings of a finished run, grouped by kind.
func (r *Run) runChecks(ctx context.Context, curves []Curve) ([]Finding, error) {
	misfits, err := r.checkDeviances(ctx)
	if err != nil {
		return nil, err
	}
	outliers, err := r.checkOutliers(ctx)
	findings := slices.Concat(misfits, outliers, checkResponses(r.data), checkSOASigns(r.data), checkCurves(curves))
	return findings, err
}

func checkResponses(data dataset.Dataset) []Finding {
	const (
		minTrialCount = 20
		maxFraction   = 0.95
	)
	var findings []Finding
	for _, condition := range data.Conditions {
		for _, series := range condition.Series {
			for response := range dataset.Response(dataset.ResponseCount) {
				f := Finding{
					Check:       OneResponseCheck,
					Participant: series.Participant,
					Condition:   condition.Name,
					Response:    response,
				}
				for _, cell := range series.Cells {
					f.ResponseCount += cell.Count(response)
					f.TrialCount += cell.TrialCount
				}
				if f.TrialCount >= minTrialCount && float64(f.ResponseCount) >= maxFraction*float64(f.TrialCount) {
					findings = append(findings, f)
				}
			}
		}
	}
	return findings
}

func checkSOASigns(data dataset.Dataset) []Finding {
	var findings []Finding
	for _, condition := range data.Conditions {
		if soas := condition.SOAs(); soas[0] >= 0 || soas[len(soas)-1] <= 0 {
			findings = append(findings, Finding{Check: OneSidedCheck, Condition: condition.Name})
		}
	}
	return findings
}

// checkCurves finds curves whose data leave the predictive band more often, or further, than
// sampling error explains.
func checkCurves(curves []Curve) []Finding {
	const (
		significanceLevel = 0.01
		longSOAFraction   = 0.6
		guessRate         = 0.5
	)
	var findings []Finding
	for _, curve := range curves {
		f := Finding{
			Check: PredictiveCheck, Condition: curve.Condition, Response: curve.Response, PointCount: len(curve.Points),
		}
		hasOutlier := false
		maxSOA := max(-curve.SOAs[0], curve.SOAs[len(curve.SOAs)-1])
		for _, point := range curve.Points {
			if point.Observed >= point.Band[0] && point.Observed <= point.Band[1] {
				continue
			}
			f.OutsideSOAs = append(f.OutsideSOAs, point.SOA)
			hasOutlier = hasOutlier || point.IsOutlier
			isTowardGuessing := math.Abs(point.Observed-guessRate) < math.Abs(point.Band[0]-guessRate)
			f.SuggestsLapses = f.SuggestsLapses || isTowardGuessing && math.Abs(point.SOA) > longSOAFraction*maxSOA
		}
		null := distuv.Binomial{N: float64(len(curve.Points)), P: 2 * bandTailProbability}
		if hasOutlier || null.Survival(float64(len(f.OutsideSOAs)-1)) <= significanceLevel {
			findings = append(findings, f)
		}
	}
	return findings
}
