package explore

import (
	"fmt"
	"slices"
	"strings"

	"overlook/model/display"
	"overlook/sim/search"
	"overlook/ui/widget"
)

var sceneTitles = map[string]string{
	search.Similarity.Name:     "dissimilar singleton",
	search.SimilarityNear.Name: "similar singleton",
	search.PixelBlindness.Name: "blindness on pixels",
	search.Capture.Name:        "capture on a ring",
	search.TVAOrientation.Name: "TVA: orientation",
	search.TVALuminance.Name:   "TVA: luminance",
}

// formatSceneTitle returns a title in words for the name of a built-in scene.
func formatSceneTitle(name string) string {
	for i, task := range search.Tasks() {
		if slices.ContainsFunc(task.Conditions, func(scene search.Scene) bool { return scene.Name == name }) {
			return fmt.Sprintf("task %d: %s", i+1, strings.ToLower(task.Title))
		}
	}
	if title, isKnown := sceneTitles[name]; isKnown {
		return title
	}
	return name
}

// findSceneIndex returns the index among search.Scenes of the scene with the same name, layout and items, or −1.
func findSceneIndex(scene search.Scene) int {
	return slices.IndexFunc(search.Scenes(), func(builtIn search.Scene) bool {
		return builtIn.Name == scene.Name && builtIn.Layout == scene.Layout && builtIn.Target == scene.Target &&
			slices.Equal(builtIn.Distractors, scene.Distractors) &&
			builtIn.DescribeSingleton() == scene.DescribeSingleton()
	})
}

// formatSceneStatus names a scene for the header.
func formatSceneStatus(scene search.Scene) string {
	if findSceneIndex(scene) < 0 {
		return "custom scene"
	}
	if title := formatSceneTitle(scene.Name); title != scene.Name {
		return title
	}
	return scene.Name + " scene"
}

// describeBars counts each kind of distractor in a scene that lists them one by one.
func describeBars(scene search.Scene) string {
	if len(scene.Distractors) < scene.SetSize {
		return scene.Describe() + strings.Replace(scene.DescribeSingleton(), "singleton", "S", 1)
	}
	var kinds []string
	for _, kind := range slices.Compact(slices.Clone(scene.Distractors)) {
		isOfKind := func(appearance display.Appearance) bool { return appearance == kind }
		others := slices.DeleteFunc(slices.Clone(scene.Distractors), isOfKind)
		kinds = append(kinds, fmt.Sprintf("%d %s", len(scene.Distractors)-len(others), kind.Describe()))
	}
	return fmt.Sprintf("%g° in %s", scene.Target.Angle, strings.Join(kinds, ", "))
}

func (s *Screen) pickScene() {
	scenes := search.Scenes()
	dialog := &widget.Dialog{
		Title: "Scene",
		Text: "“A in B” is the target A among the distractors B, and S is the singleton. " +
			"Bars are red unless stated. E edits any scene.\n",
		Cursor:   max(0, findSceneIndex(s.search.Settings.Scene)),
		OnChoose: func(index int) { s.search.SetScene(scenes[index]) },
	}
	for _, scene := range scenes {
		choice := fmt.Sprintf("%-21s %s", formatSceneTitle(scene.Name), describeBars(scene))
		dialog.Choices = append(dialog.Choices, choice)
	}
	s.workspace.Dialog = dialog
}
