package search

import "overlook/model/display"

// Shrink returns the scene on a smaller grid, which it fills. A list of distractor types that no longer
// fits is resampled at even intervals, so that it keeps its proportions.
func (s Scene) Shrink(gridSize int) Scene {
	s = s.fillLayout(display.NewGrid(gridSize, gridSize))
	types := s.Distractors
	if len(types) <= s.SetSize {
		return s
	}
	s.Distractors = nil
	for i := range s.SetSize {
		s.Distractors = append(s.Distractors, types[(2*i+1)*len(types)/(2*s.SetSize)])
	}
	return s
}
