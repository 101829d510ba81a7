package search

import (
	"context"
	"image"

	"overlook/model/display"
	"overlook/model/feature"
	"overlook/model/saliency"
)

// ImageMethods lists the methods that need no task.
var ImageMethods = []Method{Generic, AIM, GaussianAIM}

// ImageSaliency is an image's saliency, in free viewing or in a search at one ratio.
type ImageSaliency struct {
	Map     saliency.Map
	termMap saliency.SparseTermMap
}

// ComputeImageSaliency computes the saliency of img. method must be one of ImageMethods.
func ComputeImageSaliency(
	ctx context.Context, bank *feature.FilterBank, img display.Image, method Method,
) (ImageSaliency, error) {
	responses, err := bank.FilterImage(ctx, img)
	if err != nil {
		return ImageSaliency{}, err
	}
	bottomUp, err := saliency.ComputeBottomUpMap(ctx, responses, method.selectScorer())
	return ImageSaliency{Map: bottomUp, termMap: bottomUp.ToSparse(img.Width, img.Height)}, err
}

// ComputeScanpath returns up to maxFixationCount fixations. A uniform image has none.
func (s ImageSaliency) ComputeScanpath(maxFixationCount int) []image.Point {
	return computeScanpath(s.termMap, Generic.Weights(0), maxFixationCount)
}

// ComputeHeatmap returns the saliency at every point, scaled to [0, 1], after fixationCount fixations.
func (s ImageSaliency) ComputeHeatmap(fixationCount int) saliency.Map {
	return computeResidualHeatmap(s.termMap, Generic.Weights(0), fixationCount)
}
