package trials

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"overlook/model/dataset"
	"overlook/model/plaintext"
)

// responseCounts counts the trials of each response value.
type responseCounts struct {
	values      []string // the most frequent first
	trialCounts map[string]int
	firstGroups map[string]*rowGroup
}

func countResponses(records []record) responseCounts {
	counts := responseCounts{trialCounts: map[string]int{}, firstGroups: map[string]*rowGroup{}}
	for _, r := range records {
		if counts.firstGroups[r.response] == nil {
			counts.firstGroups[r.response] = r.group
		}
		counts.trialCounts[r.response] += r.trialCount
	}
	counts.values = slices.SortedFunc(maps.Keys(counts.trialCounts), func(a, b string) int {
		return cmp.Or(counts.trialCounts[b]-counts.trialCounts[a], cmp.Compare(a, b))
	})
	return counts
}

func (c responseCounts) String() string {
	var parts []string
	for _, value := range c.values {
		name := value
		if value == simultaneousResponse {
			name = dataset.Simultaneous.String()
		}
		parts = append(parts, fmt.Sprintf("%s × %d", quote(name), c.trialCounts[value]))
	}
	return plaintext.JoinTruncated(parts)
}

// responseCoding maps response values to judgments.
type responseCoding struct {
	options Options
	file    *scannedFile // the first
	records []record
	counts  responseCounts

	task         dataset.Task
	simultaneous []string // the responses that mean "simultaneous"
	others       []string // the remaining responses, the most frequent first
	positive     string   // the response that means "probe first" or correct
}

