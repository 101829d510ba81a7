// Package feature computes features in [0, 1] from displays and images: tuned channels per
// item, or the responses of a learned filter basis with a stride of two pixels.
package feature

import (
	"math"

	"overlook/model/display"
)

// ChannelNames lists the channels in order.
var ChannelNames = [display.ChannelCount]string{
	"red", "yellow", "green", "blue", "steep", "shallow", "left", "right",
	"light", "dark", "bar", "circle", "diamond", "cross",
}

// Indices among the channels. The hue channels come first.
const (
	steep = iota + hueCount
	shallow
	left
	right
	light
	dark
	firstShape
)

const hueCount = 4

// Channels holds one value per channel.
type Channels [display.ChannelCount]float64

// ListActiveChannels returns the ascending indices of the channels that take part in the saliency of d:
// those of hue and orientation, and those of lightness and of shape if its items differ in that dimension.
func ListActiveChannels(d display.Display) []int {
	var differsInLightness, differsInShape bool
	for i := range d.Items {
		item, first := &d.Items[i], &d.Items[0]
		differsInLightness = differsInLightness || item.Color.Lightness() != first.Color.Lightness()
		differsInShape = differsInShape || item.Shape != first.Shape
	}
	indices := make([]int, 0, display.ChannelCount)
	for k := range display.ChannelCount {
		if k < light || k < firstShape && differsInLightness || k >= firstShape && differsInShape {
			indices = append(indices, k)
		}
	}
	return indices
}

// ComputeTuning returns each channel's activation for appearance. Hue channel k has ∛max(0, 1 − |hue − k|),
// or 0 for a gray. Light and dark have the lightness L and 1 − L. The channel of the shape has 1. For a bar,
// steep and shallow have |cos 2θ|^¼, and left and right |sin 2θ|^¼, each within its range of the angle θ.
func ComputeTuning(appearance display.Appearance) (activations Channels) {
	color := appearance.Color
	if !color.IsGray {
		for k := range hueCount {
			activations[k] = math.Cbrt(max(0, 1-math.Abs(float64(color.Hue)-float64(k))))
		}
	}
	activations[light] = color.Lightness()
	activations[dark] = 1 - color.Lightness()
	activations[firstShape+int(appearance.Shape)] = 1
	if appearance.Shape != display.Bar {
		return activations
	}
	angle := appearance.Angle
	sin, cos := math.Sincos(angle * math.Pi / 90)
	sin = math.Sqrt(math.Sqrt(math.Abs(sin)))
	cos = math.Sqrt(math.Sqrt(math.Abs(cos)))
	if tilt := math.Abs(angle); tilt < 45 {
		activations[steep] = cos
	} else if tilt > 45 {
		activations[shallow] = cos
	}
	if angle < 0 {
		activations[left] = sin
	} else if angle > 0 && angle < 90 {
		activations[right] = sin
	}
	return activations
}
