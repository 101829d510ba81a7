package explore

import (
	"slices"

	"overlook/model/display"
	"overlook/ui/widget"
)

// appearanceStep returns the next appearance along one dimension, in the direction −1 or 1.
type appearanceStep func(appearance display.Appearance, direction int) display.Appearance

const hueCount = 4

// editorColors has the hues, and then the grays of the built-in scenes by descending level.
var editorColors = []display.Color{
	{Hue: display.Red}, {Hue: display.Yellow}, {Hue: display.Green}, {Hue: display.Blue},
	display.NewGray(display.WhiteLevel), display.NewGray(88), display.NewGray(67), display.NewGray(31),
	display.NewGray(display.BlackLevel),
}

// newColorStep returns a step that cycles through colors. From any other color it goes to one of their ends.
func newColorStep(colors []display.Color) appearanceStep {
	return func(appearance display.Appearance, direction int) display.Appearance {
		index := max(-1, slices.Index(colors, appearance.Color)+direction)
		appearance.Color = colors[widget.WrapIndex(index, len(colors))]
		return appearance
	}
}

// stepAngle changes nothing but a bar.
func stepAngle(appearance display.Appearance, direction int) display.Appearance {
	const stepDegrees = 10
	if appearance.Shape != display.Bar {
		return appearance
	}
	return appearance.WithAngle(appearance.Angle + float64(stepDegrees*direction))
}

// stepShape resets the angle, so that items that look the same are of one kind.
func stepShape(appearance display.Appearance, direction int) display.Appearance {
	shape := display.Shape(widget.WrapIndex(int(appearance.Shape)+direction, display.ShapeCount))
	return display.Appearance{Color: appearance.Color, Shape: shape}
}
