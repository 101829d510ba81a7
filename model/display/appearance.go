package display

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Shape is an item's outline.
type Shape int

// The shapes.
const (
	Bar Shape = iota
	Circle
	Diamond
	Cross
)

// ShapeCount is the number of shapes.
const ShapeCount = 4

var shapeNames = [ShapeCount]string{"bar", "circle", "diamond", "cross"}

func (s Shape) String() string { return shapeNames[s] }

// Appearance holds an item's visual attributes.
type Appearance struct {
	Color Color
	Angle float64 // degrees clockwise from vertical, in (−90, 90]; has no effect unless Shape is Bar
	Shape Shape
}

// NewBar returns a bar whose angle is wrapped into (−90, 90].
func NewBar(hue Hue, angle float64) Appearance {
	return Appearance{Color: Color{Hue: hue}}.WithAngle(angle)
}

// WithAngle returns a copy of a with angle, wrapped into (−90, 90].
func (a Appearance) WithAngle(angle float64) Appearance {
	a.Angle = angle - 180*math.Ceil((angle-90)/180)
	return a
}

// maxParsedAngle is the largest absolute angle, in degrees, that ParseAppearance accepts.
const maxParsedAngle = 360

// ParseAppearance parses COLOR:ANGLE[:SHAPE], such as "blue:-70" or "gray50:0:cross".
func ParseAppearance(text string) (Appearance, error) {
	newError := func(format string, args ...any) error {
		return fmt.Errorf("%q is not an item: expected %s", text, fmt.Sprintf(format, args...))
	}
	fields := strings.Split(strings.ToLower(text), ":")
	if len(fields) == 2 {
		fields = append(fields, Bar.String())
	}
	if len(fields) != 3 {
		return Appearance{}, newError("COLOR:ANGLE[:SHAPE], such as blue:-70 or gray30:0:cross")
	}
	color, isValid := parseColor(strings.TrimSpace(fields[0]))
	if !isValid {
		return Appearance{}, newError("a color among %s, black, white and gray0 to gray100",
			strings.Join(hueNames, ", "))
	}
	angle, err := strconv.ParseFloat(strings.TrimSpace(fields[1]), 64)
	if err != nil || !(math.Abs(angle) <= maxParsedAngle) {
		return Appearance{}, newError("an angle within ±%d", maxParsedAngle)
	}
	shape := slices.Index(shapeNames[:], strings.TrimSpace(fields[2]))
	if shape < 0 {
		return Appearance{}, newError("a shape among %s", strings.Join(shapeNames[:], ", "))
	}
	return Appearance{Color: color, Shape: Shape(shape)}.WithAngle(angle), nil
}

// String is the inverse of ParseAppearance.
func (a Appearance) String() string {
	if a.Shape == Bar {
		return fmt.Sprintf("%s:%g", a.Color, a.Angle)
	}
	return fmt.Sprintf("%s:%g:%s", a.Color, a.Angle, a.Shape)
}

// FormatName returns the color and the shape: "blue bar".
func (a Appearance) FormatName() string { return fmt.Sprintf("%s %s", a.Color, a.Shape) }

// Describe returns the color with a bar's angle or any other shape's name: "blue -70°", "green diamond".
func (a Appearance) Describe() string {
	if a.Shape == Bar {
		return fmt.Sprintf("%s %g°", a.Color, a.Angle)
	}
	return a.FormatName()
}
