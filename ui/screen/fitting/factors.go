package fitting

import (
	"fmt"
	"strings"

	"overlook/ui/workspace"
)

// guessFactors returns a name for each part of the conditions' names, or nil unless those have two or more
// parts that are crossed.
func (s *Screen) guessFactors() []string {
	const minConditionCount, minFactorCount, minLevelCount, maxMissingCount = 3, 2, 2, 1
	data := s.fit.Dataset
	if s.fit.Source != workspace.UserFiles || len(data.Conditions) < minConditionCount || data.Factors != nil {
		return nil
	}
	var factors []string
	for i := range strings.Count(data.Conditions[0].Name, "_") + 1 {
		factors = append(factors, fmt.Sprint("factor", i+1))
	}
	split, err := data.SplitFactors(factors)
	if err != nil || len(factors) < minFactorCount {
		return nil
	}
	cellCount := 1
	for _, levels := range split.FindCrossing().Levels {
		if len(levels) < minLevelCount {
			return nil
		}
		cellCount *= len(levels)
	}
	if cellCount > len(data.Conditions)+maxMissingCount {
		return nil
	}
	return factors
}

func (s *Screen) canToggleFactors() bool { return s.guessFactors() != nil }

func (s *Screen) toggleFactors() {
	s.showPage(effectsPage)
	if s.fit.Options.Factors == nil {
		s.fit.SetFactors(s.guessFactors())
	} else {
		s.fit.SetFactors(nil)
	}
}
