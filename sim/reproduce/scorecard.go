// Package reproduce simulates both papers' experiments, and tests each published claim against a criterion.
package reproduce

import (
	"context"

	"overlook/model/compute"
	"overlook/model/feature"
	"overlook/sim/search"
)

// Result pairs a published claim with this project's measurement.
type Result struct {
	Name      string `json:"name"`
	Published string `json:"published"`
	Measured  string `json:"measured"`
	Criterion string `json:"criterion"` // defined by this project, not by the paper
	Passed    bool   `json:"holds"`
	// Fitted states which parameters were fitted to the human data of this result. Other results have none.
	Fitted string `json:"fitted,omitempty"`
}

// IsHumanComparison reports whether the result compares the search model with human data.
func (r Result) IsHumanComparison() bool { return r.Fitted != "" }

// Caveat states the limitations of the results.
const Caveat = "The criteria are ours. The search rows are no independent test: " +
	"the noise and the pixel level's response curve were fitted " +
	"to these results, and the scenes and the built-in basis were selected by them. " +
	"The TVA paper's raw data are not available. " +
	"Its rows come from studies simulated around the published estimates, " +
	"so they show recovery, not replication: " +
	"a conclusion that does not hold lacks power in our simulation, and is not refuted. " +
	"The human rows compare the search model with people. " + search.HumanDataCredit

// Scorecard holds the result of each claim, and the measurements that its figures plot.
type Scorecard struct {
	Seed    compute.Seed `json:"seed"`
	Basis   string       `json:"basis"` // the basis's name, which the caller sets
	Note    string       `json:"note"`
	Results []Result     `json:"results"`

	TaskSuite               search.TaskSuiteResult `json:"-"` // at the object level
	ObjectSweep, PixelSweep search.Sweep           `json:"-"`
	PixelTasks              []TaskCurves           `json:"-"`
	PixelMixtures           search.Curve           `json:"-"`
	Humans                  search.HumanComparison `json:"-"`
	Recoveries              []Recovery             `json:"-"`
}

// TaskCurves holds one curve of target rank against set size for each condition of a task.
type TaskCurves struct {
	Task   search.SearchTask
	Curves []search.Curve
}

// The seed streams of the scorecard's sections.
const (
	objectStream = iota
	pixelStream
	tvaStream
	displayStream
	humanStream
)

// Sample sizes.
const (
	trialCount           = 1000
	trainingDisplayCount = 100
	replicationCount     = 100 // simulated studies per TVA experiment
)

func (c *Scorecard) addResult(result Result) { c.Results = append(c.Results, result) }

// Run computes the scorecard.
func Run(
	ctx context.Context, bank *feature.FilterBank, seed compute.Seed, progress compute.Progress,
) (Scorecard, error) {
	const subtaskCount = 2 // the object level is too fast to report progress
	scorecard := Scorecard{Seed: seed, Note: Caveat}
	err := scorecard.runObjectLevel(ctx, seed.DeriveSeed(objectStream))
	if err != nil {
		return scorecard, err
	}
	err = scorecard.runDisplayScenes(ctx, seed.DeriveSeed(displayStream))
	if err != nil {
		return scorecard, err
	}
	err = scorecard.runPixelLevel(ctx, bank, seed.DeriveSeed(pixelStream), progress.Subtask(0, subtaskCount))
	if err != nil {
		return scorecard, err
	}
	err = scorecard.runTVAStudies(ctx, seed.DeriveSeed(tvaStream), replicationCount, progress.Subtask(1, subtaskCount))
	if err != nil {
		return scorecard, err
	}
	err = scorecard.runHumanComparison(ctx, seed.DeriveSeed(humanStream))
	return scorecard, err
}
