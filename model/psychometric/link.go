package psychometric

import (
	"math"

	"overlook/model/compute"
)

// Link maps a parameter's natural scale to the scale on which its population is normal.
type Link int

// The links.
const (
	Identity Link = iota
	Log
	Logit
	LapseLogit // the natural value is MaxLapseRate·logistic(x)
)

// MaxLapseRate bounds a fitted lapse rate. Without a bound, a slow participant can also be read as
// a fast one who guesses, and the posterior has separate modes.
const MaxLapseRate = 0.25

// maxExponent keeps the products of natural values finite.
const maxExponent = 100

// ApplyInverse writes the natural value of each linked value, and its derivative with respect to
// the linked value. Natural may be the same slice as linked.
func (l Link) ApplyInverse(linked, natural, derivatives []float64) {
	natural = natural[:len(linked)]
	derivatives = derivatives[:len(linked)]
	switch l {
	case Identity:
		for i, x := range linked {
			natural[i] = x
			derivatives[i] = 1
		}
	case Log:
		for i, x := range linked {
			value := compute.FastExp(clampExponent(x))
			natural[i] = value
			derivatives[i] = value
		}
	default:
		upperBound := l.upperBound()
		for i, x := range linked {
			odds := compute.FastExp(clampExponent(x))
			complement := 1 / (1 + odds)
			value := upperBound * odds * complement
			natural[i] = value
			derivatives[i] = value * complement
		}
	}
}

func clampExponent(x float64) float64 {
	if x > maxExponent {
		return maxExponent
	}
	return x
}

// ToNatural returns the natural value of one linked value.
func (l Link) ToNatural(linked float64) float64 {
	values := [1]float64{linked}
	var derivatives [1]float64
	l.ApplyInverse(values[:], values[:], derivatives[:])
	return values[0]
}

// ToLinked is the inverse of ToNatural. It returns NaN outside the link's range.
func (l Link) ToLinked(natural float64) float64 {
	switch l {
	case Identity:
		return natural
	case Log:
		return math.Log(natural)
	default:
		return math.Log(natural / (l.upperBound() - natural))
	}
}

// upperBound returns the largest natural value of a logistic link.
func (l Link) upperBound() float64 {
	if l == LapseLogit {
		return MaxLapseRate
	}
	return 1
}

func (l Link) String() string {
	return [...]string{Identity: "natural", Log: "log", Logit: "logit", LapseLogit: "logit(4λ)"}[l]
}
