package search

import (
	"testing"

	"overlook/model/display"
)

func TestShrinkKeepsValidityAndProportions(t *testing.T) {
	const gridSize = 3
	for _, scene := range Scenes() {
		if err := scene.Shrink(gridSize).Validate(); err != nil {
			t.Errorf("%s: %v", scene.Name, err)
		}
	}
	scene, _ := LookupScene("task6-10")
	redCount := 0
	for _, bar := range scene.Shrink(gridSize).Distractors {
		if bar.Color.Hue == display.Red {
			redCount++
		}
	}
	if redCount != 2 {
		t.Errorf("10 red distractors of 35 became %d of 8, expected 2", redCount)
	}
}
