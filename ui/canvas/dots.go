package canvas

import "math"

// A cell holds 2 × 4 dots, which are about square.
const dotColumnCount, dotRowCount = 2, 4

var dotBits = [dotRowCount][dotColumnCount]uint8{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

// SetDot sets a dot. A cell has one color, which is that of its latest dot, except among chains.
func (c Canvas) SetDot(x, y int, color Color) {
	const emptyBraille, upperDots, lowerDots = '⠀', 0x1b, 0xe4
	column, row := x>>1, y>>2
	target := c.findCell(column, row)
	if target == nil {
		return
	}
	if target.dots != 0 && c.areChainPeers(target.Fg, color) &&
		rankColor(column, row, target.Fg) > rankColor(column, row, color) {
		color = target.Fg
	}
	if target.glyph > '▄' && target.glyph <= '█' && target.Fg != 0 && c.HasBraille {
		target.Bg = target.Fg // a dot on a mostly filled cell makes no hole in the fill
	}
	dots := target.dots | dotBits[y&3][x&1]
	*target = cell{glyph: emptyBraille + rune(dots), dots: dots, Style: Style{Fg: color, Bg: target.Bg}}
	if !c.HasBraille {
		target.glyph = []rune(" ▀▄█")[min(dots&upperDots, 1)+2*min(dots&lowerDots, 1)]
	}
}

// areChainPeers reports whether two colors are the same variant of chain colors.
func (t *Theme) areChainPeers(a, b Color) bool {
	var fullCount, mutedCount int
	for _, chain := range t.Chains {
		if chain.Full == a || chain.Full == b {
			fullCount++
		}
		if chain.Muted == a || chain.Muted == b {
			mutedCount++
		}
	}
	return fullCount == 2 || mutedCount == 2
}

// rankColor hashes a cell and a color. The highest rank takes a cell that several chains cross, so
// each chain gets an equal share of such cells, and the last one drawn does not hide the others.
func rankColor(column, row int, color Color) uint64 {
	const multiplier = 0x9e3779b97f4a7c15 // 2^64 divided by the golden ratio
	hash := (uint64(column)<<48 ^ uint64(row)<<32 ^ uint64(color)) * multiplier
	return (hash ^ hash>>32) * multiplier
}

// RasterizeLine calls visitDot along a line. The ends are in dots.
func RasterizeLine(x0, y0, x1, y1 float64, visitDot func(x, y int)) {
	const maxLength = 4096
	length := max(math.Abs(x1-x0), math.Abs(y1-y0))
	if !(length < maxLength) {
		return
	}
	stepCount := max(1, math.Ceil(length))
	for i := 0.0; i <= stepCount; i++ {
		visitDot(int(math.Round(x0+(x1-x0)*i/stepCount)), int(math.Round(y0+(y1-y0)*i/stepCount)))
	}
}

// DrawRaster fills the canvas with two pixels to a cell. Without color it shades by level, from 0 to 1.
func (c Canvas) DrawRaster(pixel func(x, y int) (color Color, level float64)) {
	const shadeGain, shadeOffset = 2.6, 0.3 // map the sum of two levels to an index of shades
	shades := []rune(" ░▒▓█")
	for y := range c.H {
		for x := range c.W {
			upper, upperLevel := pixel(x, 2*y)
			lower, lowerLevel := pixel(x, 2*y+1)
			if c.Depth == NoColor {
				shadeIndex := int(shadeGain*(upperLevel+lowerLevel) + shadeOffset)
				c.Set(x, y, shades[min(len(shades)-1, max(0, shadeIndex))], Style{})
			} else {
				c.Set(x, y, '▀', Style{Fg: upper, Bg: lower})
			}
		}
	}
}

// HeatColor returns the color of heat from 0 to 1.
func (t *Theme) HeatColor(heat float64) Color {
	return t.Heat[min(HeatLevelCount-1, max(0, int(heat*HeatLevelCount)))]
}
