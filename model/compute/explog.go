// Package compute holds the numerical tools that every layer shares: a fast exp and log,
// quadrature, seeded random streams and a parallel loop.
package compute

import "math"

// Exp and log dominate the run time of a fit. These table-driven versions are inlined, which makes
// them several times as fast as those of package math.

// The layout of a float64.
const (
	mantissaBitCount = 52
	exponentBias     = 1023
	exponentRange    = 2048
)

const (
	expTableSize  = 1024
	expTableShift = mantissaBitCount - 10 // 10 = log₂ expTableSize
	logTableSize  = 512
	logTableShift = mantissaBitCount - 9 // 9 = log₂ logTableSize

	minExpArgument = -700
	roundingOffset = 0x1.8p52 // adding it rounds a float64 to an integer
)

// expTable[i] holds the bits of 2^(i/expTableSize), minus the shifted index that FastExp adds back.
var expTable = func() (table [expTableSize]uint64) {
	for i := range table {
		table[i] = math.Float64bits(math.Exp2(float64(i)/expTableSize)) - uint64(i)<<expTableShift
	}
	return table
}()

// FastExp returns e^x to 12 digits. It clamps x to at least −700; x must not exceed 700.
func FastExp(x float64) float64 {
	if x < minExpArgument {
		x = minExpArgument
	}
	// e^x = 2^(k/expTableSize)·e^r for an integer k and a small remainder r, whose Taylor series is cut at r³.
	k := x*(expTableSize/math.Ln2) + roundingOffset
	r := x - (k-roundingOffset)*(math.Ln2/expTableSize)
	bits := math.Float64bits(k)
	return math.Float64frombits(expTable[bits%expTableSize]+bits<<expTableShift) * (1 + r + r*r*(0.5+r*(1.0/6)))
}

// logTable holds 1/center and ln(center) for the centers of equal subintervals of [1, 2).
var logTable = func() (table [logTableSize]struct{ inverse, log float64 }) {
	for i := range table {
		center := 1 + (float64(i)+0.5)/logTableSize
		table[i].inverse = 1 / center
		table[i].log = math.Log(center)
	}
	return table
}()

// FastLog returns ln|x| for finite x, to within 1e-12. FastLog(0) is about −709.
func FastLog(x float64) float64 {
	// |x| = 2^exponent·center·(1 + r) for a small remainder r, whose Taylor series is cut at r³.
	bits := math.Float64bits(x)
	entry := &logTable[bits>>logTableShift%logTableSize]
	r := math.Float64frombits(bits%(1<<mantissaBitCount)|exponentBias<<mantissaBitCount)*entry.inverse - 1
	return float64(int(bits>>mantissaBitCount%exponentRange)-exponentBias)*math.Ln2 +
		entry.log + r + r*r*(r*(1.0/3)-0.5)
}
