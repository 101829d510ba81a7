package feature

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"overlook/model/display"
)

// noiseSampleCount is the sample size of the binomial distribution whose variance the feature noise has.
const noiseSampleCount = 12

// ComputeItemFeatures returns each item's features: its signed contrast c with the other items, plus noise.
// With a the item's activation and ā the others' mean activation, weighted by 1/distance²,
//
//	c = (1 + a − ā)/2,  feature = c + Noise·√(c·(1 − c)/noiseSampleCount),
//
// each clamped to [0, 1]. A value of 0.5 means no contrast. Channels that are not among channelIndices are zero.
func ComputeItemFeatures(d display.Display, channelIndices []int) []Channels {
	features := listTunings(d) // each activation is replaced with its feature below
	activationSums, weightSums := sumSurrounds(d, features, channelIndices)
	for i, tuning := range features {
		features[i] = Channels{}
		for _, k := range channelIndices {
			contrast := clampToUnit((1 + tuning[k] - activationSums[k][i]/weightSums[i]) / 2)
			noise := d.Items[i].Noise[k] * math.Sqrt(contrast*(1-contrast)/noiseSampleCount)
			features[i][k] = clampToUnit(contrast + noise)
		}
	}
	return features
}

func listTunings(d display.Display) []Channels {
	tunings := make([]Channels, len(d.Items))
	for i := range d.Items {
		if i >= 2 && d.Items[i].Appearance == d.Items[i-2].Appearance { // most scenes alternate two distractor types
			tunings[i] = tunings[i-2]
		} else {
			tunings[i] = ComputeTuning(d.Items[i].Appearance)
		}
	}
	return tunings
}

// sumSurrounds returns the weighted sum of the other items' activations, by channel and then by item, and
// the sum of those weights by item. It is the only part of the model whose time is quadratic in the item count.
func sumSurrounds(
	d display.Display, tunings []Channels, channelIndices []int,
) (activationSums [display.ChannelCount][]float64, weightSums []float64) {
	itemCount := len(d.Items)
	buffer := make([]float64, len(channelIndices)*itemCount)
	for i, k := range channelIndices {
		activationSums[k] = buffer[i*itemCount:][:itemCount]
	}
	weightSums = make([]float64, itemCount)
	table, center, positions := tabulateWeights(d)
	weights := make([]float64, itemCount)
	for source, sourcePosition := range positions {
		for i, position := range positions {
			weights[i] = table[center+position-sourcePosition]
		}
		floats.Add(weightSums, weights)
		for _, k := range channelIndices {
			if activation := tunings[source][k]; activation != 0 {
				floats.AddScaled(activationSums[k], activation, weights)
			}
		}
	}
	return activationSums, weightSums
}

// tabulateWeights returns 1/distance² for every offset between two cells, and 0 for the offset zero.
// The weight between the items i and j is table[center + positions[i] − positions[j]].
func tabulateWeights(d display.Display) (table []float64, center int, positions []int) {
	layout := d.Layout
	stride := 2*layout.ColumnCount - 1
	table = make([]float64, (2*layout.RowCount-1)*stride)
	center = len(table) / 2
	for cellIndex := 1; cellIndex < layout.CellCount(); cellIndex++ {
		offset := layout.ComputeCell(cellIndex)
		weight := 1 / layout.ComputeSquaredDistance(offset)
		for _, row := range [...]int{-offset.Row, offset.Row} {
			table[center+row*stride-offset.Column] = weight
			table[center+row*stride+offset.Column] = weight
		}
	}
	positions = make([]int, len(d.Items))
	for i := range d.Items {
		positions[i] = d.Items[i].Row*stride + d.Items[i].Column
	}
	return table, center, positions
}

func clampToUnit(x float64) float64 { return min(1, max(0, x)) }
