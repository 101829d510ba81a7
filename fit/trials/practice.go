package trials

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

// checkPracticeTrials detects practice trials that would be pooled with the others.
func checkPracticeTrials(columns []*unusedColumn, location Location, options Options) error {
	for _, column := range columns {
		isIndicator := len(column.values) == 2 && practicePattern.MatchString(joinWords(removeAnnotation(column.name)))
		// PsychoPy prefixes every variable of a practice loop, as in "practice.thisRepN".
		isIndicator = isIndicator && !strings.Contains(column.name, ".") && !isOutcomeName(column.name)
		if len(column.values) < 2 || column.practice == "" && !isIndicator {
			continue
		}
		err := newAmbiguityError(PracticeTrials, location, options,
			"%s has the values %s, so practice trials would be pooled with the others",
			quote(column.name), quoteAll(column.listValues()))
		candidates := column.listValues()
		if column.practice != "" {
			candidates = []string{column.practice}
		}
		for _, value := range candidates {
			err.addExclusionChoice(column.reference, value)
		}
		if !column.isTruncated {
			err.addChoice(quote(column.name)+" is a condition", func(o *Options) {
				o.Conditions = append(column.listConditionReferences(), column.reference)
			})
		}
		return err.addSkipValidationChoice()
	}
	return nil
}

// checkPracticeLoops detects trials of a PsychoPy practice loop that would be pooled with the others.
func checkPracticeLoops(files []*scannedFile, options Options) error {
	for _, file := range files {
		for _, loop := range file.practiceLoops {
			if loop.insideCount == 0 || loop.outsideCount == 0 {
				continue
			}
			err := newAmbiguityError(PracticeTrials, file.location, options,
				"%s is set in %d of %d trials, so practice trials would be pooled with the others",
				quote(file.header[loop.column]), loop.insideCount, loop.insideCount+loop.outsideCount)
			err.addChoice("keep the rows in which it is empty", func(o *Options) {
				o.Where = append(o.Where, Match{Column: file.header.getReference(loop.column)})
			})
			return err.addSkipValidationChoice()
		}
	}
	return nil
}

// checkSPSSFilter detects the cases that SPSS's "Select Cases" excluded, which its exports still contain.
func checkSPSSFilter(columns []*unusedColumn, location Location, options Options) error {
	for _, column := range columns {
		if !strings.EqualFold(column.name, "filter_$") || len(column.values) < 2 {
			continue
		}
		err := newAmbiguityError(AmbiguousHiddenRows, location, options,
			"%s has the values %s, so some rows were filtered out in SPSS",
			quote(column.name), quoteAll(column.listValues()))
		// An export may hold value labels in place of codes.
		selected := cmp.Or(column.values["selected"], "1")
		err.addChoice("keep the selected rows", func(o *Options) {
			o.Where = append(o.Where, Match{Column: column.reference, Value: selected})
		})
		return err.addSkipValidationChoice()
	}
	return nil
}

// listConditionReferences returns the condition columns in use, to which this column may be added.
func (c *unusedColumn) listConditionReferences() []string {
	var first *scannedFile
	for file := range c.indices {
		if first == nil || file.path < first.path {
			first = file
		}
	}
	var references []string
	for _, column := range first.conditions {
		references = append(references, first.header.getReference(column))
	}
	return references
}

// checkPracticeFiles detects files that are named like practice, among others that are not.
func checkPracticeFiles(files []*scannedFile, options Options) error {
	var practicePaths []string
	for _, file := range files {
		name := filepath.Base(filepath.Dir(file.path)) + " " + getStem(file.path)
		fields := file.values[file.ownColumnCount:]
		if file.fileName != noColumn {
			fields = file.values[file.ownColumnCount:file.fileName]
		}
		isNamedByPattern := slices.ContainsFunc(fields, func(field distinctValues) bool {
			return slices.ContainsFunc(field.cells, isPracticeLabel)
		})
		if practicePattern.MatchString(joinWords(name)) && !isNamedByPattern && len(file.groups) > 0 {
			practicePaths = append(practicePaths, file.path)
		}
	}
	if len(practicePaths) == 0 || len(practicePaths) == len(files) || options.TrustCoding {
		return nil
	}
	return newAmbiguityError(PracticeTrials, joinPaths(practicePaths), options, "the name suggests practice trials, "+
		"which would be pooled with the others. If they are, omit such files").addSkipValidationChoice()
}
