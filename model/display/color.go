package display

import (
	"slices"
	"strconv"
	"strings"
)

// Hue is a position on the scale red 0, yellow 1, green 2, blue 3.
type Hue float64

// The named hues.
const (
	Red Hue = iota
	Yellow
	Green
	Blue
)

var hueNames = []string{"red", "yellow", "green", "blue"}

// The gray levels that have names.
const (
	BlackLevel = 0
	WhiteLevel = 100
)

// Color is a hue or a gray. The zero value is red.
type Color struct {
	Hue       Hue // zero for a gray
	IsGray    bool
	GrayLevel int // from BlackLevel to WhiteLevel; zero for a hue
}

// NewGray returns the gray at level, which is in percent of white.
func NewGray(level int) Color { return Color{IsGray: true, GrayLevel: level} }

// Lightness returns a value from 0 to 1, which is 0.5 for every hue.
func (c Color) Lightness() float64 {
	if c.IsGray {
		return float64(c.GrayLevel) / WhiteLevel
	}
	return 0.5
}

func (c Color) String() string {
	switch {
	case !c.IsGray:
		return hueNames[int(c.Hue)]
	case c.GrayLevel == BlackLevel:
		return "black"
	case c.GrayLevel == WhiteLevel:
		return "white"
	}
	return "gray" + strconv.Itoa(c.GrayLevel)
}

// parseColor is the inverse of Color.String, and also accepts gray0 and gray100.
func parseColor(name string) (color Color, isValid bool) {
	if hue := slices.Index(hueNames, name); hue >= 0 {
		return Color{Hue: Hue(hue)}, true
	}
	switch name {
	case "black":
		return NewGray(BlackLevel), true
	case "white":
		return NewGray(WhiteLevel), true
	}
	levelText, isGray := strings.CutPrefix(name, "gray")
	level, err := strconv.ParseUint(levelText, 10, 8)
	return NewGray(int(level)), isGray && err == nil && level <= WhiteLevel
}
