package trials

import (
	"maps"
	"math"
	"slices"
)

// Bounds on SOAs, in ms.
const (
	maxSOA          = 1e6
	maxPlausibleSOA = 10_000 // above this, a unit is not inferred
)

func findSOARange(records []record) (minValue, maxValue float64) {
	minValue, maxValue = math.Inf(1), math.Inf(-1)
	for _, r := range records {
		minValue, maxValue = min(minValue, r.soa), max(maxValue, r.soa)
	}
	return minValue, maxValue
}

func isOneSided(records []record) bool {
	minValue, maxValue := findSOARange(records)
	return minValue >= 0 || maxValue <= 0
}

// isPossibleStaircase reports whether the SOAs could be unsigned values of a staircase that passed zero.
func isPossibleStaircase(records []record) bool {
	const maxExtentRatio = 0.75
	minValue, maxValue := findSOARange(records)
	return -minValue < maxExtentRatio*maxValue
}

// isProbeLeading reports whether the group's rows meet Options.ProbeLeads, whose normalized value is given.
func (g *rowGroup) isProbeLeading(value string) bool {
	return normalizeValue(g.getCell(g.file.probeLeads)) == value
}

// normalizeSOASigns makes each SOA negative where the probe led.
func normalizeSOASigns(records []record, options Options) error {
	if !options.ProbeLeads.IsSet() {
		for i := range records {
			if options.FlipSOA {
				records[i].soa = -records[i].soa
			}
		}
		return nil
	}
	leadValue := normalizeValue(options.ProbeLeads.Value)
	if err := checkLeadColumn(records, leadValue, options); err != nil {
		return err
	}
	for i := range records {
		r := &records[i]
		switch options.NegativeSOA {
		case NegativeSOAZero:
			r.soa = max(r.soa, 0)
		case NegativeSOAReversed:
		default:
			r.soa = math.Abs(r.soa)
		}
		if r.group.isProbeLeading(leadValue) {
			r.soa = -r.soa
		}
	}
	return nil
}

func checkLeadColumn(records []record, leadValue string, options Options) error {
	type signCounts struct{ negative, positive int }
	var probe, reference signCounts
	var isMatched bool
	for _, r := range records {
		file := r.group.file
		counts := &reference
		if r.group.isProbeLeading(leadValue) {
			counts = &probe
			isMatched = true
		} else if r.soa != 0 && !r.group.hasLeadValue(leadValue) {
			return newDataError(InvalidCell, r.group.getLocation(), "%s does not indicate which stimulus led",
				quote(file.header[file.probeLeads]))
		}
		if r.soa < 0 {
			counts.negative += r.trialCount
		} else if r.soa > 0 {
			counts.positive += r.trialCount
		}
	}
	file := records[0].group.file
	if !isMatched {
		return newDataError(UnmatchedValue, file.location,
			"the probe is specified to lead where %s, but the values are %s",
			quote(options.ProbeLeads.String()), quoteAll(file.summarizeColumn(file.probeLeads).Values))
	}
	// Signs that only repeat the lead column carry no information.
	hasMixedSigns := probe.negative > 0 && probe.positive > 0 || reference.negative > 0 && reference.positive > 0
	if !hasMixedSigns || options.NegativeSOA != "" {
		return nil
	}
	err := newAmbiguityError(AmbiguousNegativeSOAs, file.location, options,
		"the SOAs are specified as unsigned, but %d trials have a negative SOA, as when a staircase passes zero",
		probe.negative+reference.negative)
	err.addChoice("the stimuli were then simultaneous", func(o *Options) { o.NegativeSOA = NegativeSOAZero })
	err.addChoice("the other stimulus then led", func(o *Options) { o.NegativeSOA = NegativeSOAReversed })
	return err
}

// checkOutlierSOAs detects a code, such as 999, in a few trials far beyond all other SOAs.
func checkOutlierSOAs(records []record, options Options) error {
	const (
		minGapRatio         = 5
		minTrialsPerOutlier = 50
	)
	trialCounts := map[float64]int{}
	var totalCount, outlierCount int
	for _, r := range records {
		trialCounts[math.Abs(r.soa)] += r.trialCount
		totalCount += r.trialCount
	}
	magnitudes := slices.Sorted(maps.Keys(trialCounts))
	for i := len(magnitudes) - 1; i > 0; i-- {
		outlierCount += trialCounts[magnitudes[i]]
		isCode := slices.Contains(missingValueCodes, magnitudes[i]) && magnitudes[i-1] > 0
		if minTrialsPerOutlier*outlierCount >= totalCount && !isCode {
			break
		}
		if magnitudes[i] <= minGapRatio*magnitudes[i-1] {
			continue
		}
		outlier := records[slices.IndexFunc(records, func(r record) bool { return math.Abs(r.soa) >= magnitudes[i] })]
		file := outlier.group.file
		err := newAmbiguityError(ImplausibleSOAs, outlier.group.getLocation(), options,
			"an SOA of %g is far beyond the others, which reach %g, so it may be a code or a typing error",
			outlier.soa, magnitudes[i-1])
		err.addExclusionChoice(file.header.getReference(file.byRole[SOARole]), outlier.group.getRoleCell(SOARole))
		return err.addSkipValidationChoice()
	}
	return nil
}
