package cli

import (
	"image"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"overlook/model/compute"
	"overlook/model/display"
	"overlook/sim/search"
	"overlook/ui/files"
)

// placeBox returns the square with the given side that is nearest to center, within img.
func placeBox(img display.Image, center image.Point, side int) image.Rectangle {
	x, y := min(max(center.X-side/2, 0), img.Width-side), min(max(center.Y-side/2, 0), img.Height-side)
	return image.Rect(x, y, x+side, y+side)
}

// pasteTarget returns a copy of img in which the target's box has been scaled bilinearly to fill destination.
func pasteTarget(img display.Image, target search.ImageTarget, destination image.Rectangle) display.Image {
	img.Pix = slices.Clone(img.Pix)
	locateSource := func(offset int) (index int, weights [2]float32) {
		side := target.Box.Dx()
		position := (float32(offset)+0.5)*float32(side)/float32(destination.Dx()) - 0.5
		position = min(max(position, 0), float32(side-1))
		index = min(int(position), side-2)
		return index, [2]float32{1 - position + float32(index), position - float32(index)}
	}
	for y := range destination.Dy() {
		for x := range destination.Dx() {
			column, columnWeights := locateSource(x)
			row, rowWeights := locateSource(y)
			pixel := img.RowSlice(destination.Min.X+x, destination.Min.Y+y, 1)
			clear(pixel)
			for dy, rowWeight := range rowWeights {
				for i, value := range target.Image.RowSlice(target.Box.Min.X+column, target.Box.Min.Y+row+dy, 2) {
					pixel[i%3] += rowWeight * columnWeights[i/3] * value
				}
			}
		}
	}
	return img
}

func TestSearchFindsFixatedObjectsInPhotographs(t *testing.T) {
	const boxSide, enlargedSide, pixelsPerPoint = 40, 44, 2
	const minSameShare, minNextShare = 0.9, 0.5
	dataDirectory := os.Getenv("OVERLOOK_REAL_DATA")
	if dataDirectory == "" {
		t.Skip("OVERLOOK_REAL_DATA is not set")
	}
	bank, err := loadFilterBank("")
	if err != nil {
		t.Fatal(err)
	}
	fixationsByImage := readFixations(t, filepath.Join(dataDirectory, "osie", "fixations.csv"))
	names := slices.Sorted(maps.Keys(fixationsByImage))
	var images []display.Image
	for _, name := range names {
		path := filepath.Join(dataDirectory, "osie", "images", name+".jpg")
		loaded, err := files.LoadImage(t.Context(), path, files.LimitLongerSide(files.DefaultImageSize))
		if err != nil {
			t.Fatal(err)
		}
		images = append(images, loaded.Image)
	}
	ratios := []float64{0, 0.5, 1, 5, 200}
	addHits := func(shares []float64, img display.Image, target search.ImageTarget, box image.Rectangle) {
		evaluation, err := search.EvaluateImage(t.Context(), bank, img, search.Unified, target)
		if err != nil {
			t.Fatal(err)
		}
		for i, ratio := range ratios {
			if evaluation.ComputeSaliency(ratio).ComputeScanpath(1)[0].In(box) {
				shares[i] += 1 / float64(len(images))
			}
		}
	}
	sameShares, nextShares := make([]float64, len(ratios)), make([]float64, len(ratios))
	rng := compute.Seed(1).Rand()
	for i, img := range images {
		fixations := fixationsByImage[names[i]]
		center := fixations[rng.IntN(len(fixations))].Mul(pixelsPerPoint)
		target := search.ImageTarget{Image: img, Box: placeBox(img, center, boxSide)}
		addHits(sameShares, img, target, target.Box)
		next := images[(i+1)%len(images)]
		destination := placeBox(next, image.Pt(rng.IntN(next.Width), rng.IntN(next.Height)), enlargedSide)
		addHits(nextShares, pasteTarget(next, target, destination), target, destination)
	}
	t.Logf("shares at ratios %v: same image %.2f, next image %.2f", ratios, sameShares, nextShares)
	if last := len(ratios) - 1; sameShares[last] < minSameShare || nextShares[last] < minNextShare {
		t.Errorf("at ratio %g: shares %.2f and %.2f, expected at least %g and %g",
			ratios[last], sameShares[last], nextShares[last], minSameShare, minNextShare)
	}
}
