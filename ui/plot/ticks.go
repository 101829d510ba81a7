package plot

import (
	"math"
	"strconv"

	"overlook/model/plaintext"
)

// Tick is a labeled value.
type Tick struct {
	Value float64
	Label string
}

// Limits of the ticks of an axis.
const (
	maxNonlinearRange = 1e5 // the ratio of the axis's maximum to the lowest tick
	minSqrtPosition   = 0.1 // below which the ticks of SqrtScale would overlap
	maxEvenTickCount  = 100
	roundingTolerance = 1e-9
)

// Ticks returns round values: at most maxCount, but at least two.
func (a Axis) Ticks(maxCount int) (ticks []Tick) {
	switch {
	case a.HideTicks:
	case a.Names != nil:
		for i, name := range a.Names {
			ticks = append(ticks, Tick{float64(i), name})
		}
	case a.Scale != LinearScale:
		firstPower := math.Ceil(math.Log10(max(a.Min, a.Max/maxNonlinearRange)))
		for power := firstPower; power <= math.Log10(a.Max); power++ {
			if x := math.Pow(10, power); a.Scale == LogScale || a.Position(x) > minSqrtPosition {
				ticks = append(ticks, Tick{x, strconv.FormatFloat(x, 'g', 6, 64)})
			}
		}
	default:
		power := math.Pow(10, math.Floor(math.Log10((a.Max-a.Min)/float64(max(2, maxCount)))))
		for _, step := range []float64{0.5, 1, 2, 5, 10, 20} {
			next := a.listEvenTicks(step * power)
			if len(next) < 2 {
				break
			}
			ticks = next
			if len(ticks) <= maxCount {
				break
			}
		}
	}
	return ticks
}

func (a Axis) listEvenTicks(step float64) (ticks []Tick) {
	scale := 1.0
	unit := ""
	if a.IsPercent {
		scale = 100
		unit = "%"
	}
	decimals := max(0, -int(math.Floor(math.Log10(step*scale)+roundingTolerance)))
	firstIndex := math.Ceil(a.Min/step - roundingTolerance)
	for i := firstIndex; i*step <= a.Max+step*roundingTolerance && len(ticks) < maxEvenTickCount; i++ {
		ticks = append(ticks, Tick{i * step, plaintext.FormatFixed(i*step*scale, decimals) + unit})
	}
	return ticks
}
