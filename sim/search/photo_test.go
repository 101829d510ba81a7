package search

import (
	"image"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"overlook/model/display"
	"overlook/model/saliency"
)

// newSquaresImage returns a gray image with a faint green square in targetBox, and two salient squares.
func newSquaresImage(targetBox image.Rectangle) display.Image {
	img := display.NewImage(201, 151)
	fillRectangle := func(area image.Rectangle, rgb ...float32) {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			copy(img.RowSlice(area.Min.X, y, area.Dx()), slices.Repeat(rgb, area.Dx()))
		}
	}
	fillRectangle(image.Rect(0, 0, img.Width, img.Height), 0.5, 0.5, 0.5)
	fillRectangle(image.Rect(30, 30, 42, 42), 1, 0, 0)
	fillRectangle(image.Rect(160, 20, 172, 32), 0, 0, 1)
	fillRectangle(targetBox.Inset(9), 0.4, 0.65, 0.4)
	return img
}

func mustEvaluateImage(t *testing.T, img display.Image, method Method, target ImageTarget) ImageEvaluation {
	t.Helper()
	evaluation, err := EvaluateImage(t.Context(), loadDefaultBank(), img, method, target)
	if err != nil {
		t.Fatal(err)
	}
	return evaluation
}

func TestHighRatioFindsFaintTargetInImage(t *testing.T) {
	box, movedBox := image.Rect(101, 91, 131, 121), image.Rect(20, 100, 50, 130)
	target := ImageTarget{Image: newSquaresImage(box), Box: box}
	for _, expectedBox := range []image.Rectangle{box, movedBox} {
		evaluation := mustEvaluateImage(t, newSquaresImage(expectedBox), Unified, target)
		for ratio, expected := range map[float64]bool{0: false, 200: true} {
			first := evaluation.ComputeSaliency(ratio).ComputeScanpath(1)[0]
			if first.In(expectedBox) != expected {
				t.Errorf("ratio %g: first fixation %v, expected within %v: %t", ratio, first, expectedBox, expected)
			}
		}
	}
}

func TestTaskTermHasZeroMedianAndRangeOfGenericTerm(t *testing.T) {
	box := image.Rect(101, 91, 131, 121)
	img := newSquaresImage(box)
	var task, generic []float64
	for _, terms := range mustEvaluateImage(t, img, Unified, ImageTarget{Image: img, Box: box}).terms {
		task, generic = append(task, terms.Task), append(generic, terms.Generic)
	}
	slices.Sort(task)
	slices.Sort(generic)
	middle, last := len(task)/2, len(task)-1
	if expected := generic[last] - generic[middle]; task[middle] != 0 || math.Abs(task[last]/expected-1) > 1e-9 {
		t.Errorf("task term: median %g and maximum %g, expected 0 and %g", task[middle], task[last], expected)
	}
}

func TestTargetMeansEqualThoseOfWholeImage(t *testing.T) {
	img, bank := newSquaresImage(image.Rect(101, 91, 131, 121)), loadDefaultBank()
	responses, err := bank.FilterImage(t.Context(), img)
	if err != nil {
		t.Fatal(err)
	}
	boxes := []image.Rectangle{image.Rect(0, 0, 33, 34), image.Rect(43, 35, 47, 39), image.Rect(110, 99, 201, 151)}
	for _, box := range boxes {
		actual, err := ImageTarget{Image: img, Box: box}.computeMeans(t.Context(), bank)
		if err != nil {
			t.Fatal(err)
		}
		for i, expected := range saliency.ComputeChannelMeans(responses, convertToPoints(box)) {
			if !floats.EqualApprox(actual[i][:], expected[:], 1e-5) {
				t.Errorf("box %v, filter %d: means %v, expected %v", box, i, actual[i], expected)
			}
		}
	}
}

func TestSearchOfUniformImageHasNoFixation(t *testing.T) {
	img := display.NewImage(40, 30)
	evaluation := mustEvaluateImage(t, img, Unified, ImageTarget{Image: img, Box: image.Rect(0, 0, 40, 30)})
	if scanpath := evaluation.ComputeSaliency(200).ComputeScanpath(1); len(scanpath) != 0 {
		t.Errorf("scanpath = %v, expected none", scanpath)
	}
}
