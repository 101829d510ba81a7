package search

import (
	"context"
	"image"
	"slices"

	"overlook/model/display"
	"overlook/model/feature"
	"overlook/model/saliency"
)

// MinTargetSide is the minimum width and height of an ImageTarget's box, in pixels.
const MinTargetSide = 4

// ImageTarget is an example of what to search an image for.
type ImageTarget struct {
	Image display.Image   // may be the searched image
	Box   image.Rectangle // within Image, with sides of at least MinTargetSide
}

// convertToPoints returns the points that lie within a rectangle of pixels.
func convertToPoints(pixels image.Rectangle) image.Rectangle {
	return image.Rect((pixels.Min.X+1)/2, (pixels.Min.Y+1)/2, (pixels.Max.X+1)/2, (pixels.Max.Y+1)/2)
}

// computeMeans returns the mean features of the box. It filters only the pixels that those depend on.
func (t ImageTarget) computeMeans(ctx context.Context, bank *feature.FilterBank) (saliency.ChannelMeans, error) {
	area := t.Box.Inset(-feature.PatchSize / 2).Intersect(image.Rect(0, 0, t.Image.Width, t.Image.Height))
	area.Min = area.Min.Div(2).Mul(2) // an even offset preserves the grid of points
	cropped := display.NewImage(area.Dx(), area.Dy())
	for y := range cropped.Height {
		copy(cropped.RowSlice(0, y, cropped.Width), t.Image.RowSlice(area.Min.X, area.Min.Y+y, cropped.Width))
	}
	responses, err := bank.FilterImage(ctx, cropped)
	if err != nil {
		return saliency.ChannelMeans{}, err
	}
	return saliency.ComputeChannelMeans(responses, convertToPoints(t.Box.Sub(area.Min))), nil
}

// NeedsTarget reports whether the method has a task term, for which an image needs an ImageTarget.
func (m Method) NeedsTarget() bool { return !slices.Contains(ImageMethods, m) }

// ImageEvaluation is the part of an image's saliency that does not depend on the ratio.
type ImageEvaluation struct {
	method      Method
	size        image.Point      // in pixels
	terms       []saliency.Terms // at every point, if the method needs a target
	freeViewing ImageSaliency    // otherwise
}

// EvaluateImage computes the terms of img. It uses target only if method.NeedsTarget().
func EvaluateImage(
	ctx context.Context, bank *feature.FilterBank, img display.Image, method Method, target ImageTarget,
) (ImageEvaluation, error) {
	evaluation := ImageEvaluation{method: method, size: image.Pt(img.Width, img.Height)}
	var err error
	if method.NeedsTarget() {
		evaluation.terms, err = computeSearchTerms(ctx, bank, img, target)
	} else {
		evaluation.freeViewing, err = ComputeImageSaliency(ctx, bank, img, method)
	}
	return evaluation, err
}

func computeSearchTerms(
	ctx context.Context, bank *feature.FilterBank, img display.Image, target ImageTarget,
) ([]saliency.Terms, error) {
	means, err := target.computeMeans(ctx, bank)
	if err != nil {
		return nil, err
	}
	responses, err := bank.FilterImage(ctx, img)
	if err != nil {
		return nil, err
	}
	return saliency.ComputePhotoTerms(ctx, responses, means, convertToPoints(target.Box).Size())
}

// ComputeSaliency returns max(0, ratio·task + generic) for the method Unified. The other methods ignore ratio.
func (e ImageEvaluation) ComputeSaliency(ratio float64) ImageSaliency {
	if !e.method.NeedsTarget() {
		return e.freeViewing
	}
	weights := e.method.Weights(ratio)
	size := convertToPoints(image.Rectangle{Max: e.size}).Size()
	sum := saliency.Map{Width: size.X, Height: size.Y, Values: make([]float32, len(e.terms))}
	for i, terms := range e.terms {
		sum.Values[i] = max(0, float32(weights.Weigh(terms).Sum()))
	}
	return ImageSaliency{Map: sum, termMap: sum.ToSparse(e.size.X, e.size.Y)}
}
