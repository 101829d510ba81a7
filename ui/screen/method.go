package screen

import (
	"fmt"
	"slices"

	"overlook/sim/search"
	"overlook/ui/widget"
	"overlook/ui/workspace"
)

// MethodKey opens the dialog of PickMethod.
var MethodKey = widget.NewKey("m", "method", "pick the full model, a part of it, or AIM")

var methodDescriptions = map[search.Method]string{
	search.Unified:     "both terms, weighed by the ratio",
	search.Task:        "the task term alone: Experience-Guided Search",
	search.Generic:     "the generic term alone: free viewing",
	search.AIM:         "AIM, with histograms, on pixels",
	search.GaussianAIM: "AIM, with Gaussians, on pixels",
}

// PickMethod opens a dialog that selects one of the methods.
func PickMethod(w *workspace.Workspace, methods []search.Method, current search.Method, set func(search.Method)) {
	w.Dialog = &widget.Dialog{
		Title:    "Method",
		Cursor:   slices.Index(methods, current),
		OnChoose: func(index int) { set(methods[index]) },
	}
	for _, method := range methods {
		w.Dialog.Choices = append(w.Dialog.Choices, fmt.Sprintf("%-13s %s", method, methodDescriptions[method]))
	}
}
