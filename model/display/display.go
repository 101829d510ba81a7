// Package display describes search displays, which are items on a grid or a ring, and edits and rasterizes them.
package display

import (
	"math"
	"math/rand/v2"
	"slices"

	"overlook/model/compute"
)

// Role is an item's class in the search task.
type Role int

// The roles.
const (
	Distractor Role = iota
	Target
	Singleton // unexpected, and absent from training displays
)

var roleNames = []string{"distractor", "target", "singleton"}

func (r Role) String() string { return roleNames[r] }

// The numbers of feature channels. The base channels are those of hue and orientation.
const (
	BaseChannelCount = 8
	ChannelCount     = 14
)

// Item is an appearance in a cell, with the random jitter and noise of one trial.
type Item struct {
	Appearance
	Cell
	Role      Role
	TypeIndex int                   // of a generated distractor, among its scene's distractor types
	DX, DY    int                   // offset from the cell's center, in pixels
	Noise     [ChannelCount]float64 // standard normal, one per channel
}

// Randomize draws the jitter and the noise. Only the base channels consume values of rng. The others
// have a stream of their own, so that adding a channel changes no seed's displays.
func (i *Item) Randomize(rng *rand.Rand) {
	const jitterValueCount = 2*MaxJitter + 1
	i.DX = rng.IntN(jitterValueCount) - MaxJitter
	i.DY = rng.IntN(jitterValueCount) - MaxJitter
	for k := range BaseChannelCount {
		i.Noise[k] = rng.NormFloat64()
	}
	extraRNG := rand.New(rand.NewPCG(uint64(i.DeriveSeed()), math.Float64bits(i.Noise[1])))
	for k := BaseChannelCount; k < ChannelCount; k++ {
		i.Noise[k] = extraRNG.NormFloat64()
	}
}

// DeriveSeed returns a seed that is a function of the item's noise.
func (i *Item) DeriveSeed() compute.Seed {
	return compute.Seed(math.Float64bits(i.Noise[0])).DeriveSeed(0)
}

// Display has at most one item per cell: one target, at most one singleton, and at least one distractor,
// in any order.
type Display struct {
	Layout            Layout
	Items             []Item
	HasGrayBackground bool         // else it is white
	NoiseSeed         compute.Seed // of the items that edits add
}

// Clone returns a copy that shares no items with d.
func (d Display) Clone() Display {
	d.Items = slices.Clone(d.Items)
	return d
}

// FindRoleIndex returns the index of the first item that has role, or −1.
func (d Display) FindRoleIndex(role Role) int {
	for i := range d.Items {
		if d.Items[i].Role == role {
			return i
		}
	}
	return -1
}

// TargetIndex returns the target's index.
func (d Display) TargetIndex() int { return d.FindRoleIndex(Target) }

// SingletonIndex returns the singleton's index, or −1.
func (d Display) SingletonIndex() int { return d.FindRoleIndex(Singleton) }

// FindItemIndex returns the index of the item in cell, or −1.
func (d Display) FindItemIndex(cell Cell) int {
	for i := range d.Items {
		if d.Items[i].Cell == cell {
			return i
		}
	}
	return -1
}

// FindEmptyCell returns the first empty cell in row-major order from start on, wrapping at the end, and
// reports whether there is one.
func (d Display) FindEmptyCell(start Cell) (cell Cell, isFound bool) {
	itemIndices := d.ListItemIndices()
	for offset := range itemIndices {
		if cellIndex := (d.Layout.ComputeIndex(start) + offset) % len(itemIndices); itemIndices[cellIndex] < 0 {
			return d.Layout.ComputeCell(cellIndex), true
		}
	}
	return Cell{}, false
}

// ListItemIndices returns the result of FindItemIndex for every cell, in row-major order.
func (d Display) ListItemIndices() []int {
	indices := slices.Repeat([]int{-1}, d.Layout.CellCount())
	for i := range d.Items {
		indices[d.Layout.ComputeIndex(d.Items[i].Cell)] = i
	}
	return indices
}
