package cli

import (
	"context"
	"image"
	"slices"

	"overlook/sim/search"
	"overlook/ui/files"
	"overlook/ui/flagset"
	"overlook/ui/report"
)

// imageSearch holds the settings of the saliency command that select the model and its target.
type imageSearch struct {
	Method search.Method `json:"method"`
	Ratio  *float64      `json:"ratio,omitempty"` // nil unless the method uses it
	Note   string        `json:"note,omitempty"`  // empty unless the method uses the target

	targetBox  files.Box
	targetPath string
}

// newImageSearch validates args, and applies the defaults.
func newImageSearch(args flagset.ImageArgs) (imageSearch, error) {
	defaultMethod := search.Generic
	if args.HasTarget() {
		defaultMethod = search.Unified
	}
	s := imageSearch{
		Method:    search.Method(flagset.ValueOr(args.Method, string(defaultMethod))),
		targetBox: args.TargetBox, targetPath: args.TargetPath,
	}
	switch {
	case !slices.Contains(search.ListMethods(true), s.Method):
		return s, newUsageError("invalid --method %q: expected generic, aim or aim-gaussian, "+
			"or with a target unified or task", s.Method)
	case s.Method.NeedsTarget() && !args.HasTarget():
		return s, newUsageError("invalid --method %q: an image has no task without --target-box or --target-image, "+
			"so expected generic, aim or aim-gaussian", s.Method)
	case args.Ratio != nil && !args.HasTarget():
		return s, newUsageError("--ratio needs a target: add --target-box or --target-image")
	case args.Ratio != nil && s.Method != search.Unified:
		return s, newUsageError("--ratio has no effect with --method %s: remove one of them", s.Method)
	}
	if s.Method.NeedsTarget() {
		s.Note = report.ImageSearchNote
	}
	if s.Method != search.Unified {
		return s, nil
	}
	s.Ratio = new(flagset.ValueOr(args.Ratio, flagset.DefaultSaliencyRatio))
	return s, wrapUsageError(flagset.ValidateRatio(*s.Ratio))
}

// checkTargetImage returns the error that --target-image would cause for every image.
func (s imageSearch) checkTargetImage(ctx context.Context) error {
	if s.targetPath == "" {
		return nil
	}
	_, err := files.LoadTarget(ctx, s.targetPath, s.targetBox, 1)
	return err
}

// imageFixation is a fixation in the pixels of the upright original.
type imageFixation struct {
	report.Fixation
	IsOnTarget *bool `json:"on_target,omitempty"` // nil unless the target's position in the image is known
}

func newImageFixation(pixel image.Point, target *files.Target) imageFixation {
	fixation := imageFixation{Fixation: report.Fixation(pixel)}
	if target.HasPosition() {
		fixation.IsOnTarget = new(target.Contains(pixel))
	}
	return fixation
}

func (f imageFixation) isOnTarget() bool { return flagset.ValueOr(f.IsOnTarget, false) }
