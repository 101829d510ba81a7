// Package canvas is a grid of terminal cells to draw on. Drawing outside a canvas does nothing.
package canvas

import (
	"image"
	"slices"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

// Style is how a cell looks. A zero background keeps what is there.
type Style struct {
	Fg, Bg        Color
	Bold, Reverse bool
}

type cell struct {
	glyph     rune    // zero for the right half of a wide character
	marks     [3]rune // combining marks on the glyph, then zeros
	dots      uint8
	isPainted bool // the cell shows pixels, and its glyph is a space
	Style
}

// Canvas is a window onto a screen of cells, with its own origin.
type Canvas struct {
	*Theme
	W, H    int
	cells   []cell
	stride  int
	origin  image.Point
	surface *Surface // nil without graphics
}

// New returns a blank screen.
func New(width, height int, theme *Theme) Canvas {
	c := Canvas{Theme: theme, W: width, H: height, cells: make([]cell, width*height), stride: width}
	c.Clear(0)
	return c
}

// SubCanvas returns the part of c within a rectangle.
func (c Canvas) SubCanvas(x, y, width, height int) Canvas {
	r := image.Rectangle{image.Pt(x, y), image.Pt(x+width, y+height)}.Intersect(image.Rect(0, 0, c.W, c.H))
	c.origin = c.origin.Add(r.Min)
	c.W = r.Dx()
	c.H = r.Dy()
	return c
}

// Row returns one row.
func (c Canvas) Row(y int) Canvas { return c.SubCanvas(0, y, c.W, 1) }

// Bounds returns the canvas's rectangle on the screen.
func (c Canvas) Bounds() image.Rectangle { return image.Rect(0, 0, c.W, c.H).Add(c.origin) }

// findCell returns nil outside the canvas.
func (c Canvas) findCell(x, y int) *cell {
	if x < 0 || y < 0 || x >= c.W || y >= c.H {
		return nil
	}
	return &c.cells[(c.origin.Y+y)*c.stride+c.origin.X+x]
}

// Clear blanks every cell.
func (c Canvas) Clear(background Color) {
	for y := range c.H {
		for x := range c.W {
			*c.findCell(x, y) = cell{glyph: ' ', Style: Style{Bg: background}}
		}
	}
}

// FillBackground sets every cell's background.
func (c Canvas) FillBackground(background Color) {
	for y := range c.H {
		for x := range c.W {
			c.findCell(x, y).Bg = background
		}
	}
}

// Set draws one glyph.
func (c Canvas) Set(x, y int, glyph rune, style Style) {
	if target := c.findCell(x, y); target != nil {
		if style.Bg == 0 {
			style.Bg = target.Bg
		}
		*target = cell{glyph: glyph, Style: style}
	}
}

// IsBlank reports whether cellCount cells from (x, y) on exist, and have nothing drawn in them.
func (c Canvas) IsBlank(x, y, cellCount int) bool {
	for i := range cellCount {
		if target := c.findCell(x+i, y); target == nil || target.glyph != ' ' || target.isPainted {
			return false
		}
	}
	return true
}

// measureRune skips the Unicode tables for the glyphs that fill most of a frame.
func measureRune(r rune) int {
	isASCII := r >= ' ' && r <= '~'
	isBoxOrBlock := r >= '─' && r <= '◼'
	isBraille := r >= '⠀' && r <= '⣿'
	if isASCII || isBoxOrBlock || isBraille {
		return 1
	}
	return ansi.StringWidth(string(r))
}

// Width is the number of cells that text takes.
func Width(text string) (width int) {
	for _, r := range text {
		width += measureRune(r)
	}
	return width
}

// Print draws text, with an ellipsis where it does not fit, and returns the x after it.
// Control characters have no width, and are dropped.
func (c Canvas) Print(x, y int, style Style, text string) int {
	fits := x+Width(text) <= c.W
	previousX := -1
	for _, r := range text {
		width := measureRune(r)
		if width == 0 {
			c.addMark(previousX, y, r)
			continue
		}
		if !fits && x+width >= c.W {
			c.Set(x, y, '…', style)
			return max(x, c.W)
		}
		c.Set(x, y, r, style)
		if width > 1 {
			c.Set(x+1, y, 0, style)
		}
		previousX = x
		x += width
	}
	return x
}

// addMark attaches a combining mark to a cell. It drops other runes without width, and those that
// would change a glyph's width.
func (c Canvas) addMark(x, y int, mark rune) {
	target := c.findCell(x, y)
	if target == nil || !unicode.In(mark, unicode.Mn, unicode.Me) || unicode.Is(unicode.Variation_Selector, mark) {
		return
	}
	if index := slices.Index(target.marks[:], 0); index >= 0 {
		target.marks[index] = mark
	}
}

// OverlaySolid draws a glyph into a cell that holds a colored full block, which becomes its
// background. It leaves any other cell as it is.
func (c Canvas) OverlaySolid(x, y int, glyph rune) {
	if target := c.findCell(x, y); target != nil && target.glyph == '█' && target.Fg != 0 {
		c.Set(x, y, glyph, Style{Fg: c.WindowBackground, Bg: target.Fg})
	}
}

// PrintRight draws text that ends just before x, and returns where it begins.
func (c Canvas) PrintRight(x, y int, style Style, text string) int {
	x = max(0, x-Width(text))
	c.Print(x, y, style, text)
	return x
}

// PrintParagraph draws wrapped text from row y on, and returns the row after it.
func (c Canvas) PrintParagraph(y int, style Style, text string) int {
	for _, line := range Wrap(text, c.W) {
		if y == c.H {
			c.Set(c.W-1, y-1, '…', style)
		}
		c.Print(0, y, style, line)
		y++
	}
	return y
}

// DrawFrame draws a rounded border with a title, and returns the x after the title.
func (c Canvas) DrawFrame(title string, line, text Style) int {
	for x := range c.W {
		c.Set(x, 0, '─', line)
		c.Set(x, c.H-1, '─', line)
	}
	for y := range c.H {
		c.Set(0, y, '│', line)
		c.Set(c.W-1, y, '│', line)
	}
	for i, corner := range []rune("╭╮╰╯") {
		c.Set(i%2*(c.W-1), i/2*(c.H-1), corner, line)
	}
	return c.SubCanvas(0, 0, c.W-1, 1).Print(1, 0, text, " "+title+" ")
}

// Inset returns what lies within a frame, less a margin at each side.
func (c Canvas) Inset(margin int) Canvas { return c.SubCanvas(1+margin, 1, c.W-2-2*margin, c.H-2) }
