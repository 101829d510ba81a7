package workspace

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"overlook/sim/search"
	"overlook/ui/files"
	"overlook/ui/flagset"
)

// ImageSettings is what the user has chosen for the search in an image.
type ImageSettings struct {
	Path       string    // empty without an image
	TargetBox  files.Box // the zero value without a box
	TargetPath string    // the image that contains the target; empty if that is Path
	Ratio      float64
	Method     search.Method
}

// NewImageSettings returns the validated settings for the image at path, with the explorer's defaults.
func NewImageSettings(path string, args flagset.ImageArgs) (ImageSettings, error) {
	settings := ImageSettings{
		Path: path, TargetBox: args.TargetBox, TargetPath: args.TargetPath,
		Ratio:  flagset.ValueOr(args.Ratio, DefaultRatio),
		Method: search.Method(flagset.ValueOr(args.Method, string(search.Unified))),
	}
	switch {
	case !slices.Contains(search.ListMethods(true), settings.Method):
		return settings, fmt.Errorf("invalid --method %q: expected one of %v",
			settings.Method, search.ListMethods(true))
	case path == "" && args.HasTarget():
		return settings, errors.New("--target-box and --target-image need an image to search: give one as PATH")
	}
	return settings, flagset.ValidateRatio(settings.Ratio)
}

// ToArgs is the inverse of NewImageSettings.
func (s ImageSettings) ToArgs() flagset.ImageArgs {
	return flagset.ImageArgs{
		Method: new(string(s.Method)), TargetBox: s.TargetBox, TargetPath: s.TargetPath, Ratio: new(s.Ratio),
	}
}

// SelectMethod returns the method in effect. Without a target, a method that needs one is free viewing.
func (s ImageSettings) SelectMethod() search.Method {
	if s.Method.NeedsTarget() && !s.ToArgs().HasTarget() {
		return search.Generic
	}
	return s.Method
}

// Image is ImageSettings with the contents of its files.
type Image struct {
	Settings ImageSettings
	files.LoadedImage
	Target *files.Target // nil without a target
}

// LoadImage reads the files of settings, whose Path must not be empty.
func LoadImage(ctx context.Context, settings ImageSettings) (*Image, error) {
	loaded, err := files.LoadImage(ctx, settings.Path, files.LimitLongerSide(files.DefaultImageSize))
	if err != nil {
		return nil, err
	}
	target, err := loaded.ResolveTarget(ctx, settings.Path, settings.TargetPath, settings.TargetBox)
	if err != nil {
		return nil, err
	}
	return &Image{Settings: settings, LoadedImage: loaded, Target: target}, nil
}
