package study

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"overlook/model/compute"
	"overlook/model/dataset"
	"overlook/model/psychometric"
)

// Indices of derived seeds.
const (
	simulationStream  = -4 // apart from the streams of a fit with the same seed
	commonScoreStream = -1 // within a simulation; conditions use 0, 1, …
)

// Simulate runs the study once. With the same seed, a small change to a population changes the
// counts only a little.
func (d Design) Simulate(seed compute.Seed) dataset.Dataset {
	const minDigitCount = 2
	seed = seed.DeriveSeed(simulationStream)
	commonScores := d.drawScores(seed.DeriveSeed(commonScoreStream).Rand())
	digitCount := max(minDigitCount, len(strconv.Itoa(d.ParticipantCount*len(d.Populations))))
	data := dataset.Dataset{Task: d.Task}
	for k, population := range d.Populations {
		rng := seed.DeriveSeed(k).Rand()
		model := population.Model
		model.Task = d.Task
		condition := dataset.Condition{Name: population.Name}
		for i, values := range d.drawParticipants(k, commonScores, rng) {
			number := i + 1
			if d.IsBetween {
				number += k * d.ParticipantCount
			}
			condition.Series = append(condition.Series, dataset.Series{
				Participant: fmt.Sprintf("sim%0*d", digitCount, number),
				Cells:       d.SimulateResponses(model, values, rng),
			})
		}
		data.Conditions = append(data.Conditions, condition)
	}
	return data
}

// findScoreIndex returns the row of scores that a parameter uses. A modifier has the same row in
// every population, whichever other modifiers are present.
func findScoreIndex(model psychometric.Model, parameterIndex int) int {
	for modifier := range psychometric.Modifier(psychometric.ModifierCount) {
		if model.FindModifier(modifier) == parameterIndex {
			return len(model.Function.Parameters) + int(modifier)
		}
	}
	return parameterIndex
}

// drawScores returns standard normal scores, by row and participant. There is always a row for
// lapses, so that adding them leaves the other parameters' values as they are.
func (d Design) drawScores(rng *rand.Rand) [][]float64 {
	rowCount := 0
	for _, population := range d.Populations {
		model := population.Model
		rowCount = max(rowCount, len(model.Function.Parameters)+1, findScoreIndex(model, len(model.Parameters)-1)+1)
	}
	scores := make([][]float64, rowCount)
	for range d.ParticipantCount {
		for row := range scores {
			scores[row] = append(scores[row], rng.NormFloat64())
		}
	}
	return scores
}

// drawParticipants returns a condition's natural values, by participant and parameter.
func (d Design) drawParticipants(conditionIndex int, commonScores [][]float64, rng *rand.Rand) [][]float64 {
	population := d.Populations[conditionIndex]
	uniqueScores := d.drawScores(rng)
	values := make([][]float64, d.ParticipantCount)
	for parameterIndex, distribution := range population.listDistributions() {
		correlation := d.FindCorrelation(population.Model.Parameters[parameterIndex].Name)
		loading := math.Sqrt(math.Abs(correlation))
		if correlation < 0 && conditionIndex > 0 {
			loading = -loading
		}
		row := findScoreIndex(population.Model, parameterIndex)
		scores := uniqueScores[row]
		floats.Scale(math.Sqrt(1-math.Abs(correlation)), scores)
		floats.AddScaled(scores, loading, commonScores[row])
		if d.IsCentered {
			floats.AddConst(-stat.Mean(scores, nil), scores)
		}
		for i, score := range scores {
			values[i] = append(values[i], distribution.Link.ToNatural(distribution.Mu+distribution.Sigma*score))
		}
	}
	return values
}

// SimulateResponses runs the trials of one participant, whose natural values are given by parameter.
func (d Design) SimulateResponses(model psychometric.Model, values []float64, rng *rand.Rand) []dataset.Cell {
	cells := make([]dataset.Cell, len(d.SOAs))
	for j, soa := range d.SOAs {
		cells[j] = dataset.Cell{SOA: soa, TrialCount: d.Repetitions[j%len(d.Repetitions)]}
	}
	slices.SortFunc(cells, func(a, b dataset.Cell) int { return cmp.Compare(a.SOA, b.SOA) })
	for j, p := range model.Predict(values, slices.Sorted(slices.Values(d.SOAs))) {
		cells[j] = p.DrawCell(cells[j].SOA, cells[j].TrialCount, rng)
	}
	return cells
}

var simulatedNamePattern = regexp.MustCompile(`^sim\d+$`)

// IsSimulated reports whether the participants have the names that Simulate gives.
func IsSimulated(data dataset.Dataset) bool {
	return !slices.ContainsFunc(data.ListSeries(), func(series dataset.Series) bool {
		return !simulatedNamePattern.MatchString(series.Participant)
	})
}