func findCoding(records []record, options Options) (*responseCoding, error) {
	c := &responseCoding{
		options: options, file: records[0].group.file, records: records, counts: countResponses(records),
	}
	c.simultaneous = append(normalizeValues(options.Simultaneous), simultaneousResponse)
	c.others = slices.DeleteFunc(slices.Clone(c.counts.values), func(value string) bool {
		return slices.Contains(c.simultaneous, value)
	})
	c.positive = normalizeValue(cmp.Or(options.ProbeFirst, options.Correct, countedResponse))
	c.task = c.file.findTask()
	if len(options.Simultaneous) > 0 && c.task == dataset.Order {
		c.task = dataset.Simultaneity
		if c.hasOrderOption() || len(c.others) > 1 {
			c.task = dataset.Ternary
		}
	}
	checks := []func() error{
		c.checkCountOptions, c.checkValues, c.checkColumnName, c.checkAccuracySigns, c.checkOrderValues,
	}
	for _, check := range checks {
		if err := check(); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// findTask returns the task that the count columns imply.
func (c *columnMap) findTask() dataset.Task {
	switch {
	case !c.hasRole(SimultaneousRole):
		return dataset.Order
	case c.hasRole(CountRole) || c.hasRole(ProportionRole):
		return dataset.Ternary
	}
	return dataset.Simultaneity
}

func (c *responseCoding) hasOrderOption() bool {
	return cmp.Or(c.options.ProbeFirst, c.options.ProbeFirstColumn, c.options.Correct) != ""
}

func (c *responseCoding) isBinary() bool {
	return !slices.ContainsFunc(c.others, func(value string) bool { return value != "0" && value != "1" })
}

// findOppositeResponse returns the order response that is not c.positive.
func (c *responseCoding) findOppositeResponse() string {
	for _, value := range c.others {
		if value != c.positive {
			return value
		}
	}
	return uncountedResponse
}

func (c *responseCoding) newAmbiguityError(cause Cause, format string, args ...any) *AmbiguityError {
	return newAmbiguityError(cause, c.file.location, c.options, format, args...)
}

// checkCountOptions rejects response values that do not apply to a column of "simultaneous" counts.
func (c *responseCoding) checkCountOptions() error {
	isRedundant := slices.Equal(normalizeValues(c.options.Simultaneous), []string{countedResponse})
	hasValues := c.hasOrderOption() || len(c.options.Simultaneous) > 0 && !isRedundant
	if c.file.findTask() != dataset.Simultaneity || !hasValues {
		return nil
	}
	err := c.newAmbiguityError(AmbiguousResponses,
		`%s is read as counts of "simultaneous", so no response value applies`,
		quote(c.file.getName(SimultaneousRole)))
	err.addChoice(`it counts "simultaneous"`, clearResponseValues)
	err.addInvertedCountChoice(c.file)
	return err
}

func clearResponseValues(o *Options) {
	o.ProbeFirst = ""
	o.ProbeFirstColumn = ""
	o.Correct = ""
	o.Simultaneous = nil
}

// addInvertedCountChoice offers to read file's SimultaneousRole column as counts of the other response.
func (e *AmbiguityError) addInvertedCountChoice(file *scannedFile) {
	e.addChoice(`it counts "not simultaneous"`, func(o *Options) {
		clearResponseValues(o)
		o.Count = file.header.getReference(file.byRole[SimultaneousRole])
		o.SimultaneousCount = ""
		o.Simultaneous = []string{uncountedResponse}
	})
}

func (c *responseCoding) checkValues() error {
	// With counterbalanced keys, one key can stand for both judgments.
	if len(c.counts.values) == 1 && c.options.ProbeFirstColumn == "" {
		return newDataError(InsufficientData, c.file.location,
			"every trial has the same response (%s), so no curve can be fitted", c.counts)
	}
	if len(c.options.Simultaneous) > 0 && len(c.others) == len(c.counts.values) {
		return newDataError(UnmatchedValue, c.file.location, "no response is %s: they are %s",
			quoteAll(c.options.Simultaneous), c.counts)
	}
	if len(c.others) == 0 || len(c.options.Simultaneous) > 0 && c.task == dataset.Ternary && len(c.others) < 2 {
		return newDataError(UnmatchedValue, c.file.location, `too few responses remain besides "simultaneous": a `+
			"simultaneity task needs one, and a ternary task needs one for each order. The responses are %s", c.counts)
	}
	return nil
}

// checkColumnName detects a column that is named for another kind of response than it is read as.
func (c *responseCoding) checkColumnName() error {
	name := c.file.getName(ResponseRole) + c.file.getName(CountRole) + c.file.getName(ProportionRole)
	if c.options.TrustCoding || c.task != dataset.Order || c.options.Correct != "" || len(c.others) > 2 {
		return nil
	}
	if accuracyPattern.MatchString(joinWords(removeAnnotation(name))) && c.options.ProbeFirstColumn == "" {
		return c.newAccuracyError(quote(name) + " is named like accuracy").addSkipValidationChoice()
	}
	if simultaneityPattern.MatchString(joinWords(name)) && !c.hasOrderOption() {
		err := c.newAmbiguityError(SuspectedSimultaneity,
			"%s is named like a simultaneity judgment. The responses are %s", quote(name), c.counts)
		for _, value := range c.others {
			err.addSimultaneousChoice(value)
		}
		return err.addSkipValidationChoice()
	}
	return nil
}

func (e *AmbiguityError) addSimultaneousChoice(value string) {
	e.addChoice(value+` means "simultaneous"`, func(o *Options) {
		o.Simultaneous = append(o.Simultaneous, value)
		if e.Cause == SuspectedSimultaneity {
			o.ProbeFirst = ""
			o.ProbeFirstColumn = ""
		}
	})
}

// newAccuracyError asks for what is needed to convert accuracy to order judgments.
func (c *responseCoding) newAccuracyError(evidence string) *AmbiguityError {
	err := c.newAmbiguityError(SuspectedAccuracy, "%s", evidence)
	correct := c.positive
	if !slices.Contains(c.others, correct) || c.counts.trialCounts[correct] < c.counts.trialCounts[c.others[0]] {
		correct = cmp.Or(c.options.Correct, c.others[0])
	}
	setCorrect := func(o *Options) {
		o.setCorrect(correct)
	}
	label := correct + " means correct"
	if c.options.ProbeLeads.IsSet() {
		err.addChoice(label, setCorrect)
		return err
	}
	isUnsigned := isOneSided(c.records)
	if isUnsigned {
		err.Message += ", and the SOAs are unsigned"
	}
	if isUnsigned || isPossibleStaircase(c.records) {
		err.addLeadChoices(c.file, label+"; ", setCorrect)
	}
	if isUnsigned && err.Choices == nil {
		err.Message += ". This file has no column for which stimulus led, so w cannot be estimated from it"
	}
	if !isUnsigned && c.options.Correct == "" {
		err.addChoice(label+"; the sign of the SOA indicates which stimulus led", setCorrect)
	}
	return err
}

// addLeadChoices offers each unused two-valued column as the indicator of the leading stimulus.
func (e *AmbiguityError) addLeadChoices(file *scannedFile, labelPrefix string, change func(*Options)) {
	setLead := func(match Match) func(*Options) {
		return func(o *Options) {
			change(o)
			o.setProbeLeads(match)
		}
	}
	matches := file.listBinaryMatches()
	for _, match := range matches {
		e.addChoice(labelPrefix+"the probe led where "+match.String(), setLead(match))
	}
	if matches == nil {
		e.addTemplate(labelPrefix+"a column indicates which stimulus led", setLead(matchPlaceholder))
	}
}

// checkAccuracySigns rejects accuracy without the information of which stimulus led.
func (c *responseCoding) checkAccuracySigns() error {
	if c.options.Correct == "" || c.options.ProbeLeads.IsSet() {
		return nil
	}
	if isOneSided(c.records) {
		return c.newAccuracyError("the responses are accuracy")
	}
	var negative, positive proportion
	for _, r := range c.records {
		if r.soa < 0 {
			negative.add(r.response == c.positive, r.trialCount)
		} else if r.soa > 0 {
			positive.add(r.response == c.positive, r.trialCount)
		}
	}
	isAtChance := negative.compareTo(guessRate) < weakZ && positive.compareTo(guessRate) > strongZ
	if isAtChance && isPossibleStaircase(c.records) && !c.options.TrustCoding {
		return c.newAccuracyError("accuracy is not above chance at the negative SOAs, so they may come from a " +
			"staircase of unsigned SOAs that passed zero").addSkipValidationChoice()
	}
	return nil
}

func (c *responseCoding) checkOrderValues() error {
	switch {
	case c.task == dataset.Simultaneity:
		return nil
	case c.options.ProbeFirstColumn != "":
		return c.checkProbeFirstColumn()
	case len(c.others) > 2:
		return c.newExtraResponseError(c.others[2])
	case !c.hasOrderOption() && (!c.isBinary() || len(c.options.Simultaneous) > 0):
		return c.newUnknownCodingError()
	case !slices.Contains(c.others, c.positive) && (!c.isBinary() || c.positive != "0" && c.positive != "1"):
		return newDataError(UnmatchedValue, c.file.location, "no response is %s: they are %s",
			quote(c.positive), c.counts)
	}
	return nil
}

func (g *rowGroup) getProbeFirstResponse() string {
	return normalizeValue(g.getCell(g.file.probeFirst))
}

func (c *responseCoding) checkProbeFirstColumn() error {
	keys := map[string]bool{}
	for _, r := range c.records {
		key := r.group.getProbeFirstResponse()
		keys[key] = true
		if isMissing(key) {
			return newDataError(InvalidCell, r.group.getLocation(),
				`%s does not indicate which response means "probe first"`,
				quote(r.group.file.header[r.group.file.probeFirst]))
		}
		// With one response throughout, the other key was never pressed.
		if c.counts.trialCounts[key] == 0 && len(c.counts.values) > 1 {
			return newDataError(UnmatchedValue, r.group.getLocation(),
				`%s is specified as "probe first", but the responses are %s`, quote(key), c.counts)
		}
	}
	for rank, value := range c.others {
		if !keys[value] && (len(keys) > 1 || rank > 1) {
			return c.newExtraResponseError(value)
		}
	}
	return nil
}

func (c *responseCoding) newUnknownCodingError() error {
	err := c.newAmbiguityError(AmbiguousResponses, "the responses are %s, and their meaning is not known", c.counts)
	for _, value := range c.others {
		err.addChoice(value+` means "probe first"`, func(o *Options) { o.ProbeFirst = value })
	}
	for _, value := range c.others {
		err.addSimultaneousChoice(value)
	}
	err.addTemplate(`the response for "probe first" varies from row to row`,
		func(o *Options) { o.ProbeFirstColumn = columnPlaceholder })
	if len(c.file.conditions) == 0 {
		err.UnusedColumns = c.file.summarizeColumns(c.file.findUnusedColumns())
	}
	return err
}

// newExtraResponseError reports more than two order responses, of which value is among the rarest.
func (c *responseCoding) newExtraResponseError(value string) error {
	const maxOfferedValueCount = 5
	const minFrequencyRatio = 20 // a response this much rarer than the most frequent may be a wrong key
	file := c.file
	if c.options.Response == "" && slices.Contains(file.header.inferColumns(CountRole), file.byRole[ResponseRole]) {
		err := c.newAmbiguityError(MissingColumn, "%s holds counts, but no column gives the number of trials",
			quote(file.getName(ResponseRole)))
		for _, role := range []Role{TrialsRole, FailuresRole} {
			err.addColumnChoices(role, file.header, file.header.listNamedColumns())
			err.addTemplate(roleDescriptions[role], func(o *Options) { o.setColumnReference(role, columnPlaceholder) })
		}
		return err
	}
	group := c.counts.firstGroups[value]
	err := newAmbiguityError(AmbiguousResponses, group.getLocation(), c.options,
		"there are more responses than the two orders: %s. A further response may mean \"simultaneous\", as in a "+
			"ternary task, or mark an invalid trial", c.counts)
	candidates := slices.Clone(c.others[:min(len(c.others), maxOfferedValueCount)])
	slices.Reverse(candidates)
	if c.hasOrderOption() {
		candidates = slices.DeleteFunc(candidates, func(candidate string) bool { return candidate == c.positive })
	}
	isNamedSimultaneous := func(candidate string) bool { return simultaneityPattern.MatchString(candidate) }
	if index := slices.IndexFunc(candidates, isNamedSimultaneous); index >= 0 && len(c.others) == 3 {
		value = candidates[index]
		candidates = candidates[index : index+1]
		err.Location = c.counts.firstGroups[value].getLocation()
	}
	for _, candidate := range candidates {
		err.addSimultaneousChoice(candidate)
	}
	// Among frequent responses, the counts do not indicate which one is invalid.
	if minFrequencyRatio*c.counts.trialCounts[value] < c.counts.trialCounts[c.others[0]] {
		candidates = []string{value}
	}
	for _, candidate := range candidates {
		group := c.counts.firstGroups[candidate]
		column := group.file.byRole[ResponseRole]
		err.addExclusionChoice(group.file.header.getReference(column), cleanCell(group.getCell(column)))
	}
	return err
}
