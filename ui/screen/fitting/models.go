package fitting

import (
	"slices"

	"overlook/model/dataset"
	"overlook/model/psychometric"
	"overlook/ui/widget"
)

// pickModel opens a dialog with the registry's candidates, and the paper's model.
func (s *Screen) pickModel() {
	paperSpec := psychometric.NewSpec(psychometric.DefaultSpec().Function)
	paperSpec.Preset = psychometric.PaperPreset
	task := s.fit.Task()
	current := s.fit.SelectOptions().Spec
	specs := append(listOfferedSpecs(task), paperSpec)
	dialog := &widget.Dialog{
		Title: "Model",
		Text: "Lapses allow errors at long SOAs. A latency lets one stimulus start later, as across senses. " +
			"A window gives the curve a plateau. Outside this list, C compares models.\n",
	}
	for i := range specs {
		specs[i] = inheritSettings(specs[i], s.workspace.Config.Fit.Spec, task)
		spec := specs[i]
		model, _ := spec.Build(task) // inheritSettings keeps it valid
		choice := model.Title()
		if spec.Preset == psychometric.PaperPreset {
			choice += ", as in the paper"
		}
		dialog.Choices = append(dialog.Choices, choice)
		if spec.Function == current.Function && spec.Preset == current.Preset && spec.Modifiers == current.Modifiers {
			dialog.Cursor = i
		}
	}
	dialog.OnChoose = func(index int) {
		s.quantityIndex = 0
		s.fit.SetSpec(specs[index])
	}
	s.workspace.Dialog = dialog
}

// listOfferedSpecs returns the candidates of a comparison, and then each base function with lapses and
// every other combination of modifiers that gives a distinct model for the task.
func listOfferedSpecs(task dataset.Task) []psychometric.Spec {
	const lapse, latency, window = psychometric.Lapse, psychometric.Latency, psychometric.Window
	specs := psychometric.ListCandidates(task)
	for _, function := range psychometric.FunctionNames() {
		specs = append(specs,
			psychometric.NewSpec(function, lapse, latency),
			psychometric.NewSpec(function, lapse, window),
			psychometric.NewSpec(function, lapse, latency, window),
		)
	}
	var offered []psychometric.Spec
	isOffered := map[string]bool{}
	for _, spec := range specs {
		model, err := spec.Build(task)
		if err == nil && !isOffered[model.Name()] {
			isOffered[model.Name()] = true
			offered = append(offered, spec)
		}
	}
	return offered
}

// inheritSettings gives spec the user's shared parameters and priors, wherever they keep their meaning.
func inheritSettings(spec, userSpec psychometric.Spec, task dataset.Task) psychometric.Spec {
	applyIfValid := func(candidate psychometric.Spec) {
		if _, err := candidate.Build(task); err == nil {
			spec = candidate
		}
	}
	for _, name := range userSpec.Shared {
		candidate := spec
		candidate.Shared = append(slices.Clone(spec.Shared), name)
		applyIfValid(candidate)
	}
	if spec.Preset != userSpec.Preset { // the priors are on other scales
		return spec
	}
	for _, override := range userSpec.Priors {
		candidate := spec
		candidate.Priors = append(slices.Clone(spec.Priors), override)
		applyIfValid(candidate)
	}
	return spec
}
