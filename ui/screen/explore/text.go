package explore

import (
	"github.com/charmbracelet/x/ansi"

	"overlook/ui/canvas"
)

// printCentered writes the first of texts that fits into row with a margin of one cell.
func printCentered(row canvas.Canvas, style canvas.Style, texts ...string) {
	text := canvas.SelectFitting(row.W-2, texts...)
	row.Print((row.W-canvas.Width(text))/2, 0, style, text)
}

// elideMiddle shortens text to width. It keeps both ends, because related names often share their start.
func elideMiddle(text string, width int) string {
	if canvas.Width(text) <= width {
		return text
	}
	tailWidth := max(0, width/2)
	tail := ansi.TruncateLeft(text, canvas.Width(text)-tailWidth, "")
	return ansi.Truncate(text, width-tailWidth, "…") + tail
}
