// Package search simulates visual search on random displays, at the object level or the pixel level.
package search

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"overlook/model/display"
)

// Scene specifies a distribution of displays.
type Scene struct {
	Name        string
	Target      display.Appearance
	Distractors []display.Appearance // the distractor types, assigned to items cyclically
	Singleton   *display.Appearance
	SetSize     int // the number of distractors
	Layout      display.Layout
}

// MaxSetSize returns the number of distractors that fills the layout.
func (s Scene) MaxSetSize() int {
	if s.Singleton != nil {
		return s.Layout.CellCount() - 2
	}
	return s.Layout.CellCount() - 1
}

// Validate returns an error if the scene has no distractor type, or Layout or SetSize is out of range.
func (s Scene) Validate() error {
	if len(s.Distractors) == 0 {
		return errors.New("the scene has no distractor type: expected at least one")
	}
	err := s.Layout.Validate()
	if err != nil {
		return err
	}
	if s.MaxSetSize() < 1 {
		return fmt.Errorf("the layout %s has no cell for a distractor beside the target and the singleton", s.Layout)
	}
	if s.SetSize < 1 || s.SetSize > s.MaxSetSize() {
		return fmt.Errorf("invalid set size %d: expected 1 to %d distractors in this scene", s.SetSize, s.MaxSetSize())
	}
	return nil
}

// Red returns a red bar.
func Red(angle float64) display.Appearance { return display.NewBar(display.Red, angle) }

// Blue returns a blue bar.
func Blue(angle float64) display.Appearance { return display.NewBar(display.Blue, angle) }

// Gray returns a gray bar.
func Gray(level int, angle float64) display.Appearance {
	return display.Appearance{Color: display.NewGray(level)}.WithAngle(angle)
}

func newShape(hue display.Hue, shape display.Shape) display.Appearance {
	return display.Appearance{Color: display.Color{Hue: hue}, Shape: shape}
}

// GreenVertical shares a vertical target's orientation, but not its color.
var GreenVertical = display.NewBar(display.Green, 0)

// The dimensions of a new scene.
const (
	defaultSetSize  = 12
	defaultGridSize = 5
)

// NewScene returns a scene with the default set size and layout, and without a singleton.
func NewScene(name string, target display.Appearance, distractors ...display.Appearance) Scene {
	return Scene{
		Name: name, Target: target, Distractors: distractors,
		SetSize: defaultSetSize, Layout: display.NewGrid(defaultGridSize, defaultGridSize),
	}
}

// WithSingleton returns a copy of s with the given singleton.
func (s Scene) WithSingleton(singleton display.Appearance) Scene {
	s.Singleton = &singleton
	return s
}

// WithSetSize returns a copy of s with setSize distractors.
func (s Scene) WithSetSize(setSize int) Scene {
	s.SetSize = setSize
	return s
}

// WithLayout returns a copy of s on layout. A scene that fills its layout fills the new one, and any other
// keeps as many of its distractors as fit.
func (s Scene) WithLayout(layout display.Layout) Scene {
	isFull := s.SetSize >= s.MaxSetSize()
	s.Layout = layout
	if isFull || s.SetSize > s.MaxSetSize() {
		s.SetSize = s.MaxSetSize()
	}
	return s
}

// fillLayout returns a copy of s with an item in every cell of layout.
func (s Scene) fillLayout(layout display.Layout) Scene {
	s.Layout = layout
	return s.WithSetSize(s.MaxSetSize())
}

// The scenes of the blindness experiments.
var (
	Default        = NewScene("default", Red(10), Red(50), Red(70)).WithSetSize(18).WithSingleton(Blue(-70))
	Conjunction    = NewScene("conjunction", Red(0), GreenVertical, Red(40)).WithSingleton(Blue(-45))
	Similarity     = NewScene("similarity", Red(10), Red(30), Red(70)).WithSingleton(Blue(-70))
	SimilarityNear = NewScene("similarity-near", Red(10), Red(30), Red(70)).WithSingleton(Blue(15))
	PixelBlindness = NewScene("pixel-blindness", Red(10), Red(-30), Red(70)).WithSingleton(Blue(-45))
	// Foils has distractors, the blue ones, that share no feature with the target.
	Foils = NewScene("foils", Red(0), GreenVertical, Red(90), Blue(90))
)

