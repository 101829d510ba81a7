package search

import (
	"slices"

	"overlook/model/display"
)

// ReplaceDistractor returns a copy of s in which every distractor that looks like previous looks like next.
func (s Scene) ReplaceDistractor(previous, next display.Appearance) Scene {
	distractors := s.listDistractors()
	for i := range distractors {
		if distractors[i] == previous {
			distractors[i] = next
		}
	}
	return s.withDistractors(distractors)
}

// FollowEdit returns a copy of s with the changes of appearance, role and item count that turn before into
// after. It ignores positions, which a scene does not have. The result may be invalid.
func (s Scene) FollowEdit(before, after display.Display) Scene {
	if target := after.Items[after.TargetIndex()]; target.Appearance != before.Items[before.TargetIndex()].Appearance {
		s.Target = target.Appearance
	}
	singletons := listAppearances(after, display.Singleton)
	if !slices.Equal(singletons, listAppearances(before, display.Singleton)) {
		s.Singleton = nil
		if singletons != nil {
			s.Singleton = &singletons[0]
		}
	}
	oldDistractors := listAppearances(before, display.Distractor)
	newDistractors := listAppearances(after, display.Distractor)
	removed, added := subtractMultiset(oldDistractors, newDistractors), subtractMultiset(newDistractors, oldDistractors)
	if len(removed)+len(added) == 0 {
		return s
	}
	return s.withDistractors(append(subtractMultiset(s.listDistractors(), removed), added...))
}

// listDistractors returns the appearance of each of the SetSize distractors.
func (s Scene) listDistractors() []display.Appearance {
	return slices.Repeat(s.Distractors, s.SetSize/len(s.Distractors)+1)[:s.SetSize]
}

// withDistractors is the inverse of listDistractors. It keeps the shortest cycle that generates distractors.
func (s Scene) withDistractors(distractors []display.Appearance) Scene {
	s.SetSize = len(distractors)
	period := min(1, s.SetSize)
	for !slices.Equal(distractors[period:], distractors[:s.SetSize-period]) {
		period++
	}
	s.Distractors = distractors[:period:period]
	return s
}

func listAppearances(d display.Display, role display.Role) (appearances []display.Appearance) {
	for i := range d.Items {
		if d.Items[i].Role == role {
			appearances = append(appearances, d.Items[i].Appearance)
		}
	}
	return appearances
}

// subtractMultiset returns minuend without one occurrence, the last, of each element of subtrahend.
func subtractMultiset(minuend, subtrahend []display.Appearance) (difference []display.Appearance) {
	counts := map[display.Appearance]int{}
	for _, appearance := range subtrahend {
		counts[appearance]++
	}
	for _, appearance := range slices.Backward(minuend) {
		counts[appearance]--
		if counts[appearance] < 0 {
			difference = append(difference, appearance)
		}
	}
	slices.Reverse(difference)
	return difference
}
