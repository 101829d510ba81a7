package explore

import (
	"math"
	"slices"
	"strings"

	"overlook/model/display"
	"overlook/ui/canvas"
)

func selectItemColor(theme *canvas.Theme, color display.Color) canvas.Color {
	if !color.IsGray {
		return theme.Hues[int(color.Hue)]
	}
	if theme.Depth == canvas.NoColor {
		return 0
	}
	intensity := uint8(math.Round(color.Lightness() * math.MaxUint8))
	return theme.QuantizeColor(intensity, intensity, intensity)
}

// selectBackgrounds returns the background of d, and that of a selected cell.
func selectBackgrounds(theme *canvas.Theme, d display.Display) (background, selection canvas.Color) {
	if !d.HasGrayBackground || theme.Depth == canvas.NoColor {
		return theme.DisplayBackground, theme.SelectionBackground
	}
	// The selection differs in hue rather than in lightness, so that every gray stays visible on it.
	return selectItemColor(theme, display.NewGray(display.BackgroundGrayLevel)), theme.QuantizeColor(0x5f, 0x5f, 0xd7)
}

// colorLegend gives colors letters, so that color never carries meaning alone. One color has no letter:
// red if any item has it, and else that of the first distractor. The singleton has none either, because
// the caption names its color.
type colorLegend struct {
	unmarked display.Color
	marked   []display.Color
}

func newColorLegend(d display.Display) colorLegend {
	var colors []display.Color
	for i := range d.Items {
		if item := &d.Items[i]; item.Role != display.Singleton && !slices.Contains(colors, item.Color) {
			colors = append(colors, item.Color)
		}
	}
	legend := colorLegend{unmarked: display.Color{Hue: display.Red}}
	if !slices.Contains(colors, legend.unmarked) {
		legend.unmarked = d.Items[d.FindRoleIndex(display.Distractor)].Color
	}
	legend.marked = slices.DeleteFunc(colors, func(color display.Color) bool { return color == legend.unmarked })
	return legend
}

// findLetter returns the initial of a hue or of white, k for black, and another letter for each other gray.
func (l colorLegend) findLetter(color display.Color) string {
	const grayLetters = "acdefhijmnpqsuvz"
	index := slices.Index(l.marked, color)
	switch {
	case index < 0:
		return ""
	case !color.IsGray || color.GrayLevel == display.WhiteLevel:
		return color.String()[:1]
	case color.GrayLevel == display.BlackLevel:
		return "k"
	}
	return string(grayLetters[index%len(grayLetters)])
}

// format returns the longest form of the legend that fits into width.
func (l colorLegend) format(width int) string {
	var entries, names []string
	for _, color := range l.marked {
		entries = append(entries, l.findLetter(color)+" "+color.String())
		names = append(names, color.String())
	}
	texts := []string{strings.Join(entries, "  "), strings.Join(names, " ")}
	if l.unmarked != (display.Color{Hue: display.Red}) {
		texts = slices.Insert(texts, 0, strings.Join(append(entries, "others "+l.unmarked.String()), "  "))
	}
	return canvas.SelectFitting(width, texts...)
}
