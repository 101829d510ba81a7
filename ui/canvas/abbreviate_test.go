package canvas

import "testing"

func TestAbbreviateKeepsNamesDistinctAndWithinWidth(t *testing.T) {
	for _, pair := range [][2]string{
		{"Misaligned_Crossed", "Misaligned_Uncrossed"}, {"condition10", "condition11"}, {"左右の条件_交差", "左右の条件_平行"},
	} {
		for width := range 22 {
			first, second := Abbreviate(pair[0], width), Abbreviate(pair[1], width)
			if Width(first) > width || Width(second) > width || width >= 7 && first == second {
				t.Errorf("width %d: got %q and %q, expected distinct names that fit", width, first, second)
			}
		}
	}
}