// The scenes with grays and shapes.
var (
	// Lightness has a singleton that is noticed more often the nearer its gray is to the target's.
	Lightness = NewScene("lightness", Gray(display.WhiteLevel, 0), Gray(display.BlackLevel, 0)).
			WithSingleton(display.Appearance{Color: display.NewGray(67), Shape: display.Cross})
	// Capture is the additional-singleton task: a shape target on a ring, with a color singleton.
	Capture = NewScene("capture", newShape(display.Green, display.Circle), newShape(display.Green, display.Diamond)).
		WithSingleton(newShape(display.Red, display.Diamond)).
		fillLayout(display.NewRing(8))
	TVAOrientation = newTVAScene("tva-orientation", Gray(tvaGrayLevel, 90))
	TVALuminance   = newTVAScene("tva-luminance", Gray(31, 0))
)

// The array of bars in the TVA paper.
const tvaGrayLevel, tvaGridSize = 88, 17

// newTVAScene returns the TVA paper's array with probe as its singleton. The target is like any other bar.
func newTVAScene(name string, probe display.Appearance) Scene {
	bar := Gray(tvaGrayLevel, 0)
	return NewScene(name, bar, bar).WithSingleton(probe).fillLayout(display.NewGrid(tvaGridSize, tvaGridSize))
}

// Scenes lists every named scene.
func Scenes() []Scene {
	scenes := []Scene{
		Default, Conjunction, Similarity, SimilarityNear, PixelBlindness, Foils,
		Lightness, Capture, TVAOrientation, TVALuminance,
	}
	for _, task := range Tasks() {
		scenes = append(scenes, task.Conditions...)
	}
	return scenes
}

// LookupScene returns the scene with the given name, ignoring case.
func LookupScene(name string) (Scene, error) {
	scenes := Scenes()
	if i := slices.IndexFunc(scenes, func(s Scene) bool { return strings.EqualFold(s.Name, name) }); i >= 0 {
		return scenes[i], nil
	}
	var names []string
	for _, scene := range scenes {
		names = append(names, scene.Name)
	}
	return Scene{}, fmt.Errorf("unknown scene %q: choose %s", name, strings.Join(names, ", "))
}

// SceneLegend explains the notation of Describe.
const SceneLegend = "“A in B” is the target A among the distractors B. Bars are red unless stated."

// Describe formats the scene's bars as angles, with the color unless it is red: "10° in 50°, 70°".
// Other shapes have their color and name.
func (s Scene) Describe() string {
	formatItem := func(appearance display.Appearance) string {
		if appearance.Shape != display.Bar {
			return appearance.Describe()
		}
		return strings.TrimPrefix(appearance.Describe(), "red ")
	}
	var distractorTexts []string
	for _, appearance := range s.Distractors {
		if text := formatItem(appearance); !slices.Contains(distractorTexts, text) {
			distractorTexts = append(distractorTexts, text)
		}
	}
	return formatItem(s.Target) + " in " + strings.Join(distractorTexts, ", ")
}

// DescribeSingleton returns a description's suffix for the singleton, or "" without one.
func (s Scene) DescribeSingleton() string {
	if s.Singleton == nil {
		return ""
	}
	return "; singleton " + s.Singleton.Describe()
}

// DescribeFully returns Describe's text followed by the set size and the singleton.
func (s Scene) DescribeFully() string {
	return fmt.Sprintf("%s; set size %d%s", s.Describe(), s.SetSize, s.DescribeSingleton())
}
