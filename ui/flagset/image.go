package flagset

import (
	"slices"

	"overlook/sim/search"
	"overlook/ui/files"
)

// Defaults of the flags in this file.
const (
	DefaultFixationCount = 10
	DefaultSaliencyRatio = 5.0
)

// ImageArgs selects the target of a search in an image, and the model that searches.
type ImageArgs struct {
	Method     *string
	TargetBox  files.Box
	TargetPath string
	Ratio      *float64
}

// HasTarget reports whether the arguments name a target.
func (a ImageArgs) HasTarget() bool { return a.TargetBox != files.Box{} || a.TargetPath != "" }

// Image has the flags that describe a search in an image. The explorer adds ImageTarget to its own --method and
// --ratio.
var (
	Image       = listImageFlags(func(a *ImageArgs) *ImageArgs { return a })
	ImageTarget = Image.SelectFlags("target-box", "target-image")
)

func listImageFlags[T any](field func(*T) *ImageArgs) Table[T] {
	return Table[T]{
		newOptional("method", "generic, aim or aim-gaussian; with a target also unified or task "+
			"(default: generic, or unified with a target)",
			func(a *T) **string { return &field(a).Method }, ParseText).
			WithCompletions(convertToStrings(search.ListMethods(true))...),
		NewValue("target-box", "search the image for what is in the box `X,Y,WIDTH,HEIGHT`, "+
			"in pixels of the upright original",
			func(a *T) *files.Box { return &field(a).TargetBox }, files.ParseBox),
		NewText("target-image", "take the target from the image `FILE`: its --target-box, or else all of it",
			func(a *T) *string { return &field(a).TargetPath }),
		newOptional("ratio", "with a target, the precision ratio nT/nα; 0 is free viewing",
			func(a *T) **float64 { return &field(a).Ratio }, parseFloat).WithDefault(DefaultSaliencyRatio),
	}
}

// SaliencyArgs selects how the saliency of an image is computed.
type SaliencyArgs struct {
	ImageArgs
	MaxSide       *int // in pixels
	FixationCount *int
	BasisPath     string
}

// Saliency has the flags of the saliency command.
var Saliency = slices.Concat(
	listImageFlags(func(a *SaliencyArgs) *ImageArgs { return &a.ImageArgs }),
	Table[SaliencyArgs]{
		newOptional("size", "scale images down to this number of pixels on their longer side",
			func(a *SaliencyArgs) **int { return &a.MaxSide }, parseInteger).WithDefault(files.DefaultImageSize),
		newOptional("fixations", "the length of the scanpath",
			func(a *SaliencyArgs) **int { return &a.FixationCount }, parseInteger).WithDefault(DefaultFixationCount),
		newBasisFlag(func(a *SaliencyArgs) *string { return &a.BasisPath }),
	},
)
