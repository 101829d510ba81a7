package feature

import "math"

// gonum's FFT transforms one float64 row at a time. This one is specialized for float32 tiles of
// tileSize × tileSize, and its butterflies operate on whole rows.

const tileSize = 64

// complex32 replaces complex64, which Go multiplies in float64 and therefore more slowly.
type complex32 struct{ re, im float32 }

func (a complex32) add(b complex32) complex32      { return complex32{a.re + b.re, a.im + b.im} }
func (a complex32) subtract(b complex32) complex32 { return complex32{a.re - b.re, a.im - b.im} }
func (a complex32) multiply(b complex32) complex32 {
	return complex32{a.re*b.re - a.im*b.im, a.re*b.im + a.im*b.re}
}

// subtractRotated returns −i·(a − b).
func (a complex32) subtractRotated(b complex32) complex32 { return complex32{a.im - b.im, b.re - a.re} }

type tile [tileSize]tileRow

// tileRow keeps the real and imaginary parts apart, so that an element's address needs no instruction of its own.
type tileRow struct {
	re, im [tileSize]float32
	_      [16]float32 // one cache line, so that the elements of a column fall into different cache sets
}

func (r *tileRow) get(x int) complex32 { return complex32{r.re[x], r.im[x]} }

func (r *tileRow) set(x int, value complex32) { r.re[x], r.im[x] = value.re, value.im }

var twiddleFactors = func() (w [tileSize]complex32) {
	for i := range w {
		sin, cos := math.Sincos(-2 * math.Pi * float64(i) / tileSize)
		w[i] = complex32{float32(cos), float32(sin)}
	}
	return w
}()

// transform replaces t by its two-dimensional Fourier transform. Applying it twice yields t with
// negated indices, scaled by tileSize².
func (t *tile) transform(scratch *tile) {
	t.transformColumnsInto(scratch)
	scratch.transformColumnsInto(t)
}

// transformColumnsInto writes the transform of each column of t as a row of out, and overwrites t.
// It uses radix-4 decimation in frequency.
func (t *tile) transformColumnsInto(out *tile) {
	for stride := tileSize / 4; stride > 1; stride /= 4 {
		for start := 0; start < tileSize; start += 4 * stride {
			for j := range stride {
				twiddleIndex := j * tileSize / (4 * stride)
				w1 := twiddleFactors[twiddleIndex]
				w2 := twiddleFactors[2*twiddleIndex]
				w3 := twiddleFactors[3*twiddleIndex]
				a, b, c, d := &t[start+j], &t[start+j+stride], &t[start+j+2*stride], &t[start+j+3*stride]
				applyButterflies(a, b, c, d, &[3]complex32{w1, w2, w3})
			}
		}
	}
	// The last stage has no twiddle factors. It also undoes the base-4 digit reversal.
	for k := range tileSize / 4 {
		applyFinalButterflies((*[4]tileRow)(t[k%4*16+k/4*4:]), out, k)
	}
}

// applyFinalButterflies applies a radix-4 butterfly to each column x of rows. It writes the results to row x of out, in
// every 16th column from firstColumn on.
func applyFinalButterflies(rows *[4]tileRow, out *tile, firstColumn int) {
	k := firstColumn & 15 // lets the compiler remove the bounds checks
	for x := range out {
		a, b, c, d := rows[0].get(x), rows[1].get(x), rows[2].get(x), rows[3].get(x)
		p, q := a.add(c), a.subtract(c)
		r, s := b.add(d), b.subtractRotated(d)
		row := &out[x]
		row.set(k, p.add(r))
		row.set(k+16, q.add(s))
		row.set(k+32, p.subtract(r))
		row.set(k+48, q.subtract(s))
	}
}

// applyButterflies applies a radix-4 butterfly to each column of four rows. The twiddle factors are read from memory
// where they are used, which leaves the registers to the data.
func applyButterflies(a, b, c, d *tileRow, twiddles *[3]complex32) {
	_, _, _, _ = a.re[0], b.re[0], c.re[0], d.re[0] // moves the nil checks out of the loop
	for x := range tileSize {
		p, q := complex32{a.re[x] + c.re[x], a.im[x] + c.im[x]}, complex32{a.re[x] - c.re[x], a.im[x] - c.im[x]}
		r, s := complex32{b.re[x] + d.re[x], b.im[x] + d.im[x]}, complex32{b.im[x] - d.im[x], d.re[x] - b.re[x]}
		a.re[x], a.im[x] = p.re+r.re, p.im+r.im
		c.set(x, p.subtract(r).multiply(twiddles[1]))
		b.set(x, q.add(s).multiply(twiddles[0]))
		d.set(x, q.subtract(s).multiply(twiddles[2]))
	}
}
