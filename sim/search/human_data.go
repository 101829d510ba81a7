package search

import "overlook/model/display"

// The sources of the human data.
const (
	SearchDataCredit = "Wolfe, Palmer and Horowitz (2010)"
	// SearchDataCopy is the copy of their trials from which the means were computed.
	SearchDataCopy   = "github.com/yxlin/HBM-Approach-Visual-Search"
	WeightDataCredit = "the TVA paper, Experiments 3 and 4"
)

// SearchSlope is a search slope and its standard error, in milliseconds per item.
type SearchSlope struct {
	Mean float64 `json:"ms_per_item"`
	SE   float64 `json:"se"`
}

// HumanSearchTask is one task of SearchDataCredit: the correct target-present trials of 9 or 10 people.
type HumanSearchTask struct {
	Name          string      `json:"name"`
	Scene         Scene       `json:"-"`
	ResponseTimes []float64   `json:"human_ms"` // the means, by element of HumanItemCounts
	Slope         SearchSlope `json:"human_slope"`
}

// HumanItemCounts are the display sizes of HumanSearchTasks. They include the target.
var HumanItemCounts = []int{3, 6, 12, 18}

// HumanConjunction is the scene of the conjunction task, on which HumanLearningBlocks were measured. It is
// the search paper's task5-b: a red vertical bar among green vertical and red horizontal ones.
var HumanConjunction = Tasks()[conjunctionTaskIndex].Conditions[1]

// HumanSearchTasks are ordered by slope. No feature guides the search for a 2 among 5s, so in its scene the
// target is identical to the distractors.
var HumanSearchTasks = []HumanSearchTask{
	{"feature", NewScene("feature", Red(0), GreenVertical), []float64{395, 404, 408, 413}, SearchSlope{1.0, 0.3}},
	{"conjunction", HumanConjunction, []float64{515, 534, 591, 650}, SearchSlope{9.2, 1.2}},
	{"2 in 5s", NewScene("unguided", Red(0), Red(0)), []float64{687, 839, 1119, 1332}, SearchSlope{43.1, 3.8}},
}

// HumanLearningBlock is the slope of the conjunction task within a range of each person's trials.
type HumanLearningBlock struct {
	FirstTrial int         `json:"first_trial"`
	LastTrial  int         `json:"last_trial"`
	Slope      SearchSlope `json:"human_slope"`
}

// HumanLearningBlocks are the learning curve.
var HumanLearningBlocks = []HumanLearningBlock{
	{1, 100, SearchSlope{18.8, 2.9}},
	{101, 300, SearchSlope{12.2, 2.6}},
	{301, 1000, SearchSlope{10.2, 1.8}},
	{1001, 2000, SearchSlope{9.2, 1.3}},
	{2001, 4100, SearchSlope{8.0, 1.0}},
}

// ComputeMiddleTrial returns the number of trials before the middle of the block.
func (b HumanLearningBlock) ComputeMiddleTrial() int { return (b.FirstTrial - 1 + b.LastTrial) / 2 }

// countTrainingDisplays returns the number of targets seen by the middle of the block: half of the trials have one.
func (b HumanLearningBlock) countTrainingDisplays() int { return b.ComputeMiddleTrial() / 2 }

// HumanProbe is a probe of the TVA paper, with its published attentional weight.
type HumanProbe struct {
	Name   string  `json:"name"`
	Weight float64 `json:"human_w"`
	// IsCalibration reports that the link's gain was fitted to Weight.
	IsCalibration bool `json:"calibration"`

	grayLevel     int
	angleContrast float64 // with the other bars, in degrees
}

// HumanProbes are the two probes of Experiment 4, by rising contrast, and then that of Experiment 3.
var HumanProbes = []HumanProbe{
	{Name: "gray31", Weight: 0.539, grayLevel: 31},
	{Name: "black", Weight: 0.582, grayLevel: display.BlackLevel},
	{Name: "at 90°", Weight: 0.643, grayLevel: tvaGrayLevel, angleContrast: 90, IsCalibration: true},
}
