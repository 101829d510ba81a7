package trials

import (
	"regexp"
	"strings"
	"unicode"
)

// newNamePattern matches a normalized name that consists of one of stems and filler words.
func newNamePattern(stems string) *regexp.Regexp {
	const fillers = `id|idx|index|identifier|number|num|no|nr|code|name|label|initials|of|in|` +
		`ms|msec|milliseconds?|s|secs?|seconds?|frames?`
	return regexp.MustCompile(`^(numberof|num)?(` + stems + `)(` + fillers + `)*$`)
}

// defaultNamePatterns match the conventional column names, after normalizeColumnName.
var defaultNamePatterns = [roleCount]*regexp.Regexp{
	ParticipantRole: newNamePattern(`participant|subject|subj|sub|sbj|observer|person|pid|sid|ppn?|ppt|vpn?|` +
		`part(id|idx|no|nr|num|number|code)`),
	ConditionRole: newNamePattern(`condition|cond`),
	SOARole:       newNamePattern(`soa|stimulusonsetasynchrony|asynchrony`),
	ResponseRole: newNamePattern(`response|resp|answer|choice|judge?ment|responsekey|respkeys?|keyresp|keyrespkeys|` +
		`probefirstresponse|probefirst`),
	CountRole:        newNamePattern(`probefirst|probefirstcount|countprobefirst|nprobefirst|probefirstresponses`),
	SimultaneousRole: newNamePattern(`simultaneous|simultaneouscount|nsimultaneous`),
	TrialsRole: regexp.MustCompile(`^n$|` +
		newNamePattern(`trials|ntrials|repetitions|reps|total|totaltrials|trialcount|count|freq|frequency`).String()),
}

// fallbackNamePatterns match a name's words, joined by spaces. They apply if no default name matches.
var fallbackNamePatterns = [roleCount]*regexp.Regexp{
	ParticipantRole: regexp.MustCompile(`^(id|s ?(id|no|nr|num)|p (id|no|nr|num)|prolific ?pid|worker ?id)$|` +
		`\b(particip|subj|sujet|observer|proband|volunteer|respondent|patient|listener|versuchsperson|teilnehmer)`),
	SOARole:      regexp.MustCompile(`\bsoa\b`),
	ResponseRole: regexp.MustCompile(`. (resp|keys)$|^simultane(ous|ity)$`), // E-Prime's and PsychoPy's suffixes
}

// These patterns also match a name's words, joined by spaces.
var (
	// attributePattern matches a property of a participant, such as "subject age", rather than an identifier.
	attributePattern = regexp.MustCompile(`\b(subjective|age|sex|gender|hand|handedness|group|type|resp|response|` +
		`answer|choice|rt|time|date|device|os|browser|status|monitor|viewport|timezone|count|notes?|comments?)\b`)
	accuracyPattern     = regexp.MustCompile(`\b(acc|accuracy|accurate|corr|(is|in|n)?correct(ness)?|hits?|errors?)\b`)
	simultaneityPattern = regexp.MustCompile(`\b(n?simult|a?synch?\b|a?synchronous|synchrony|sj\b|same\b|together)`)
	// undecidedPattern matches other names for the third response of a ternary task.
	undecidedPattern = regexp.MustCompile(`\b(n?(sim|same|sync|equal|both|ties?|unsure|uncertain|undecided|neither)|` +
		`not sure|don ?t know|gleich\w*)\b`)
	practicePattern = regexp.MustCompile(`\b(is)?(pract?|practi[cs]e|train(ing)?|warm ?up|familiari\w+)\b`)
	// outcomePattern matches a measurement that may depend on the response.
	outcomePattern = regexp.MustCompile(`\b(conf|confidence|rating|rt|feedback|score|reward|resp|response|pas)\b`)
	filterPattern  = regexp.MustCompile(`pract|train|warm|phase|exclu|outlier|valid|error`)
)

var (
	annotationPattern = regexp.MustCompile(`[(\[].*`)
	// practiceLegendPattern captures the code in a name such as "type (0 = practice, 1 = main)". It
	// accepts a common transposition.
	practiceLegendPattern = regexp.MustCompile(`(?i)(\w+) ?[=:] ?(p(ra|ar)cti[cs]e|training|warm.?up)\b`)
	// loopCounterPattern matches a PsychoPy loop's counter, which is empty outside the loop.
	loopCounterPattern = regexp.MustCompile(`\.this(N|RepN|TrialN)$`)
	wordPattern        = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+|\pL+|\d+`)
	acronymPattern     = regexp.MustCompile(`(\p{Lu}{2,})(\p{Lu}\p{Ll}{3,})`)
)

// joinWords splits name at punctuation and changes of case, and joins its lower-case words with spaces.
func joinWords(name string) string {
	words := wordPattern.FindAllString(acronymPattern.ReplaceAllString(name, "$1 $2"), -1)
	return strings.ToLower(strings.Join(words, " "))
}

func removeAnnotation(name string) string { return annotationPattern.ReplaceAllString(name, "") }

// normalizeColumnName keeps the letters and digits of name, in lower case.
func normalizeColumnName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}
