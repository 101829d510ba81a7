package trials

import (
	"cmp"
	"maps"
	"slices"

	"overlook/model/dataset"
	"overlook/model/plaintext"
)

// curveChecker detects data whose shape indicates that they were misread.
type curveChecker struct {
	*responseCoding
	data         dataset.Dataset
	cells        []dataset.Cell // pooled over all series
	pooledTrend  trend
	participants namedTrends
	conditions   namedTrends
}

// namedTrends holds a trend for each name, in order of first appearance.
type namedTrends struct {
	names  []string
	byName map[string]*trend
}

func (t *namedTrends) addSeries(name string, series dataset.Series) {
	if t.byName == nil {
		t.byName = map[string]*trend{}
	}
	if t.byName[name] == nil {
		t.names = append(t.names, name)
		t.byName[name] = new(trend)
	}
	t.byName[name].addSeries(series)
}

func (t *namedTrends) findNames(predicate func(trend) bool) []string {
	return slices.DeleteFunc(slices.Clone(t.names), func(name string) bool { return !predicate(*t.byName[name]) })
}

func isIncreasing(t trend) bool { return t.computeZ() > strongZ }
func isDecreasing(t trend) bool { return t.computeZ() < -moderateZ }

func poolCells(series []dataset.Series) []dataset.Cell {
	var cells []dataset.Cell
	for _, entry := range series {
		cells = append(cells, entry.Cells...)
	}
	return mergeCellsBySOA(cells)
}

func newCurveChecker(data dataset.Dataset, coding *responseCoding) *curveChecker {
	c := &curveChecker{responseCoding: coding, data: data, cells: poolCells(data.ListSeries())}
	for _, condition := range data.Conditions {
		for _, series := range condition.Series {
			c.pooledTrend.addSeries(series)
			c.participants.addSeries(series.Participant, series)
			c.conditions.addSeries(condition.Name, series)
		}
	}
	return c
}

func (c *curveChecker) auditParticipants(audit *Audit) {
	const (
		minTrialCount     = 20
		maxTrialsPerError = 4
	)
	if c.task == dataset.Simultaneity {
		return
	}
	audit.ErrorFreeParticipants = c.participants.findNames(func(t trend) bool {
		return t.trialCount >= minTrialCount && t.errorCount == 0
	})
	audit.GuessingParticipants = c.participants.findNames(func(t trend) bool {
		return t.trialCount >= minTrialCount && maxTrialsPerError*t.errorCount > t.trialCount &&
			t.computeZ() > -guessingZ
	})
}

// checkShape returns nil if the curves have the shape of the task.
func (c *curveChecker) checkShape() *AmbiguityError {
	if c.task == dataset.Simultaneity {
		return c.checkSimultaneity()
	}
	return cmp.Or(c.checkTrough(), c.checkPeak(), c.checkPartialReversal(), c.checkUnsigned(), c.checkReversal())
}

// hasPeak reports whether the proportion of response is clearly higher at some inner SOAs than at both ends.
func hasPeak(cells []dataset.Cell, response dataset.Response) bool {
	const (
		minBinCount = 3
		maxBinCount = 7
		minHeight   = 0.15
	)
	const maxAsymmetry = 4 // of the heights above the two ends
	binCount := min(maxBinCount, len(cells))
	if binCount < minBinCount {
		return false
	}
	bins := make([]proportion, binCount)
	for i, cell := range cells {
		bins[i*binCount/len(cells)].merge(getProportion(cell, response))
	}
	first, last := bins[0], bins[binCount-1]
	return slices.ContainsFunc(bins[1:binCount-1], func(bin proportion) bool {
		leftHeight := bin.computeFraction() - first.computeFraction()
		rightHeight := bin.computeFraction() - last.computeFraction()
		isClear := min(compareProportions(bin, first), compareProportions(bin, last)) > moderateZ
		return isClear && min(leftHeight, rightHeight) > minHeight &&
			maxAsymmetry*min(leftHeight, rightHeight) > max(leftHeight, rightHeight)
	})
}

// isHighAtEnd reports whether "probe first" is clearly above one half near the extreme SOA end.
func (c *curveChecker) isHighAtEnd(end float64) bool {
	const minFraction = 0.75
	var responses proportion
	for _, cell := range c.cells {
		if cell.SOA/end > minFraction {
			responses.merge(getProportion(cell, dataset.ProbeFirst))
		}
	}
	return responses.compareTo(guessRate) > moderateZ
}

