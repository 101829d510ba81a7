package trials

import (
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const participantField = "participant"

// pathField is a part of a file's path that a pattern names.
type pathField struct{ name, value string }

// pathPattern matches the end of a path. Its zero value matches every path.
type pathPattern struct {
	expression *regexp.Regexp
	names      []string // of the capturing groups
}

var patternTokenPattern = regexp.MustCompile(`\{[^{}/]+\}|\*|[^{}*]+|[{}]`)

// ValidatePathPattern checks the syntax of Options.PathPattern. In a pattern, {participant} matches
// the participant, any other {name} a condition factor, and * any text within one path element.
func ValidatePathPattern(text string) error {
	_, err := compilePathPattern(text)
	return err
}

func compilePathPattern(text string) (pathPattern, error) {
	var pattern pathPattern
	if text == "" {
		return pattern, nil
	}
	expression := `(?:^|/)`
	for _, token := range patternTokenPattern.FindAllString(strings.TrimPrefix(filepath.ToSlash(text), "./"), -1) {
		switch {
		case token == "{" || token == "}":
			return pattern, errors.New("a brace is unmatched: expected fields such as {participant}")
		case token == "*":
			expression += `[^/]*`
		case token[0] == '{':
			expression += `([^/]+?)`
			pattern.names = append(pattern.names, strings.Trim(token, "{}"))
		default:
			expression += regexp.QuoteMeta(token)
		}
	}
	if pattern.names == nil {
		return pattern, errors.New("expected a field such as {participant} or {condition}")
	}
	if !strings.Contains(filepath.Base(text), ".") {
		expression += `(?:\.[^./]+)?`
	}
	var err error
	pattern.expression, err = regexp.Compile(expression + `$`)
	return pattern, err
}

func (p pathPattern) matchPath(path string) (fields []pathField, isMatch bool) {
	if p.expression == nil {
		return nil, true
	}
	values := p.expression.FindStringSubmatch(filepath.ToSlash(makeAbsolute(path)))
	if values == nil {
		return nil, false
	}
	for i, name := range p.names {
		field := pathField{name: name, value: values[i+1]}
		isRepeated := slices.ContainsFunc(fields, func(other pathField) bool {
			return other == field || name == participantField && other.name == name
		})
		if !isRepeated || name == "condition" {
			fields = append(fields, field)
		}
	}
	return fields, true
}

func makeAbsolute(path string) string {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	return absolute
}

func getStem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
