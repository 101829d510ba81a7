package canvas

import (
	"image/color"
	"math"

	"github.com/charmbracelet/x/ansi"
)

// Color is the terminal's own (zero), a 24-bit color, or an entry of the 256-color palette. An entry
// keeps the 24-bit color that it stands for, which pixels use.
type Color uint64

const (
	direct  Color = 1 << 24
	indexed Color = 2 << 24
	// paletteShift is the position of the palette entry's bits.
	paletteShift = 32
)

// RGBA returns a 24-bit color for use in an image.
func (c Color) RGBA() color.RGBA { return color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 255} }

// Depth is how many colors a terminal has.
type Depth int

// The depths.
const (
	TrueColor Depth = iota
	Colors256
	NoColor
)

// ColorVariants is a color in three strengths.
type ColorVariants struct{ Full, Muted, Background Color }

// HeatLevelCount is the number of colors in a heatmap.
const HeatLevelCount = 64

// Theme holds every color. Without color, all are zero.
type Theme struct {
	Depth      Depth
	HasBraille bool

	Text, Dim, Faint Color // Faint is for lines, never for text
	Panel            Color // a highlighted background
	// A display is dark in both themes: its background, a highlight on it, and an unimportant bar.
	DisplayBackground, SelectionBackground, InactiveBar Color
	Black, White                                        Color
	Accent, Warning                                     Color
	Task, Generic                                       Color
	Good, Neutral                                       ColorVariants
	Series                                              [7]ColorVariants
	Chains                                              [4]ColorVariants // of Markov chains; unlike the first series
	// WindowBackground is the terminal's, or a guess at it. Pixels are blended with it.
	WindowBackground Color
	Hues             [4]Color // of bars, on DisplayBackground
	Heat             [HeatLevelCount]Color
}

// paletteColor is a 24-bit color with its fallback in the 256-color palette.
type paletteColor struct {
	rgb   Color
	entry uint8
}

