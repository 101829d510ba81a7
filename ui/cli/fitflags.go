package cli

import (
	"cmp"
	"strconv"
	"strings"

	"overlook/fit"
	"overlook/model/dataset"
	"overlook/model/psychometric"
	"overlook/ui/flagset"
)

// buildFitOptions applies args to defaults, and validates what does not depend on the data. The returned model is
// that of the ternary task, which has every parameter that another task has.
func buildFitOptions(args flagset.FitArgs, defaults fit.Options) (fit.Options, psychometric.Model, error) {
	options, err := args.BuildOptions(defaults)
	if err != nil {
		return options, psychometric.Model{}, wrapUsageError(err)
	}
	model, err := options.Spec.Build(dataset.Ternary)
	if err != nil {
		// The order task's error names only the parameters that the flags select.
		_, orderErr := options.Spec.Build(dataset.Order)
		return options, model, cmp.Or(orderErr, err)
	}
	return options, model, nil
}

// parseROPE reads NAME=HALF, or HALF for the model's first parameter.
func parseROPE(text string, model psychometric.Model) (fit.ROPE, error) {
	const maxHalfWidth = 1e9
	name, number, hasName := strings.Cut(text, "=")
	if !hasName {
		name = model.Parameters[0].Name
		number = text
	}
	halfWidth, err := strconv.ParseFloat(number, 64)
	if err != nil || !(halfWidth > 0 && halfWidth < maxHalfWidth) {
		return fit.ROPE{}, newUsageError("invalid --rope %q: expected NAME=HALF with HALF > 0, such as w=0.02",
			text)
	}
	return fit.ROPE{Quantity: name, HalfWidth: halfWidth}, nil
}

// validateForTask validates the flags whose validity depends on the data's task.
func validateForTask(args flagset.FitArgs, options fit.Options, task dataset.Task) error {
	model, err := options.Spec.Build(task)
	if err != nil {
		return err
	}
	for modifier := range psychometric.Modifier(psychometric.ModifierCount) {
		if isRequested := args.Modifiers[modifier]; isRequested != nil && *isRequested != model.Modifiers[modifier] {
			return newUsageError("invalid --%s=false: the %s task needs a %[1]s", modifier, task)
		}
	}
	for _, rope := range options.ROPEs {
		_, err := fit.FindContrastedQuantity(model, rope.Quantity)
		if err != nil {
			return newUsageError("invalid --rope: %v", err)
		}
	}
	return nil
}
