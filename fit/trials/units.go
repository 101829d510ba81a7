package trials

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"overlook/model/dataset"
)

// convertSOAs converts the records' SOAs to ms, and sets parsed.unit. It reports whether the unit
// was inferred from the values alone.
func (f *scannedFile) convertSOAs(parsed *parseResult, options Options) (isInferred bool, err error) {
	parsed.unit = cmp.Or(options.SOAUnit, parsed.unit)
	if parsed.unit == "" {
		parsed.unit, err = f.inferUnit(parsed.records, options)
		if err != nil {
			return false, err
		}
		isInferred = f.findNamedUnit() == ""
	}
	scale := parsed.unit.ToMilliseconds()
	for i := range parsed.records {
		r := &parsed.records[i]
		// Rounding joins 0.07 and 0.07000000000000001.
		r.soa = math.Round(r.soa*scale*microsecondsPerMillisecond) / microsecondsPerMillisecond
		if !(math.Abs(r.soa) <= maxSOA) {
			return false, newDataError(InvalidCell, r.group.getLocation(),
				"an SOA of %g ms exceeds the limit of %g ms", r.soa, maxSOA)
		}
	}
	return isInferred, nil
}

func (f *scannedFile) findNamedUnit() Unit {
	for word := range strings.FieldsSeq(joinWords(f.getName(SOARole))) {
		switch word {
		case "ms", "msec", "milliseconds":
			return Milliseconds
		case "s", "sec", "secs", "seconds":
			return Seconds
		}
	}
	return ""
}

func (f *scannedFile) inferUnit(records []record, options Options) (Unit, error) {
	const (
		maxSeconds                = 2
		minMilliseconds           = 20
		minFractionalMilliseconds = 10
	)
	var maxMagnitude float64
	var hasFractions bool
	for _, r := range records {
		maxMagnitude = max(maxMagnitude, math.Abs(r.soa))
		hasFractions = hasFractions || r.soa != math.Trunc(r.soa)
	}
	// Numbers of frames are whole, so 16.7 is in ms.
	fitsMilliseconds := maxMagnitude >= minMilliseconds ||
		maxMagnitude >= minFractionalMilliseconds && hasFractions || maxMagnitude == 0
	switch {
	case strings.Contains(normalizeColumnName(f.getName(SOARole)), "frame") || maxMagnitude > maxPlausibleSOA:
	case maxMagnitude <= maxSeconds && hasFractions && f.findNamedUnit() != Milliseconds:
		return Seconds, nil
	case fitsMilliseconds && f.findNamedUnit() != Seconds:
		return Milliseconds, nil
	}
	err := newAmbiguityError(AmbiguousUnit, f.location, options,
		"the SOAs in %s reach %g, which does not determine their unit", quote(f.getName(SOARole)), maxMagnitude)
	err.addUnitChoices()
	return "", err
}

func (e *AmbiguityError) addUnitChoices() {
	for _, unit := range []Unit{Milliseconds, Seconds, Microseconds} {
		e.addChoice(string(unit), func(o *Options) { o.SOAUnit = unit })
	}
	for _, rate := range []Unit{"60Hz", "75Hz", "85Hz", "100Hz", "120Hz", "144Hz"} {
		e.addChoice(string(rate)+" frames", func(o *Options) { o.SOAUnit = rate })
	}
}

// checkMixedUnits detects participants whose SOAs are on another scale than those of the others.
func checkMixedUnits(records []record, options Options) error {
	const maxRatio = 10
	const minTrialCount = 20 // with fewer, a participant may have no trial at the long SOAs
	type extent struct {
		maxMagnitude float64
		record       record
		trialCount   int
	}
	extents := map[string]extent{}
	for _, r := range records {
		e := extents[r.participant]
		e.trialCount += r.trialCount
		if math.Abs(r.soa) > e.maxMagnitude {
			e.maxMagnitude = math.Abs(r.soa)
			e.record = r
		}
		extents[r.participant] = e
	}
	maps.DeleteFunc(extents, func(_ string, e extent) bool {
		return e.trialCount < minTrialCount || e.maxMagnitude == 0
	})
	sorted := slices.SortedFunc(maps.Values(extents), func(a, b extent) int {
		return cmp.Or(cmp.Compare(a.maxMagnitude, b.maxMagnitude),
			cmp.Compare(a.record.participant, b.record.participant))
	})
	for i := 1; i < len(sorted); i++ {
		narrow := sorted[i-1]
		wide := sorted[i]
		if wide.maxMagnitude > maxRatio*narrow.maxMagnitude {
			return newAmbiguityError(ImplausibleSOAs, narrow.record.group.getLocation(), options,
				"the SOAs of %s reach %g and those of %s reach %g, so they seem to be in different units. "+
					"Convert them to one unit", quote(narrow.record.participant), narrow.maxMagnitude,
				quote(wide.record.participant), wide.maxMagnitude).addSkipValidationChoice()
		}
	}
	return nil
}

// checkSlope detects an inferred unit that implies an implausibly steep or flat curve.
func (c *curveChecker) checkSlope(unit Unit) error {
	// Capacities are in Hz and SOAs in ms. Published capacities lie between about 10 and 150 Hz.
	const (
		maxCapacity           = 200
		minCapacity           = 2
		shortSOA              = 15
		longSOA               = 1000
		minSimultaneityExtent = 40 // participants judge shorter SOAs mostly as simultaneous
	)
	minValue, maxValue := findSOARange(c.records)
	var shape string
	switch {
	case c.task == dataset.Simultaneity:
		if max(-minValue, maxValue) <= minSimultaneityExtent && hasPeak(c.cells, dataset.Simultaneous) {
			shape = "steeper"
		}
	case c.compareErrors(maxCapacity, 0, shortSOA) < -weakZ:
		shape = "steeper"
	case isDecreasing(c.pooledTrend) && !isOneSided(c.records) &&
		c.compareErrors(minCapacity, longSOA, maxSOA) > moderateZ:
		shape = "flatter"
	}
	if shape == "" {
		return nil
	}
	err := c.newAmbiguityError(AmbiguousUnit, "if the SOAs in %s are in %s, the curve is far %s "+
		"than is plausible, so their unit must be confirmed", quote(c.file.getName(SOARole)), unit, shape)
	err.addUnitChoices()
	return err
}

// compareErrors returns the z score of the number of errors at SOAs of magnitude in (minMagnitude,
// maxMagnitude], against an unbiased TVA observer, whose error rate is exp(−capacity·|SOA|/2)/2.
func (c *curveChecker) compareErrors(capacity, minMagnitude, maxMagnitude float64) float64 {
	var score zScore
	var hasNegative, hasPositive bool
	for _, cell := range c.cells {
		magnitude := math.Abs(cell.SOA)
		if magnitude <= minMagnitude || magnitude > maxMagnitude {
			continue
		}
		errorCount := cell.ProbeFirstCount
		if cell.SOA < 0 {
			errorCount = cell.Count(dataset.Remainder)
		}
		hasNegative = hasNegative || cell.SOA < 0
		hasPositive = hasPositive || cell.SOA > 0
		rate := math.Exp(-capacity/2*magnitude/millisecondsPerSecond) / 2
		trialCount := float64(cell.TrialCount)
		score.add(float64(errorCount)+float64(cell.SimultaneousCount)/2-rate*trialCount, rate*(1-rate)*trialCount)
	}
	// On one side alone, a bias cannot be distinguished from a slope.
	if !hasNegative || !hasPositive {
		return 0
	}
	return score.computeZ()
}