// NewTheme returns the theme for a dark or a light terminal.
func NewTheme(isDark bool, depth Depth, hasBraille bool) *Theme {
	resolve := func(s paletteColor) Color {
		return [...]Color{
			TrueColor: direct | s.rgb,
			Colors256: indexed | Color(s.entry)<<paletteShift | s.rgb,
			NoColor:   0,
		}[depth]
	}
	selectColor := func(onDark, onLight paletteColor) Color {
		if isDark {
			return resolve(onDark)
		}
		return resolve(onLight)
	}
	newVariants := func(onDark, onLight paletteColor, darkMuted, lightMuted uint8) ColorVariants {
		base := Color(0x16181d)
		full := onDark
		muted := darkMuted
		background := uint8(236)
		if !isDark {
			base = 0xffffff
			full = onLight
			muted = lightMuted
			background = 254
		}
		const mutedFraction, backgroundFraction = 0.42, 0.18
		return ColorVariants{
			Full:       resolve(full),
			Muted:      resolve(paletteColor{blend(base, full.rgb, mutedFraction), muted}),
			Background: resolve(paletteColor{blend(base, full.rgb, backgroundFraction), background}),
		}
	}
	t := &Theme{
		Depth: depth, HasBraille: hasBraille,
		Text:                selectColor(paletteColor{0xe2e5ec, 254}, paletteColor{0x1b1f27, 234}),
		Dim:                 selectColor(paletteColor{0x9aa3b5, 247}, paletteColor{0x59627a, 241}),
		Faint:               selectColor(paletteColor{0x4a5263, 240}, paletteColor{0xb3bac8, 249}),
		Panel:               selectColor(paletteColor{0x282e3c, 236}, paletteColor{0xe6eaf2, 254}),
		DisplayBackground:   resolve(paletteColor{0x0c0e12, 232}),
		SelectionBackground: resolve(paletteColor{0x2b3242, 237}),
		InactiveBar:         resolve(paletteColor{0x6b7488, 242}),
		Black:               resolve(paletteColor{0x101114, 233}),
		White:               resolve(paletteColor{0xffffff, 231}),
		Accent:              selectColor(paletteColor{0xffcc33, 220}, paletteColor{0x9a6200, 130}),
		Warning:             selectColor(paletteColor{0xff8f4d, 209}, paletteColor{0xc23b00, 160}),
		Task:                selectColor(paletteColor{0x3ddc97, 78}, paletteColor{0x00805a, 29}),
		Generic:             selectColor(paletteColor{0xc792ea, 177}, paletteColor{0x8440b8, 91}),
		Good:                newVariants(paletteColor{0x3ddc97, 78}, paletteColor{0x00805a, 29}, 23, 115),
		Neutral:             newVariants(paletteColor{0x9aa3b5, 247}, paletteColor{0x59627a, 241}, 240, 250),
		WindowBackground:    selectColor(paletteColor{0x14161b, 233}, paletteColor{0xffffff, 231}),
		Chains: [...]ColorVariants{
			newVariants(paletteColor{0xff6b81, 204}, paletteColor{0xd1204a, 161}, 95, 217),
			newVariants(paletteColor{0xd4e85a, 185}, paletteColor{0x6b8400, 64}, 58, 150),
			newVariants(paletteColor{0x45e6e0, 80}, paletteColor{0x008b94, 30}, 23, 116),
			newVariants(paletteColor{0xb79bff, 141}, paletteColor{0x6a3fd8, 56}, 60, 147),
		},
		// After Okabe and Ito, whose colors differ for color-blind viewers.
		Series: [...]ColorVariants{
			newVariants(paletteColor{0x56b4e9, 74}, paletteColor{0x0072b2, 25}, 24, 110),
			newVariants(paletteColor{0xff9f43, 215}, paletteColor{0xd55e00, 166}, 94, 216),
			newVariants(paletteColor{0x3ddc97, 78}, paletteColor{0x00805a, 29}, 23, 115),
			newVariants(paletteColor{0xe58cc0, 175}, paletteColor{0xb5488a, 132}, 96, 218),
			newVariants(paletteColor{0xf0e442, 227}, paletteColor{0x8a7a00, 100}, 100, 186),
			newVariants(paletteColor{0xa99bff, 141}, paletteColor{0x5b48d0, 62}, 60, 147),
			newVariants(paletteColor{0xc9ced8, 252}, paletteColor{0x444a57, 238}, 241, 249),
		},
		Hues: [...]Color{
			resolve(paletteColor{0xf2573f, 203}),
			resolve(paletteColor{0xffe14d, 227}),
			resolve(paletteColor{0x8cf5c8, 121}),
			resolve(paletteColor{0x4da3ff, 39}),
		},
	}
	paletteRamp := []uint8{232, 233, 17, 53, 54, 90, 89, 125, 161, 167, 166, 202, 208, 214, 220, 221, 227, 229}
	for i := range t.Heat {
		rgb := Inferno(float64(i)/(HeatLevelCount-1)) &^ direct
		t.Heat[i] = resolve(paletteColor{rgb, paletteRamp[i*len(paletteRamp)/HeatLevelCount]})
	}
	return t
}

// QuantizeColor returns the nearest that the terminal has to an image's color.
func (t *Theme) QuantizeColor(r, g, b uint8) Color {
	if t.Depth == Colors256 {
		return indexed | Color(ansi.Convert256(color.RGBA{r, g, b, 255}))<<paletteShift | NewRGB(r, g, b)&^direct
	}
	return NewRGB(r, g, b)
}

// NewRGB returns a 24-bit color.
func NewRGB(r, g, b uint8) Color { return direct | Color(r)<<16 | Color(g)<<8 | Color(b) }

// Inferno returns the color of heat from 0 to 1, after Smith and van der Walt's color map (CC0).
func Inferno(heat float64) Color {
	stops := [...]Color{
		0x000004, 0x160b39, 0x420a68, 0x6a176e, 0x932667, 0xbc3754, 0xdd513a, 0xf37819, 0xfca50a, 0xf6d746, 0xfcffa4,
	}
	const maxHeat = 0.9999 // keeps index below the last stop
	index, fraction := math.Modf(min(max(heat, 0), maxHeat) * float64(len(stops)-1))
	return direct | blend(stops[int(index)], stops[int(index)+1], fraction)
}

func blend(from, to Color, fraction float64) (mixed Color) {
	for shift := 0; shift < 24; shift += 8 {
		mixed |= Color(math.Round((1-fraction)*float64(from>>shift&255)+fraction*float64(to>>shift&255))) << shift
	}
	return mixed
}
