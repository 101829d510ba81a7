package report

import (
	"fmt"

	"overlook/model/display"
	"overlook/sim/search"
	"overlook/ui/figure"
	"overlook/ui/files"
	"overlook/ui/plot"
)

// NewSlideFiles returns an SVG file and a PNG file for each of slides.
func NewSlideFiles(slides ...plot.Slide) []files.File {
	var outputs []files.File
	for _, slide := range slides {
		outputs = append(outputs, newSVGFile(slide.Name, slide.RenderSVG), NewPNGFile(slide))
	}
	return outputs
}

// NewPNGFile returns a slide as a PNG file.
func NewPNGFile(slide plot.Slide) files.File {
	return files.File{Name: slide.Name + ".png", Write: slide.WritePNG}
}

// DescribeMethod names a method, with the ratio if that has an effect.
func DescribeMethod(method search.Method, ratio float64) string {
	if method != search.Unified {
		return fmt.Sprintf("Method %s.", method)
	}
	return fmt.Sprintf("Precision ratio nT/nα = %s.", FormatRatio(ratio))
}

// NewTrialSlide returns the slide of one search, with its outcome as the caption. edits are those that
// the evaluated display already has.
func NewTrialSlide(
	evaluated search.EvaluatedDisplay, method search.Method, ratio float64, edits []display.Edit,
) plot.Slide {
	weights := method.Weights(ratio)
	trial := evaluated.Search(weights)
	caption := DescribeMethod(method, ratio) + " " + DescribeTrial(trial)
	if len(edits) > 0 {
		caption += " The display is edited."
	}
	return figure.NewTrialSlide(trial, evaluated.ComputeHeatmap(weights, 0), caption)
}
