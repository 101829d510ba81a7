package search

import (
	"math/rand/v2"
	"slices"

	"overlook/model/display"
)

// GenerateDisplay assigns the items to random cells. For the same rng state, changing the set size or one
// appearance leaves the other items unchanged.
func (s Scene) GenerateDisplay(rng *rand.Rand) display.Display {
	cellIndices := rng.Perm(s.Layout.CellCount())
	d := display.Display{Layout: s.Layout, HasGrayBackground: s.hasGrayItem()}
	d.Items = make([]display.Item, 0, s.SetSize+2)
	generateItem := func(appearance display.Appearance, role display.Role, cellIndex int) display.Item {
		item := display.Item{Appearance: appearance, Role: role, Cell: s.Layout.ComputeCell(cellIndex)}
		item.Randomize(rng)
		return item
	}
	d.Items = append(d.Items, generateItem(s.Target, display.Target, cellIndices[0]))
	d.NoiseSeed = d.Items[0].DeriveSeed()
	// The singleton always consumes its random numbers, so that the distractors do not depend on its presence.
	singleton := generateItem(display.Appearance{}, display.Singleton, cellIndices[len(cellIndices)-1])
	for i := range s.SetSize {
		typeIndex := i % len(s.Distractors)
		distractor := generateItem(s.Distractors[typeIndex], display.Distractor, cellIndices[1+i])
		distractor.TypeIndex = typeIndex
		d.Items = append(d.Items, distractor)
	}
	if s.Singleton != nil {
		singleton.Appearance = *s.Singleton
		d.Items = append(d.Items, singleton)
	}
	return d
}

func (s Scene) hasGrayItem() bool {
	isGray := func(appearance display.Appearance) bool { return appearance.Color.IsGray }
	return isGray(s.Target) || slices.ContainsFunc(s.Distractors, isGray) || s.Singleton != nil && isGray(*s.Singleton)
}
