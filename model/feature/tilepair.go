package feature

import (
	"image"

	"overlook/model/display"
)

// phaseSpectra holds the spectra of all phases, interleaved so that a sum over phases reads consecutive memory.
type phaseSpectra [tileSize][tileSize][phaseCount]complex32

// transformPhases sets s to the spectra of phases, and overwrites phases.
func (s *phaseSpectra) transformPhases(phases *[phaseCount]tile, scratch *tile) {
	for p := range phases {
		phases[p].transform(scratch)
	}
	for y := range s {
		for p := range phases {
			for x := range tileSize {
				s[y][x][p] = phases[p][y].get(x)
			}
		}
	}
}

// tileBuffers is the memory that one goroutine reuses between tiles.
type tileBuffers struct {
	phases          [phaseCount]tile
	input           phaseSpectra
	output, scratch tile
}

// filterTilePair filters the two tiles at origins in one transform, as its real and imaginary parts.
func (b *FilterBank) filterTilePair(
	buffers *tileBuffers, img display.Image, origins [2]image.Point, responses *Responses,
) {
	splitPhases(&buffers.phases, img, origins)
	buffers.input.transformPhases(&buffers.phases, &buffers.scratch)
	for i := range responses.Planes {
		buffers.output.sumProducts(&buffers.input, &b.spectra[i])
		buffers.output.transform(&buffers.scratch)
		buffers.output.storeResponses(responses, i, origins)
	}
}

// splitPhases sets the real and imaginary parts of phases to the polyphase components of the tiles at origins.
func splitPhases(phases *[phaseCount]tile, img display.Image, origins [2]image.Point) {
	const midGray = 0.5 // subtracted to reduce rounding error
	clampPixel := func(origin, offset, length int) int { return min(max(2*origin+offset-PatchSize/2, 0), length-1) }
	for y := range 2 * tileSize {
		realRow := img.RowSlice(0, clampPixel(origins[0].Y, y, img.Height), img.Width)
		imaginaryRow := img.RowSlice(0, clampPixel(origins[1].Y, y, img.Height), img.Width)
		for x := range 2 * tileSize {
			re := (*[3]float32)(realRow[3*clampPixel(origins[0].X, x, img.Width):])
			im := (*[3]float32)(imaginaryRow[3*clampPixel(origins[1].X, x, img.Width):])
			channels := (*[3]tile)(phases[computePhaseIndex(x, y, 0):])
			for channel := range channels {
				channels[channel][y/2].set(x/2, complex32{re[channel] - midGray, im[channel] - midGray})
			}
		}
	}
}

// sumProducts sets t to the elementwise sum over the phases of a·b.
func (t *tile) sumProducts(a, b *phaseSpectra) {
	for y := range t {
		row, rowA, rowB := &t[y], &a[y], &b[y]
		for x := range tileSize {
			// The sum is unrolled. Storing each partial sum stops the compiler from loading all operands first, and
			// spilling them.
			u, v := &rowA[x], &rowB[x]
			sum := u[0].multiply(v[0]).add(u[1].multiply(v[1]).add(u[2].multiply(v[2])))
			row.set(x, sum)
			sum = sum.add(u[3].multiply(v[3])).add(u[4].multiply(v[4]).add(u[5].multiply(v[5])))
			row.set(x, sum)
			sum = sum.add(u[6].multiply(v[6])).add(u[7].multiply(v[7]).add(u[8].multiply(v[8])))
			row.set(x, sum)
			sum = sum.add(u[9].multiply(v[9])).add(u[10].multiply(v[10]).add(u[11].multiply(v[11])))
			row.set(x, sum)
		}
	}
}

// storeResponses copies the real and imaginary parts of t, whose indices are negated, to the tiles at origins.
func (t *tile) storeResponses(responses *Responses, filterIndex int, origins [2]image.Point) {
	for y := range validTileSize {
		source := &t[negateIndex(y)]
		storeRow(responses.selectTileRow(filterIndex, origins[0].X, origins[0].Y+y), &source.re)
		storeRow(responses.selectTileRow(filterIndex, origins[1].X, origins[1].Y+y), &source.im)
	}
}

// selectTileRow returns up to validTileSize responses from the point (x, y) on, or none below the last row.
func (r *Responses) selectTileRow(filterIndex, x, y int) []float32 {
	if y >= r.Height {
		return nil
	}
	return r.Planes[filterIndex][y*r.Width+x:][:min(validTileSize, r.Width-x)]
}

// storeRow copies source, whose indices are negated, to row, which is all zero. It skips rounding errors.
func storeRow(row []float32, source *[tileSize]float32) {
	for x := range row {
		if response := source[negateIndex(x)]; response*response > roundoffTolerance*roundoffTolerance {
			row[x] = response
		}
	}
}