func (c *curveChecker) checkTrough() *AmbiguityError {
	if c.options.Correct != "" || c.task != dataset.Order {
		return nil
	}
	minValue, maxValue := findSOARange(c.records)
	isHighAtBothEnds := minValue < 0 && maxValue > 0 && c.isHighAtEnd(minValue) && c.isHighAtEnd(maxValue)
	if !hasPeak(c.cells, dataset.Remainder) && (!isHighAtBothEnds || hasPeak(c.cells, dataset.ProbeFirst)) {
		return nil
	}
	err := c.newAccuracyError(`"probe first" is high at both ends of the SOAs, so the responses look like accuracy, ` +
		"or like simultaneity judgments")
	err.addChoice(c.findOppositeResponse()+` means "simultaneous"`, func(o *Options) {
		o.ProbeFirst = ""
		o.ProbeFirstColumn = ""
		o.Simultaneous = []string{c.findOppositeResponse()}
	})
	return err
}

func (c *curveChecker) checkPeak() *AmbiguityError {
	var peaked []string
	for _, condition := range c.data.Conditions {
		if hasPeak(poolCells(condition.Series), dataset.ProbeFirst) {
			peaked = append(peaked, condition.Name)
		}
	}
	if peaked == nil && !hasPeak(c.cells, dataset.ProbeFirst) {
		return nil
	}
	err := c.newAmbiguityError(SuspectedSimultaneity,
		`"probe first" peaks at the middle SOAs, so the responses look like simultaneity judgments`)
	if peaked != nil && len(peaked) < len(c.data.Conditions) {
		err.Message += ", at least in " + quoteAll(peaked)
		err.addFilterTemplate("the file holds several tasks: keep one")
	}
	if c.task == dataset.Order && c.options.Correct == "" {
		err.addSimultaneousChoice(c.positive)
		err.addChoice("the responses are accuracy, and "+c.findOppositeResponse()+" means correct", func(o *Options) {
			o.setCorrect(c.findOppositeResponse())
		})
	}
	return err
}

func (c *curveChecker) checkSimultaneity() *AmbiguityError {
	if isOneSided(c.records) && !c.options.ProbeLeads.IsSet() {
		err := c.newAmbiguityError(UnsignedSOAs, "all SOAs have one sign, so they do not indicate which stimulus led")
		err.addLeadChoices(c.file, "", func(*Options) {})
		return err
	}
	if err := c.checkPartialInversion(); err != nil {
		return err
	}
	if hasPeak(c.cells, dataset.Remainder) {
		err := c.newAmbiguityError(ReversedCoding, `"simultaneous" is rarest at the middle SOAs, where it should peak`)
		if c.file.hasRole(SimultaneousRole) {
			err.addInvertedCountChoice(c.file)
		} else {
			err.addChoice(c.others[0]+` means "simultaneous"`, func(o *Options) { o.Simultaneous = c.others[:1] })
		}
		return err
	}
	return nil
}

// checkPartialInversion detects a trough of "simultaneous" for some participants or conditions, and
// a peak for others.
func (c *curveChecker) checkPartialInversion() *AmbiguityError {
	seriesByName := map[Role]map[string][]dataset.Series{ParticipantRole: {}, ConditionRole: {}}
	for _, condition := range c.data.Conditions {
		seriesByName[ConditionRole][condition.Name] = condition.Series
		for _, series := range condition.Series {
			byParticipant := seriesByName[ParticipantRole]
			byParticipant[series.Participant] = append(byParticipant[series.Participant], series)
		}
	}
	for _, role := range []Role{ParticipantRole, ConditionRole} {
		var inverted []string
		var hasUninverted bool
		for _, name := range slices.Sorted(maps.Keys(seriesByName[role])) {
			cells := poolCells(seriesByName[role][name])
			if hasPeak(cells, dataset.Simultaneous) {
				hasUninverted = true
			} else if hasPeak(cells, dataset.Remainder) {
				inverted = append(inverted, name)
			}
		}
		if hasUninverted && inverted != nil {
			err := c.newAmbiguityError(ReversedCoding,
				`"simultaneous" is rarest at the middle SOAs for some %ss only: `+
					"%s. Their keys were probably reversed", role, plaintext.JoinTruncated(inverted))
			c.addReversalChoices(err, role, inverted)
			return err
		}
	}
	return nil
}

