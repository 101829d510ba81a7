package search

import (
	"math"
	"strings"
	"testing"
)

func TestDescribeCaptureEnd(t *testing.T) {
	for expectedPrefix, points := range map[string][]Point{
		"Capture ends at ratio 2:": {{Ratio: 5}, {Ratio: 1, SingletonFirst: 0.5}, {Ratio: 2}},
		"Capture does not end":     {{Ratio: 1}, {Ratio: 2, SingletonFirst: MaxResidualCapture}},
		"There is no capture":      {{Ratio: 1}},
	} {
		if actual := (Sweep{Points: points}).DescribeCaptureEnd(); !strings.HasPrefix(actual, expectedPrefix) {
			t.Errorf("got %q, expected the prefix %q", actual, expectedPrefix)
		}
	}
	if actual := (Sweep{Points: []Point{{Blind: math.NaN()}}}).DescribeCaptureEnd(); actual != "" {
		t.Errorf("got %q without a singleton, expected no text", actual)
	}
}
