package trials

import (
	"math"
	"slices"

	"overlook/fit/table"
	"overlook/model/dataset"
)

// The checks in this file detect columns whose names mislead, and files that cannot be pooled.

// checkRowMeaning detects trials that are read as counts, and counts that are read as trials.
func (f *scannedFile) checkRowMeaning(options Options) error {
	const minGroupCount = 4
	if options.Trials != "" || len(f.groups) < minGroupCount {
		return nil
	}
	responses := f.byRole[ResponseRole]
	weights := f.weights.column
	if f.hasCounts() {
		responses = f.byRole[CountRole]
		weights = f.byRole[TrialsRole]
		if options.Count != "" || responses == noColumn || weights == noColumn || !f.hasBinaryCounts() {
			return nil
		}
	} else if !f.hasWeightCandidate(options) {
		return nil
	}
	err := newAmbiguityError(MisleadingColumn, f.location, options,
		"each row may be one trial, or %s may give its number of trials", quote(f.header[weights]))
	err.addChoice(quote(f.header[weights])+" counts the trials", func(o *Options) {
		o.Trials = f.header.getReference(weights)
	})
	err.addChoice("each row is one trial", func(o *Options) {
		o.Response = f.header.getReference(responses)
		o.Trials = NoColumnName
	})
	return err
}

// hasBinaryCounts reports whether every count is 0 or 1, although some rows have more trials.
func (f *scannedFile) hasBinaryCounts() bool {
	const minRowCount = 6
	exceedsOne := func(role Role) bool {
		return slices.ContainsFunc(f.groups, func(group *rowGroup) bool {
			value := normalizeValue(group.getRoleCell(role))
			return value != "0" && value != "1" && !isMissing(value)
		})
	}
	return f.findTask() == dataset.Order && f.rowCount >= minRowCount && !exceedsOne(CountRole) &&
		exceedsOne(TrialsRole)
}

// hasWeightCandidate reports whether an unused column is named like a number of trials, and is neither
// a trial counter nor a constant of the session.
func (f *scannedFile) hasWeightCandidate(options Options) bool {
	const maxBlockCount = 12 // a frequency table has one row per group and block
	if f.weights.column == noColumn || slices.Contains(f.keyColumns, f.weights.column) {
		return false
	}
	cells := f.values[f.weights.column].cells
	if !slices.ContainsFunc(cells, table.IsNumeric) {
		return false
	}
	maxGroup := slices.MaxFunc(f.groups, func(a, b *rowGroup) int { return a.rowCount - b.rowCount })
	if maxGroup.rowCount == 1 && options.Response == "" {
		return true
	}
	isCounter := 2*f.weights.incrementCount > f.rowCount
	return !isCounter && len(cells) > 1 && (options.Response == "" || maxGroup.rowCount <= maxBlockCount)
}

// checkThirdCount detects an unused column of a count table that is named like the third response
// of a ternary task, whose trials would count as the other order or be dropped.
func (f *scannedFile) checkThirdCount(options Options) error {
	if !f.hasCounts() || f.hasRole(SimultaneousRole) || options.SimultaneousCount != "" ||
		len(options.Simultaneous) > 0 {
		return nil
	}
	for column, name := range f.header[:f.ownColumnCount] {
		words := joinWords(name)
		cells := f.values[column].cells
		isNamed := simultaneityPattern.MatchString(words) || undecidedPattern.MatchString(words)
		if !isNamed || !f.isUnused(column) || len(cells) < 2 || !slices.ContainsFunc(cells, table.IsNumeric) {
			continue
		}
		err := newAmbiguityError(SuspectedSimultaneity, f.location, options,
			"%s is named like a count of simultaneity judgments, so the task may be ternary", quote(name))
		err.addChoice(quote(name)+` counts "simultaneous"`, func(o *Options) {
			o.SimultaneousCount = f.header.getReference(column)
		})
		err.addChoice(`no column counts "simultaneous"`, func(o *Options) { o.SimultaneousCount = NoColumnName })
		return err
	}
	return nil
}

