package trials

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
)

var (
	// namePartPattern matches a part of a file name, with the separators after it.
	namePartPattern   = regexp.MustCompile(`([^-_. ]+)([-_. ]*)`)
	repetitionPattern = regexp.MustCompile(`(?i)^(block|blk|b|run|r|session|sess?|part|day)?\d+$`)
)

// checkCrossedPaths detects file names that encode both the participant and a second variable.
func checkCrossedPaths(files []*scannedFile, options Options) error {
	first := files[0]
	hasParticipants := first.hasRole(ParticipantRole) || options.Participant != ""
	hasConditions := len(first.conditions) > 0 || len(options.Conditions) > 0
	if options.PathPattern != "" || len(options.Sheets) > 1 || hasParticipants && hasConditions {
		return nil
	}
	// parts[0] holds each file's directory, and parts[i] the ith part of each file's name.
	parts := [][]string{nil}
	for _, file := range files {
		parts[0] = append(parts[0], filepath.Base(filepath.Dir(makeAbsolute(file.path))))
		for i, match := range namePartPattern.FindAllStringSubmatch(getStem(file.path), -1) {
			if i+1 == len(parts) {
				parts = append(parts, nil)
			}
			parts[i+1] = append(parts[i+1], match[1])
		}
	}
	parts = slices.DeleteFunc(parts, func(values []string) bool { return len(values) < len(files) })
	left, right, isCrossed := findCrossedParts(parts)
	if !isCrossed {
		return nil
	}
	isLabel := func(part string) bool { return !repetitionPattern.MatchString(part) }
	isRepetition := !slices.ContainsFunc(parts[right], isLabel)
	if hasParticipants && isRepetition && !slices.Contains(parts[right], first.getFirstParticipant()) {
		return nil
	}
	leftValues := quoteAll(listDistinct(parts[left]))
	rightValues := quoteAll(listDistinct(parts[right]))
	err := newAmbiguityError(AmbiguousPaths, first.location, options,
		"the file paths cross %s with %s, so a file is probably one block of a participant", leftValues, rightValues)
	addPattern := func(label, leftField, rightField string) {
		pattern := formatPathPattern(first.path, len(parts), map[int]string{left: leftField, right: rightField})
		err.addChoice(label, func(o *Options) { o.PathPattern = pattern })
	}
	leftExample := quote(parts[left][0])
	rightExample := quote(parts[right][0])
	addPattern(fmt.Sprintf("%s is a participant and %s a condition", leftExample, rightExample),
		"{participant}", "{condition}")
	addPattern(fmt.Sprintf("%s is a condition and %s a participant", leftExample, rightExample),
		"{condition}", "{participant}")
	addPattern(leftExample+" is a participant, whose files are pooled", "{participant}", "*")
	addPattern(rightExample+" is a participant, whose files are pooled", "*", "{participant}")
	if first.hasRole(ParticipantRole) {
		err.addChoice("the files of a participant are pooled", func(o *Options) {
			o.Conditions = []string{NoColumnName}
		})
	} else {
		err.addChoice("each file is a participant", func(o *Options) {
			o.Participant = NoColumnName
			if !hasConditions {
				o.Conditions = []string{NoColumnName}
			}
		})
	}
	return err
}

// findCrossedParts returns two path parts that both repeat, and occur in most combinations. One is
// the first varying part of the name, so that the parts of a later timestamp do not count.
func findCrossedParts(parts [][]string) (left, right int, isCrossed bool) {
	const minCoverage = 0.7
	firstVarying := slices.IndexFunc(parts[1:], func(values []string) bool { return len(listDistinct(values)) > 1 }) + 1
	if firstVarying == 0 {
		return 0, 0, false
	}
	for offset := 1; offset < len(parts); offset++ {
		other := (firstVarying + offset) % len(parts)
		pairs := make([]string, len(parts[other]))
		for i, value := range parts[other] {
			pairs[i] = value + "/" + parts[firstVarying][i]
		}
		firstCount := len(listDistinct(parts[firstVarying]))
		otherCount := len(listDistinct(parts[other]))
		pairCount := len(listDistinct(pairs))
		if pairCount > max(firstCount, otherCount) && float64(pairCount) >= minCoverage*float64(firstCount*otherCount) {
			return min(firstVarying, other), max(firstVarying, other), true
		}
	}
	return 0, 0, false
}

// formatPathPattern returns a pattern for paths like path, with fields at the given part indices.
func formatPathPattern(path string, partCount int, fields map[int]string) string {
	var pattern string
	if fields[0] != "" {
		pattern = fields[0] + "/"
	}
	lastIndex := 0
	for index := range fields {
		lastIndex = max(lastIndex, index)
	}
	for i, match := range namePartPattern.FindAllStringSubmatch(getStem(path), lastIndex) {
		field := fields[i+1]
		if field == "" {
			field = "*"
		}
		pattern += field
		if i+1 < lastIndex {
			pattern += match[2]
		} else if lastIndex < partCount-1 {
			pattern += match[2] + "*"
		}
	}
	return pattern + filepath.Ext(path)
}

func listDistinct(values []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}
