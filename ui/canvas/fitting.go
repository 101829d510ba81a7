package canvas

import "cmp"

// SelectFitting returns the first of texts that has at most width cells, or else an empty string.
func SelectFitting(width int, texts ...string) string {
	for _, text := range texts {
		if Width(text) <= width {
			return text
		}
	}
	return ""
}

// SelectFittingOrLast is like SelectFitting, but returns the last of texts if no other fits.
func SelectFittingOrLast(width int, texts ...string) string {
	last := len(texts) - 1
	return cmp.Or(SelectFitting(width, texts[:last]...), texts[last])
}