// checkParticipantColumn detects an inferred participant column, such as "id", that numbers trials.
func (f *scannedFile) checkParticipantColumn(options Options) error {
	const (
		minValueCount   = 50
		maxRowsPerValue = 4
	)
	isInferred := options.Participant == "" && f.hasRole(ParticipantRole) &&
		f.byRole[ParticipantRole] < f.ownColumnCount
	valueCount := len(f.histories)
	isSparse := valueCount >= minValueCount && f.rowCount <= maxRowsPerValue*valueCount
	if !isInferred || !isSparse || f.hasCounts() || f.hasRole(TrialsRole) {
		return nil
	}
	err := newAmbiguityError(MisleadingColumn, f.location, options,
		"%s has %d values in %d rows, so it seems to identify trials and not participants",
		quote(f.getName(ParticipantRole)), valueCount, f.rowCount)
	err.addChoice("there is no participant column", func(o *Options) { o.Participant = NoColumnName })
	candidates := slices.DeleteFunc(f.header.listNamedColumns(), func(column int) bool {
		return slices.Contains(f.keyColumns, column)
	})
	err.addColumnChoices(ParticipantRole, f.header, candidates)
	return err
}

// checkTrialCode detects an inferred condition column whose values each have one SOA.
func checkTrialCode(records []record, options Options) error {
	const minMagnitudeCount = 3 // for codes that determine only the magnitude of the SOA
	file := records[0].group.file
	if len(options.Conditions) > 0 || len(file.conditions) == 0 || file.conditions[0] >= file.ownColumnCount {
		return nil
	}
	soas := map[string]float64{}
	magnitudes := map[float64]bool{}
	determinesSign := true
	for _, r := range records {
		name := normalizeValue(r.condition)
		if _, isKnown := soas[name]; !isKnown {
			soas[name] = r.soa
			magnitudes[math.Abs(r.soa)] = true
		}
		if math.Abs(r.soa) != math.Abs(soas[name]) {
			return nil
		}
		determinesSign = determinesSign && r.soa == soas[name]
	}
	if len(soas) < 2 || !determinesSign && len(magnitudes) < minMagnitudeCount {
		return nil
	}
	err := newAmbiguityError(MisleadingColumn, file.location, options,
		"each value of %s has one SOA, so it is a trial code and not a condition",
		quote(file.header[file.conditions[0]]))
	err.addColumnChoices(ConditionRole, file.header, file.findUnusedColumns())
	err.addChoice("there is one condition", func(o *Options) { o.Conditions = []string{NoColumnName} })
	err.UnusedColumns = file.summarizeColumns(file.findUnusedColumns())
	return err
}

// checkCompatibility detects files that cannot be pooled.
func checkCompatibility(files []*scannedFile, options Options) error {
	first := files[0]
	owners := map[string]*scannedFile{}
	for _, file := range files {
		name := normalizeValue(file.fallbackName)
		if other := owners[name]; other != nil && !file.hasRole(ParticipantRole) {
			err := newAmbiguityError(AmbiguousPaths, file.location, options, "it has the same name as %s and no "+
				"participant column, so they may be one participant or two", other.location)
			err.addChoice("each directory is a participant", func(o *Options) { o.PathPattern = "{participant}/*" })
			err.addChoice("files of one name are one participant", func(o *Options) { o.PathPattern = "{participant}" })
			return err
		}
		if !file.hasRole(ParticipantRole) {
			owners[name] = file
		}
		if file.findTask() != first.findTask() {
			return newDataError(IncompatibleFiles, file.location,
				"it holds %s judgments and %s holds %s judgments. Fit them separately",
				file.findTask(), first.location, first.findTask())
		}
		if len(file.conditions) != len(first.conditions) {
			err := newAmbiguityError(IncompatibleFiles, file.location, options,
				"only one of this file and %s has a condition column. Give it the same name in both", first.location)
			err.addChoice("pool the conditions", func(o *Options) { o.Conditions = []string{NoColumnName} })
			return err
		}
	}
	return nil
}
