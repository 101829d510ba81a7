package report

import (
	"fmt"
	"math"
	"strings"

	"overlook/fit/posterior"
	"overlook/model/plaintext"
)

func formatFixed[T ~float64](value T, decimalCount int) string {
	return plaintext.FormatFixed(float64(value), decimalCount)
}

// FormatPercent formats a fraction as a percentage. NaN has no percent sign.
func FormatPercent[T ~float64](fraction T, decimalCount int) string {
	if math.IsNaN(float64(fraction)) {
		return formatFixed(fraction, 0)
	}
	return formatFixed(100*fraction, decimalCount) + "%"
}

// FormatRatio formats ratio to three significant digits, without trailing zeros after the decimal point.
func FormatRatio(ratio float64) string {
	const (
		significantDigitCount = 3
		minRatio              = 1e-9
	)
	exponent := int(math.Floor(math.Log10(max(ratio, minRatio))))
	text := formatFixed(ratio, max(0, significantDigitCount-1-exponent))
	if strings.Contains(text, ".") {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return text
}

// FormatOrdinal returns 1st, 2nd and so on.
func FormatOrdinal(n int) string {
	lastDigit := n % 10
	isTeen := n%100/10 == 1
	if lastDigit >= 1 && lastDigit <= 3 && !isTeen {
		return fmt.Sprint(n, [...]string{"st", "nd", "rd"}[lastDigit-1])
	}
	return fmt.Sprint(n, "th")
}

// RoundedSummary is a posterior summary as text. Low and High are the bounds of the HDI.
type RoundedSummary struct{ Median, Low, High, Mean, SD, Mode, RHat, ESSBulk, ESSTail string }

// RoundSummary formats summary with a precision that depends on the width of its HDI.
func RoundSummary(summary posterior.Summary) RoundedSummary {
	decimalCount := selectDecimalCount(summary.HDI[1] - summary.HDI[0])
	return RoundedSummary{
		Median:  formatFixed(summary.Median, decimalCount),
		Low:     formatFixed(summary.HDI[0], decimalCount),
		High:    formatFixed(summary.HDI[1], decimalCount),
		Mean:    formatFixed(summary.Mean, decimalCount),
		SD:      formatFixed(summary.SD, decimalCount),
		Mode:    formatFixed(summary.Mode, decimalCount),
		RHat:    FormatRHat(summary.RHat),
		ESSBulk: FormatESS(summary.ESSBulk),
		ESSTail: FormatESS(summary.ESSTail),
	}
}

// selectDecimalCount returns the number of decimals that gives hdiWidth two or three significant digits.
func selectDecimalCount(hdiWidth float64) int {
	const (
		defaultDecimalCount = 3
		maxDecimalCount     = 6
		maxFiniteWidth      = 1e300
		narrowWidth         = 0.003 // only a narrower HDI gets more than defaultDecimalCount
		minLeadingDigit     = 3     // a width whose leading digit is smaller gets a third digit
	)
	decimalCount := defaultDecimalCount
	if hdiWidth > 0 && hdiWidth < maxFiniteWidth {
		exponent := int(math.Floor(math.Log10(hdiWidth / minLeadingDigit)))
		decimalCount = min(maxDecimalCount, max(0, 1-exponent))
	}
	if hdiWidth > narrowWidth {
		decimalCount = min(decimalCount, defaultDecimalCount)
	}
	if hdiWidth > 1 {
		decimalCount = min(decimalCount, 1)
	}
	return decimalCount
}

// TrimLeadingZeros returns r with 0.5 as .5 in the median and the HDI, for narrow panes.
func (r RoundedSummary) TrimLeadingZeros() RoundedSummary {
	for _, text := range []*string{&r.Median, &r.Low, &r.High} {
		if strings.HasPrefix(strings.TrimPrefix(*text, "-"), "0.") {
			*text = strings.Replace(*text, "0.", ".", 1)
		}
	}
	return r
}

// FormatCompactHDI formats the HDI without brackets and spaces.
func (r RoundedSummary) FormatCompactHDI() string {
	if strings.HasPrefix(r.Low, "-") {
		return r.Low + "…" + r.High
	}
	return r.Low + "–" + r.High
}

// FormatHDI formats the HDI as [low, high].
func (r RoundedSummary) FormatHDI() string { return fmt.Sprintf("[%s, %s]", r.Low, r.High) }

// FormatRHat rounds up, so that a value which fails the threshold never prints as one that passes.
func FormatRHat(rHat float64) string {
	const (
		decimalCount = 3
		scale        = 1000
		tolerance    = 1e-9
	)
	return plaintext.FormatFixed(math.Ceil(scale*rHat-tolerance)/scale, decimalCount)
}

// FormatESS rounds down, for the same reason.
func FormatESS(ess float64) string { return plaintext.FormatFixed(math.Floor(ess), 0) }

// FormatProbability formats a probability from draws, which is never exactly 0 or 1.
func FormatProbability(probability float64) string {
	const (
		minProbability = 0.001
		maxProbability = 0.999
		decimalCount   = 3
	)
	switch {
	case probability < minProbability:
		return "< " + formatFixed(minProbability, decimalCount)
	case probability > maxProbability:
		return "> " + formatFixed(maxProbability, decimalCount)
	default:
		return formatFixed(probability, decimalCount)
	}
}
