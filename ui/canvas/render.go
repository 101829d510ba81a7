package canvas

import (
	"strconv"
	"unicode/utf8"
)

// String renders the cells with their escape codes.
func (c Canvas) String() string {
	const typicalBytesPerCell = 12
	buffer := make([]byte, 0, typicalBytesPerCell*c.W*c.H)
	for y := range c.H {
		var activeStyle Style
		for x := 0; x < c.W; x++ {
			current := *c.findCell(x, y)
			// Something may have been drawn over one half of a wide character.
			isWide := current.glyph != 0 && measureRune(current.glyph) > 1
			if next := c.findCell(x+1, y); isWide && next != nil && next.glyph == 0 {
				x++
			} else if current.glyph == 0 || isWide {
				current.glyph = ' '
			}
			if current.glyph == ' ' && !current.Reverse {
				current.Fg = activeStyle.Fg
				current.Bold = activeStyle.Bold
			}
			if current.Style != activeStyle {
				buffer = current.appendSGR(buffer)
				activeStyle = current.Style
			}
			buffer = utf8.AppendRune(buffer, current.glyph)
			for _, mark := range current.marks {
				if mark != 0 {
					buffer = utf8.AppendRune(buffer, mark)
				}
			}
		}
		if activeStyle != (Style{}) {
			buffer = append(buffer, "\x1b[m"...)
		}
		if y < c.H-1 {
			buffer = append(buffer, '\n')
		}
	}
	return string(buffer)
}

func (s Style) appendSGR(buffer []byte) []byte {
	buffer = append(buffer, "\x1b[0"...)
	if s.Bold {
		buffer = append(buffer, ";1"...)
	}
	if s.Reverse {
		buffer = append(buffer, ";7"...)
	}
	const foregroundPrefix, backgroundPrefix = ";38;", ";48;"
	buffer = s.Fg.appendSGR(buffer, foregroundPrefix)
	buffer = s.Bg.appendSGR(buffer, backgroundPrefix)
	return append(buffer, 'm')
}

func (c Color) appendSGR(buffer []byte, prefix string) []byte {
	switch {
	case c&indexed != 0:
		buffer = append(buffer, prefix...)
		buffer = append(buffer, "5;"...)
		return strconv.AppendUint(buffer, uint64(c>>paletteShift), 10)
	case c&direct != 0:
		buffer = append(buffer, prefix...)
		buffer = append(buffer, '2')
		for shift := 16; shift >= 0; shift -= 8 {
			buffer = strconv.AppendUint(append(buffer, ';'), uint64(c>>shift&255), 10)
		}
	}
	return buffer
}
