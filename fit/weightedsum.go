package fit

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// WeightedSum is a named, weighted sum of conditions.
type WeightedSum struct {
	Name  string
	Terms []Term
}

// Term is one condition of a WeightedSum.
type Term struct {
	Weight    float64
	Condition string
}

// termPattern matches a sign, an optional coefficient, and a name that is quoted or free of operators.
var termPattern = regexp.MustCompile(`^\s*([+-]?)\s*(?:(\d+\.?\d*|\.\d+)\s*\*\s*)?(?:"([^"]+)"|([^\s"*+-][^"*+-]*))\s*`)

// ParseWeightedSum reads a definition such as `NAME=a+b-0.5*c-"no-cue"`.
func ParseWeightedSum(text string) (WeightedSum, error) {
	const maxWeight = 1e6
	name, rest, _ := strings.Cut(text, "=")
	sum := WeightedSum{Name: strings.TrimSpace(name)}
	for sum.Name != "" {
		match := termPattern.FindStringSubmatch(rest)
		if match == nil || match[1] == "" && len(sum.Terms) > 0 {
			break
		}
		weight, err := strconv.ParseFloat(match[1]+cmp.Or(match[2], "1"), 64)
		if err != nil || math.Abs(weight) > maxWeight {
			break
		}
		sum.Terms = append(sum.Terms, Term{Weight: weight, Condition: strings.TrimSpace(match[3] + match[4])})
		rest = rest[len(match[0]):]
		if rest == "" {
			return sum, nil
		}
	}
	return WeightedSum{}, fmt.Errorf(
		`%q is not a weighted sum of conditions: expected a form such as NAME=a+b-0.5*c-"no-cue"`, text)
}

// String is the inverse of ParseWeightedSum.
func (s WeightedSum) String() string {
	var builder strings.Builder
	for _, term := range s.Terms {
		if term.Weight >= 0 {
			builder.WriteByte('+')
		}
		fmt.Fprintf(&builder, `%s*"%s"`, strconv.FormatFloat(term.Weight, 'f', -1, 64), term.Condition)
	}
	return s.Name + "=" + strings.TrimPrefix(builder.String(), "+")
}
