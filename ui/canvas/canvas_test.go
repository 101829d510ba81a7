package canvas

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

func newTestCanvas(width, height int) Canvas {
	return New(width, height, NewTheme(true, TrueColor, true))
}

func TestPrintKeepsCombiningMarksAndDropsControlCharacters(t *testing.T) {
	for text, expected := range map[string]string{
		"ผู้เข้า": "ผู้เข้า", "e\u0301": "e\u0301", "a\x1b[2Jb": "a[2Jb", "参加者": "参加者",
	} {
		c := newTestCanvas(10, 1)
		c.Print(0, 0, Style{}, text)
		if actual := strings.TrimSpace(ansi.Strip(c.String())); actual != expected {
			t.Errorf("Print(%q) shows %q, expected %q", text, actual, expected)
		}
	}
}

func TestWrapKeepsSignsAndFlagsWhole(t *testing.T) {
	actual := Wrap("task total -6.07 with --display", 12)
	if expected := []string{"task total", "-6.07 with", "--display"}; !slices.Equal(actual, expected) {
		t.Errorf("Wrap returned %q, expected %q", actual, expected)
	}
}

func TestCrossingChainsShareTheCells(t *testing.T) {
	const width = 400
	c := newTestCanvas(width, 1)
	for _, chain := range c.Chains {
		for x := range dotColumnCount * width {
			c.SetDot(x, 0, chain.Full)
		}
	}
	cellCounts := map[Color]int{}
	for x := range width {
		cellCounts[c.findCell(x, 0).Fg]++
	}
	for chainIndex, chain := range c.Chains {
		if count := cellCounts[chain.Full]; count < width/6 {
			t.Errorf("chain %d has %d of %d cells, expected about a quarter", chainIndex, count, width)
		}
	}
}

func TestTextDrawnOverPixelsIsClippedOut(t *testing.T) {
	c := newTestCanvas(40, 20).WithSurface(NewSurface(image.Pt(10, 20)))
	c.DrawImage(1, 1, func(_, _, _, _ float64) (Color, float64) { return c.White, 1 })
	c.Print(5, 3, Style{}, "label")
	coverCounts := map[image.Point]int{}
	for _, tile := range c.ListTiles() {
		for _, clip := range tile.Clips {
			for y := clip.Min.Y; y < clip.Max.Y; y++ {
				for x := clip.Min.X; x < clip.Max.X; x++ {
					coverCounts[image.Pt(x, y)]++
				}
			}
		}
	}
	for y := range c.H {
		for x := range c.W {
			expected := 1
			if y == 3 && x >= 5 && x < 10 {
				expected = 0
			}
			if actual := coverCounts[image.Pt(x, y)]; actual != expected {
				t.Errorf("cell (%d, %d) is covered %d times, expected %d", x, y, actual, expected)
			}
		}
	}
}
