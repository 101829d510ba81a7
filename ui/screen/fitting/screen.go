// Package fitting is the Fit screen. Its pages show the data with their curves, the estimates, the
// effects, the participants, the checks, and the comparison of models.
package fitting

import (
	"overlook/fit"
	"overlook/model/psychometric"
	"overlook/ui/figure"
	"overlook/ui/screen"
	"overlook/ui/widget"
	"overlook/ui/workspace"
)

// Screen implements screen.Screen.
type Screen struct {
	screen.Base
	workspace *workspace.Workspace
	fit       *workspace.Fit
	// quantityIndex selects, among the plotted quantities, that of the estimates, effects and participants.
	quantityIndex int
	// conditionName and participantName are the selection. They are names, so that it survives a refit.
	// A name that the data lack selects all conditions, or the first participant of the list.
	conditionName, participantName string
	isInDataOrder                  bool // the participants are not ordered by misfit
	modelIndex                     int  // of the selected row of the comparison
}

// New returns the screen.
func New(w *workspace.Workspace) screen.Screen { return &Screen{workspace: w, fit: w.Fit} }

// DescribeStatus implements screen.Screen.
func (s *Screen) DescribeStatus(width int) string {
	return s.fit.DescribeSourceWithin(width) + " · " + s.fit.BuildModel().Name()
}

// Help implements screen.Screen.
func (*Screen) Help() string {
	return "w is the probe's share of attention, and C the speed of both stimuli together. An HDI is the narrowest " +
		"range that holds 95% of a posterior. An SD says how much people differ, and a correlation whether they keep " +
		"their order between conditions.\n\n" +
		"R-hat compares the chains, and falls to 1 as they agree: ✓ at 1.01 or less. " +
		"ESS is how many independent draws they are worth: ✓ from 1,000, or from 400 in a run of fixed length.\n\n" +
		misfitText + " " + comparisonText
}

// SetVisible implements screen.Screen.
func (s *Screen) SetVisible(isVisible bool) {
	s.Base.SetVisible(isVisible)
	s.fit.SetDetailed(isVisible)
}

// Back implements screen.Screen. It cancels a comparison, then selects all conditions, and then the first page.
func (s *Screen) Back() bool {
	switch {
	case s.findPageIndex() == modelsPage && s.fit.Comparison.IsRunning():
		s.fit.Comparison.Reset()
	case s.findConditionIndex() != fit.NoCondition:
		s.conditionName = ""
	case s.findPageIndex() != curvesPage:
		s.showPage(curvesPage)
	default:
		return false
	}
	return true
}

// Export implements screen.Screen.
func (s *Screen) Export() workspace.Export { return s.fit.Export() }

// ListTourSteps implements screen.Screen.
func (s *Screen) ListTourSteps() []screen.TourStep {
	return []screen.TourStep{{
		Chapter: screen.FitChapter, Title: "Fitting", Pane: densityPane, SecondPane: tracePane,
		Text: "A sampler finds the w and C that explain such answers. Its chains start far apart. " +
			"Once they mix, R-hat falls to 1 and the bell shows which values are credible.",
		Start: func() {
			s.workspace.Search.SetRatio(workspace.DefaultRatio)
			s.fit.SetSource(workspace.LinkedObservers)
		},
	}}
}

func (s *Screen) listQuantities() []psychometric.Quantity {
	return figure.ListPlottedQuantities(s.fit.BuildModel())
}

func (s *Screen) selectQuantity() psychometric.Quantity {
	quantities := s.listQuantities()
	return quantities[s.quantityIndex%len(quantities)]
}

// moveQuantity selects a neighboring quantity. Participants have only the parameters.
func (s *Screen) moveQuantity(direction int) {
	count := len(s.listQuantities())
	if s.findPageIndex() == participantsPage {
		count = len(s.fit.BuildModel().Parameters)
	}
	s.quantityIndex = widget.WrapIndex(s.quantityIndex%count+direction, count)
}

// findConditionIndex returns the index of the selected condition, or fit.NoCondition if all are shown.
func (s *Screen) findConditionIndex() int {
	conditions := s.fit.Dataset.Conditions
	for i, condition := range conditions {
		if s.conditionName != "" && condition.Name == s.conditionName && len(conditions) > 1 {
			return i
		}
	}
	return fit.NoCondition
}

// selectCondition selects the condition with the given index, or all conditions if there is none.
func (s *Screen) selectCondition(index int) {
	s.conditionName = ""
	if conditions := s.fit.Dataset.Conditions; index >= 0 && index < len(conditions) {
		s.conditionName = conditions[index].Name
	}
}

// toggleCondition selects a condition or, if it is selected already, all conditions.
func (s *Screen) toggleCondition(index int) {
	if index == s.findConditionIndex() {
		index = fit.NoCondition
	}
	s.selectCondition(index)
}
