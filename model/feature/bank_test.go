package feature

import (
	"math"
	"testing"

	"overlook/model/compute"
	"overlook/model/display"
)

func newRandomBasis() *Basis {
	basis := new(Basis)
	rng := compute.Seed(1).Rand()
	for i := range basis {
		for index := 1; index < PatchLength; index++ {
			basis[i][index] = 0.1 * float32(rng.NormFloat64())
			basis[i][0] -= basis[i][index]
		}
	}
	return basis
}

func newRandomImage(width, height int) display.Image {
	img := display.NewImage(width, height)
	rng := compute.Seed(2).Rand()
	for i := range img.Pix {
		img.Pix[i] = rng.Float32()
	}
	return img
}

func computeReferenceResponse(filter *[PatchLength]float32, img display.Image, x, y int) (sum float64) {
	for index, weight := range filter {
		px, py := x+index/3%PatchSize-PatchSize/2, y+index/3/PatchSize-PatchSize/2
		pixel := img.RowSlice(min(max(px, 0), img.Width-1), min(max(py, 0), img.Height-1), 1)
		sum += float64(weight) * float64(pixel[index%3])
	}
	return sum
}

func TestFilterImageMatchesDirectCorrelation(t *testing.T) {
	basis := newRandomBasis()
	bank := NewFilterBank(basis)
	for _, size := range [][2]int{{1, 1}, {2, 31}, {108, 109}, {231, 40}} {
		img := newRandomImage(size[0], size[1])
		responses, err := bank.FilterImage(t.Context(), img)
		if err != nil || responses.Width != (img.Width+1)/2 || responses.Height != (img.Height+1)/2 {
			t.Fatalf("image size %v: unexpected response size %d×%d or error %v",
				size, responses.Width, responses.Height, err)
		}
		for index := range responses.Width * responses.Height {
			i := index % FilterCount
			actual := responses.Planes[i][index]
			expected := computeReferenceResponse(&basis[i], img, index%responses.Width*2, index/responses.Width*2)
			if math.Abs(float64(actual)-expected) > 2e-4 {
				t.Fatalf("image size %v, point %d: response is %g, expected %g", size, index, actual, expected)
			}
		}
	}
}

func TestItemResponseStaysInCellWithLargeWeights(t *testing.T) {
	basis := newRandomBasis()
	for index := range basis[0] {
		basis[0][index] *= 1e4 // also scales the FFT's rounding errors
	}
	bank := NewFilterBank(basis)
	for _, jitter := range []int{-display.MaxJitter, display.MaxJitter} {
		item := display.Item{Appearance: display.NewBar(display.Red, 16), DX: jitter, DY: jitter}
		itemResponse, x, y := bank.FilterItem(display.Display{Layout: display.NewGrid(1, 2)}, item)
		for _, point := range itemResponse.Points {
			if px, py := 2*(x+point.X), 2*(y+point.Y); min(px, py) < 0 || max(px, py) >= display.CellSize {
				t.Fatalf("jitter %d: pixel (%d, %d) is outside the cell, and has a nonzero response", jitter, px, py)
			}
		}
	}
}

func TestFilterDisplayMatchesFilterImage(t *testing.T) {
	bank := NewFilterBank(newRandomBasis())
	for _, layout := range []display.Layout{display.NewGrid(3, 3), display.NewGrid(2, 5), display.NewRing(9)} {
		d := display.Display{Layout: layout, HasGrayBackground: layout.IsRing}
		for i := range 8 {
			appearance := display.NewBar(display.Hue(i%4), 22.5*float64(i))
			if layout.RowCount != layout.ColumnCount {
				appearance.Shape = display.Shape(i / 2)
			}
			if d.HasGrayBackground && i%2 == 0 {
				appearance.Color = display.NewGray(12 * i)
			}
			item := display.Item{Appearance: appearance, Cell: layout.ComputeCell(i), DX: i%7 - 3, DY: 3 - i*3%7}
			d.Items = append(d.Items, item)
		}
		t.Run(layout.String(), func(t *testing.T) { checkFilterDisplay(t, bank, d) })
	}
}

func checkFilterDisplay(t *testing.T, bank *FilterBank, d display.Display) {
	expected, err := bank.FilterImage(t.Context(), d.Rasterize())
	if err != nil {
		t.Fatal(err)
	}
	for i, plane := range bank.FilterDisplay(d).Planes {
		for index, actual := range plane {
			if math.Abs(float64(actual-expected.Planes[i][index])) > 2e-4 {
				t.Fatalf("filter %d, point %d: response is %g, expected %g",
					i, index, actual, expected.Planes[i][index])
			}
		}
	}
}
