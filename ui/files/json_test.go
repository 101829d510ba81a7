package files

import (
	"math"
	"strings"
	"testing"
)

func TestJSONWritesNonFiniteNumbersAsNull(t *testing.T) {
	var actual strings.Builder
	if err := NewJSONFile("", []float64{1.5, math.NaN(), math.Inf(1)}).Write(&actual); err != nil {
		t.Fatal(err)
	}
	const expected = "[\n  1.5,\n  null,\n  null\n]\n"
	if actual.String() != expected {
		t.Errorf("got %q, expected %q", actual.String(), expected)
	}
}