func (c *curveChecker) checkPartialReversal() *AmbiguityError {
	role := ParticipantRole
	increasing := c.participants.findNames(isIncreasing)
	if len(increasing) == 0 || len(c.participants.findNames(isDecreasing)) == 0 && c.pooledTrend.computeZ() >= 0 {
		role = ConditionRole
		increasing = c.conditions.findNames(isIncreasing)
		if len(increasing) == 0 || len(c.conditions.findNames(isDecreasing)) == 0 {
			return nil
		}
	}
	err := c.newAmbiguityError(ReversedCoding, `"probe first" increases with the SOA for some %ss only: %s. `+
		"Their keys or their question were probably reversed", role, plaintext.JoinTruncated(increasing))
	c.addReversalChoices(err, role, increasing)
	err.addTemplate(`a column gives each row's response for "probe first"`, func(o *Options) {
		o.ProbeFirst = ""
		o.Correct = ""
		o.ProbeFirstColumn = columnPlaceholder
	})
	return err
}

// addReversalChoices offers to reverse or to drop the named participants or conditions.
func (c *curveChecker) addReversalChoices(err *AmbiguityError, role Role, names []string) {
	reference := participantField
	switch {
	case role == ParticipantRole && c.file.hasRole(role):
		reference = c.file.header.getReference(c.file.byRole[role])
	case role == ConditionRole && len(c.file.conditions) == 1:
		reference = c.file.header.getReference(c.file.conditions[0])
	case role == ConditionRole:
		err.addTemplate("reverse their responses", func(o *Options) {
			o.ReverseWhere = append(o.ReverseWhere, matchPlaceholder)
		})
		err.addFilterTemplate("drop them")
		return
	}
	var matches, exclusions []Match
	for _, name := range names {
		matches = append(matches, Match{Column: reference, Value: name})
		exclusions = append(exclusions, Match{Column: reference, Value: name, IsNegated: true})
	}
	if c.options.Correct == "" {
		err.addChoice("reverse their responses", func(o *Options) {
			o.ReverseWhere = append(o.ReverseWhere, matches...)
		})
	}
	err.addChoice("drop them", func(o *Options) { o.Where = append(o.Where, exclusions...) })
}

// checkUnsigned detects SOAs of one sign whose curve is not one half of a psychometric function.
func (c *curveChecker) checkUnsigned() *AmbiguityError {
	const (
		minTrialCount      = 200
		maxPlausibleAtZero = 0.75
	)
	if c.cells[0].SOA < 0 || c.pooledTrend.computeZ() > weakZ {
		return nil
	}
	if c.task == dataset.Order && getProportion(c.cells[0], dataset.ProbeFirst).compareTo(maxPlausibleAtZero) > weakZ {
		err := c.newAmbiguityError(SuspectedSimultaneity, `no SOA is negative, and "probe first" is far above one `+
			"half at the shortest, so the responses look like simultaneity judgments at unsigned SOAs")
		err.addSimultaneousChoice(c.positive)
		return err
	}
	if c.pooledTrend.trialCount < minTrialCount || c.pooledTrend.computeZ() < -weakZ {
		return nil
	}
	err := c.newAmbiguityError(UnsignedSOAs, `no SOA is negative, and "probe first" does not decrease with the SOA`)
	err.addLeadChoices(c.file, "the SOAs are unsigned; ", func(*Options) {})
	return err
}

func (c *curveChecker) checkReversal() *AmbiguityError {
	if c.pooledTrend.computeZ() <= weakZ {
		return nil
	}
	err := c.newAmbiguityError(ReversedCoding, `"probe first" increases with the SOA, but must decrease, because `+
		"a negative SOA means that the probe led. Either the sign or the response coding is reversed, "+
		"and the two corrections give different weights")
	isOrderCoded := c.options.ProbeFirstColumn == "" && c.options.Correct == ""
	if isOrderCoded && isPossibleStaircase(c.records) && !c.options.ProbeLeads.IsSet() {
		err.Message = "the SOAs are mostly or all positive, so the responses may be accuracy at unsigned SOAs. " +
			"Otherwise, " + err.Message
		err.addLeadChoices(c.file, c.positive+" means correct; ", func(o *Options) {
			o.ProbeFirst = ""
			o.Correct = c.positive
		})
	}
	if !c.options.ProbeLeads.IsSet() {
		sign := "positive"
		if c.options.FlipSOA {
			sign = "negative"
		}
		err.addChoice("a "+sign+" SOA means that the probe led", func(o *Options) { o.FlipSOA = !o.FlipSOA })
	} else {
		err.addTemplate("the probe led in the other rows", func(o *Options) { o.ProbeLeads.Value = valuePlaceholder })
	}
	if isOrderCoded {
		err.addChoice(c.findOppositeResponse()+` means "probe first"`, func(o *Options) {
			o.ProbeFirst = c.findOppositeResponse()
		})
	}
	return err
}
