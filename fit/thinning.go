package fit

// thinnedBuffer keeps evenly spaced rows in bounded memory. When it overflows, it drops every other
// row and doubles its stride.
type thinnedBuffer struct {
	values        []float32
	width         int
	maxRowCount   int
	stride        int
	inputRowCount int
}

func newThinnedBuffer(width, maxRowCount int) thinnedBuffer {
	return thinnedBuffer{width: width, maxRowCount: maxRowCount, stride: 1}
}

// reset empties the buffer, and keeps its memory.
func (b *thinnedBuffer) reset() {
	b.values = b.values[:0]
	b.stride = 1
	b.inputRowCount = 0
}

func (b *thinnedBuffer) rowCount() int { return len(b.values) / b.width }

func (b *thinnedBuffer) row(index int) []float32 { return b.values[index*b.width:][:b.width] }

func (b *thinnedBuffer) appendRow(row []float32) {
	isKept := b.inputRowCount%b.stride == 0
	b.inputRowCount++
	if !isKept {
		return
	}
	if cap(b.values) == 0 {
		b.values = make([]float32, 0, (b.maxRowCount+1)*b.width)
	}
	b.values = append(b.values, row...)
	rowCount := b.rowCount()
	if rowCount <= b.maxRowCount {
		return
	}
	for i := 2; i < rowCount; i += 2 {
		copy(b.row(i/2), b.row(i))
	}
	b.values = b.values[:(rowCount+1)/2*b.width]
	b.stride *= 2
}
