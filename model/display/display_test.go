package display

import (
	"errors"
	"image"
	"strings"
	"testing"

	"overlook/model/compute"
)

// These map an input to its canonical form, or to "" if it is invalid.
var (
	expectedAppearances = map[string]string{
		"red:10": "red:10", "Blue: -70": "blue:-70", "green:135": "green:-45", "yellow:-90": "yellow:90",
		"gray0:0": "black:0", "gray100:5:bar": "white:5", "gray31:0:Cross": "gray31:0:cross",
		"pink:0": "", "red": "", "red:nan": "", "red:1e9": "", "gray101:0": "", "gray-1:0": "", "gray:0": "",
		"50:0": "", "red:0:star": "", "red:0:": "", "red:0:bar:bar": "",
	}
	expectedLayouts = map[string]string{
		"5x5": "5x5", "1X2": "1x2", "32x32": "32x32", "Ring8": "ring8", "ring64": "ring64",
		"33x1": "", "1x1": "", "-2x-2": "", "5": "", "5x5x5": "", "ring": "", "ring1": "", "ring65": "", "": "",
	}
	expectedEdits = map[string]string{
		"2,3=green:45": "2,3=green:45", "1,1=None": "1,1=none", "1,2=to:3, 4": "1,2=to:3,4", "1,1=target": "1,1=target",
		"1=red:0": "", "1,1": "", "1,1=to:2": "", "1,1=probe": "", "1,1=red:x": "",
	}
)

// fuzzParser checks the expected forms, and that the text form of any parsed value parses to that value.
func fuzzParser[T interface {
	comparable
	String() string
}](f *testing.F, parse func(string) (T, error), expectedForms map[string]string) {
	for text, expected := range expectedForms {
		actual, err := parse(text)
		if (err != nil) != (expected == "") || err == nil && actual.String() != expected {
			f.Errorf("%q parses to %v, %v; expected %q", text, actual, err, expected)
		}
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		expected, err := parse(text)
		if err != nil {
			return
		}
		actual, err := parse(expected.String())
		if err != nil || actual != expected {
			t.Errorf("%q parses to %v, which parses to %v, %v", text, expected, actual, err)
		}
	})
}

func FuzzParseAppearance(f *testing.F) { fuzzParser(f, ParseAppearance, expectedAppearances) }
func FuzzParseLayout(f *testing.F)     { fuzzParser(f, ParseLayout, expectedLayouts) }
func FuzzParseEdit(f *testing.F)       { fuzzParser(f, ParseEdit, expectedEdits) }

func TestAngleIsClockwiseFromVertical(t *testing.T) {
	if bar := NewBar(Red, 45); bar.Coverage(5, -5) != 1 || bar.Coverage(5, 5) != 0 {
		t.Error("a 45° bar should point up and to the right")
	}
}

func TestRingCellsAreInsideImageAndTheirSectors(t *testing.T) {
	for cellCount := MinCellCount; cellCount <= MaxRingCellCount; cellCount++ {
		layout := NewRing(cellCount)
		for index := range cellCount {
			cell := layout.ComputeCell(index)
			bounds := layout.LocateCell(cell)
			if !bounds.In(image.Rectangle{Max: layout.MeasureImage()}) {
				t.Fatalf("%s: cell %d has the bounds %v, outside the image", layout, index, bounds)
			}
			for _, corner := range []image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
				if actual := layout.FindNearestCell(bounds.Min.Add(corner.Mul(CellSize - 1))); actual != cell {
					t.Fatalf("%s: corner %v of cell %d is nearest to %v", layout, corner, index, actual)
				}
			}
		}
	}
}

// newRowDisplay returns a row of five cells: a target, a distractor, a singleton, and two empty cells.
func newRowDisplay() Display {
	d := Display{Layout: NewGrid(1, 5)}
	for column, role := range []Role{Target, Distractor, Singleton} {
		d.Items = append(d.Items, Item{Appearance: NewBar(Hue(column), 0), Column: column, Role: role})
		d.Items[column].Randomize(compute.Seed(column).Rand())
	}
	return d
}

// formatCells returns the initial of the role and the appearance in each cell.
func formatCells(d Display) string {
	var texts []string
	for _, index := range d.ListItemIndices() {
		text := "-"
		if index >= 0 {
			text = d.Items[index].Role.String()[:1] + "=" + d.Items[index].String()
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, " ")
}

func applyEditTexts(t *testing.T, texts string) (Display, error) {
	t.Helper()
	var edits []Edit
	for text := range strings.FieldsSeq(texts) {
		edit, err := ParseEdit(text)
		if err != nil {
			t.Fatal(err)
		}
		edits = append(edits, edit)
	}
	return newRowDisplay().ApplyEdits(edits...)
}

func TestApplyEdits(t *testing.T) {
	for texts, expected := range map[string]string{
		"1,5=white:0:cross 1,3=none": "t=red:0 d=yellow:0 - - d=white:0:cross",
		"1,1=to:1,4 1,2=to:1,3":      "- s=green:0 d=yellow:0 t=red:0 -",
		"1,1=singleton 1,3=target":   "s=red:0 d=yellow:0 t=green:0 - -",
	} {
		d, err := applyEditTexts(t, texts)
		if err != nil || formatCells(d) != expected {
			t.Errorf("%s gives %q, %v; expected %q", texts, formatCells(d), err, expected)
		}
	}
	for texts, expected := range map[string]error{
		"1,1=none": ErrNoTarget, "1,2=none": ErrNoDistractor, "1,4=none": nil, "2,1=red:0": nil, "1,1=to:1,6": nil,
	} {
		_, err := applyEditTexts(t, texts)
		if err == nil || expected != nil && !errors.Is(err, expected) {
			t.Errorf("%s gives the error %v, expected a refusal (%v)", texts, err, expected)
		}
	}
}

func TestComputeEditsReproducesEditedDisplay(t *testing.T) {
	rng := compute.Seed(1).Rand()
	original := newRowDisplay()
	expected := original
	for range 2000 {
		edited, err := expected.ApplyEdits(Edit{
			Cell: Cell{Column: rng.IntN(5)}, Operation: Operation(rng.IntN(4)), Role: Role(rng.IntN(3)),
			Appearance: NewBar(Hue(rng.IntN(4)), 0), Destination: Cell{Column: rng.IntN(5)},
		})
		if err != nil {
			continue
		}
		expected = edited
		edits := original.ComputeEdits(expected)
		actual, err := original.ApplyEdits(edits...)
		if err != nil || formatCells(actual) != formatCells(expected) {
			t.Fatalf("%v gives %q, %v; expected %q", edits, formatCells(actual), err, formatCells(expected))
		}
	}
}
