package fitting

import (
	"overlook/ui/screen"
	"overlook/ui/widget"
)

var keys = struct {
	page, quantity, condition, worst, participant, order, exclude widget.Key
	open, answers, factors, model, compare, row, fitModel, pause  widget.Key
}{
	page: widget.Key{Groups: widget.Pair("[", "]"), Label: "[ ]", Summary: "page", Help: "previous or next page"},
	quantity: widget.Key{
		Groups: widget.HorizontalArrows, Label: "←→", Summary: "quantity",
		Help: "the quantity in Estimates, Effects and Participants",
	},
	condition: widget.NewKey("c", "condition", "show one condition, the next, or all"),
	worst:     widget.NewKey("w", "worst fit", "show the participant whom the model fits worst"),
	participant: widget.Key{
		Groups: widget.VerticalArrows, Label: "↑↓", Summary: "participant", Help: "select a participant (or k, j)",
	},
	order:    widget.NewKey("r", "reorder", "order the participants by misfit, or as in the data"),
	exclude:  widget.NewKey("e", "exclude", "fit again without the selected participant; a undoes that"),
	open:     widget.NewKey("o", "open", "open a data file, several, or a directory"),
	answers:  widget.NewKey("a", "answers", "undo an answer about the files, or an exclusion"),
	factors:  widget.NewKey("f", "factors", "split the conditions' names at _ into factors, or join them again"),
	model:    widget.NewKey("m", "model", "pick the psychometric model"),
	compare:  widget.NewKey("C", "compare", "compare the models on these data, or cancel that"),
	row:      widget.Key{Groups: widget.VerticalArrows, Label: "↑↓", Summary: "row", Help: "select a model (or k, j)"},
	fitModel: widget.NewKey("enter", "fit it", "fit the selected model"),
	pause: widget.Key{
		Groups: widget.Press("space", "x"), Label: "space", Summary: "pause", Help: screen.SamplerKeys.Pause.Help,
	},
}

// ListBindings implements screen.Screen. The keys of the visible page come first.
func (s *Screen) ListBindings() widget.Bindings {
	bindings := append(s.listPageBindings(),
		keys.worst.Bind(s.showWorstParticipant),
		keys.open.Bind(s.fit.PickFiles),
		keys.model.Bind(s.pickModel),
	)
	if s.fit.HasAnswers() {
		bindings = append(bindings, keys.answers.Bind(s.fit.ReviseAnswers))
	}
	bindings = append(bindings,
		screen.SamplerKeys.Data.Bind(s.fit.PickSource),
		keys.compare.Bind(s.toggleComparison),
		keys.quantity.BindDirection(s.moveQuantity),
		screen.ScrollKey.BindDirection(s.Viewport().Scroll),
		keys.pause.Bind(s.fit.TogglePause),
	)
	bindings = append(bindings, screen.BindPacing(s.fit.PacedRun, s.fit.Restart)...)
	bindings = append(bindings,
		keys.page.BindDirection(s.movePage),
		keys.condition.Bind(func() { s.selectCondition(s.findConditionIndex() + 1) }),
	)
	if s.canToggleFactors() {
		bindings = append(bindings, keys.factors.Bind(s.toggleFactors))
	}
	return bindings
}

func (s *Screen) movePage(direction int) {
	s.showPage(widget.WrapIndex(s.findPageIndex()+direction, len(pageNames)))
}

func (s *Screen) listPageBindings() widget.Bindings {
	switch s.findPageIndex() {
	case estimatesPage, effectsPage:
		return widget.Bindings{keys.quantity.BindDirection(s.moveQuantity)}
	case participantsPage:
		bindings := widget.Bindings{
			keys.participant.BindDirection(s.moveParticipant),
			keys.order.Bind(func() { s.isInDataOrder = !s.isInDataOrder }),
		}
		if s.fit.CanExcludeParticipant() {
			bindings = append(bindings, keys.exclude.Bind(s.excludeParticipant))
		}
		return bindings
	case modelsPage:
		if s.fit.Comparison.Result.Models == nil {
			return widget.Bindings{keys.compare.Bind(s.toggleComparison)}
		}
		return widget.Bindings{
			keys.row.BindDirection(s.moveComparedModel),
			keys.fitModel.Bind(func() { s.fitComparedModel(s.modelIndex) }),
		}
	default:
		return nil
	}
}
