package workspace

import (
	"context"
	"image"
	"slices"
	"time"

	"overlook/model/saliency"
	"overlook/sim/search"
	"overlook/ui/files"
	"overlook/ui/widget"
)

// ImageSearch is the state of the search in the user's image. A change of the ratio takes effect at once. Any other
// change is evaluated in the background, so Trial may lag behind Image.
type ImageSearch struct {
	// Image has an empty Settings.Path, and no pixels, until an image is opened.
	Image
	Trial *ImageTrial // nil until the image has been evaluated

	workspace                 *Workspace
	evaluation                search.ImageEvaluation
	evaluationJob, loadingJob Job
	listeners                 []func()
}

// ImageTrial is one search of an image. It is never modified.
type ImageTrial struct {
	Saliency search.ImageSaliency
	Scanpath []image.Point // in pixels of the scaled image
	// TargetRank is the number of the first fixation on the target, counted from 1. It is 0 if there is none.
	TargetRank int
}

func newImageSearch(w *Workspace) *ImageSearch {
	s := &ImageSearch{workspace: w}
	s.Settings = ImageSettings{Ratio: w.SelectInitialRatio(DefaultRatio), Method: search.Unified}
	if w.Config.Image != nil {
		s.setImage(*w.Config.Image)
	}
	return s
}

// HasImage reports whether an image is open.
func (s *ImageSearch) HasImage() bool { return s.Settings.Path != "" }

// IsBusy reports whether Trial lags behind Image.
func (s *ImageSearch) IsBusy() bool { return s.evaluationJob.IsRunning() }

// OnChange calls listener whenever Trial is replaced by a new one.
func (s *ImageSearch) OnChange(listener func()) { s.listeners = append(s.listeners, listener) }

func (s *ImageSearch) setImage(opened Image) {
	s.Image = opened
	s.Trial = nil
	s.Settings.Ratio = search.Ratios[FindRatioIndex(s.Settings.Ratio)]
	s.startEvaluation(0)
}

// SetRatio repeats the trial at another ratio.
func (s *ImageSearch) SetRatio(ratio float64) {
	s.Settings.Ratio = ratio
	if s.Trial != nil {
		s.updateTrial()
	}
}

// SetMethod selects the method.
func (s *ImageSearch) SetMethod(method search.Method) {
	s.Settings.Method = method
	s.startEvaluation(0)
}

// SetTargetBox marks a target in the image. It resizes and moves bounds, which is in pixels at full resolution, as
// little as makes it valid. The first target selects the method that uses the ratio.
func (s *ImageSearch) SetTargetBox(bounds image.Rectangle) {
	fitInterval := func(start, length, limit int) (fittedStart, fittedLength int) {
		length = min(max(length, s.MinBoxSide()), limit)
		return widget.Clamp(start, 0, limit-length), length
	}
	var box files.Box
	box.X, box.Width = fitInterval(bounds.Min.X, bounds.Dx(), s.OriginalSize.X)
	box.Y, box.Height = fitInterval(bounds.Min.Y, bounds.Dy(), s.OriginalSize.Y)
	target, err := s.SelectTarget(s.Settings.Path, box)
	if err != nil {
		s.workspace.showError(err)
		return
	}
	if s.Target == nil {
		s.Settings.Method = search.Unified
	}
	s.Target = target
	s.Settings.TargetBox = box
	s.Settings.TargetPath = ""
	s.startEvaluation(debounceDelay)
}

// ClearTarget returns to free viewing.
func (s *ImageSearch) ClearTarget() {
	s.Target = nil
	s.Settings.TargetBox = files.Box{}
	s.Settings.TargetPath = ""
	s.startEvaluation(0)
}

// IsOnTarget reports whether a pixel of the scaled image is known to be on the target.
func (s *ImageSearch) IsOnTarget(pixel image.Point) bool {
	return s.Target.Contains(s.MapToOriginal(pixel))
}

// startEvaluation brings Trial up to date with Image, in the background.
func (s *ImageSearch) startEvaluation(delay time.Duration) {
	loadFilterBank := s.workspace.Config.LoadFilterBank
	pixels := s.LoadedImage.Image
	method := s.Settings.SelectMethod()
	target := s.Target.ToScaled()
	s.workspace.StartJob(&s.evaluationJob, delay, func(ctx context.Context) (func(), error) {
		bank, err := loadFilterBank()
		if err != nil {
			return nil, err
		}
		evaluation, err := search.EvaluateImage(ctx, bank, pixels, method, target)
		return func() {
			s.evaluation = evaluation
			s.updateTrial()
		}, err
	})
}

func (s *ImageSearch) updateTrial() {
	trial := &ImageTrial{Saliency: s.evaluation.ComputeSaliency(s.Settings.Ratio)}
	trial.Scanpath = trial.Saliency.ComputeScanpath(saliency.MaxFixationCount)
	trial.TargetRank = slices.IndexFunc(trial.Scanpath, s.IsOnTarget) + 1
	s.Trial = trial
	for _, listener := range s.listeners {
		listener()
	}
}
