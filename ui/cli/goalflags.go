package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"overlook/fit"
	"overlook/model/psychometric"
	"overlook/sim/study"
)

// maxEffectBound is the exclusive upper limit of --smallest-effect and --rope.
const maxEffectBound = 1e9

// goalFlags describe what a simulated study must show.
type goalFlags struct {
	quantities     []string
	minEffectSizes []string
	ropes          []string
}

func addGoalFlags(command *cobra.Command) *goalFlags {
	g := new(goalFlags)
	flags := command.Flags()
	flags.StringArrayVar(&g.quantities, "quantity", nil,
		"detect an effect in `NAME`: a parameter, vp, vr, pss or width; repeatable (default: the first parameter)")
	flags.StringArrayVar(&g.minEffectSizes, "smallest-effect", nil,
		"the smallest effect of interest in the quantity's unit, as `[NAME=]SIZE`; repeatable (default: 0)")
	flags.StringArrayVar(&g.ropes, "rope", nil,
		"show equivalence, with an HDI within ±HALF, as `NAME=HALF`; repeatable")
	return g
}

// ruleSet collects one decision rule per quantity of a model, in the order of first mention.
type ruleSet struct {
	model psychometric.Model
	rules []study.DecisionRule
}

// findOrAddRule returns the rule of the quantity name. The pointer is valid until the next call.
func (s *ruleSet) findOrAddRule(name string) (*study.DecisionRule, error) {
	quantity, err := fit.FindContrastedQuantity(s.model, name)
	if err != nil {
		return nil, err
	}
	index := slices.IndexFunc(s.rules, func(rule study.DecisionRule) bool { return rule.Quantity == quantity.Name })
	if index < 0 {
		index = len(s.rules)
		s.rules = append(s.rules, study.DecisionRule{Quantity: quantity.Name})
	}
	return &s.rules[index], nil
}

// parseRules returns a rule for each quantity that a flag names, or else one for the model's first parameter.
func (g *goalFlags) parseRules(model psychometric.Model) ([]study.DecisionRule, error) {
	set := &ruleSet{model: model}
	for _, name := range g.quantities {
		_, err := set.findOrAddRule(name)
		if err != nil {
			return nil, wrapUsageError(err)
		}
	}
	for _, text := range g.minEffectSizes {
		rule, size, err := g.parseBound(set, "--smallest-effect", text)
		if err != nil {
			return nil, err
		}
		rule.MinEffectSize = size
	}
	for _, text := range g.ropes {
		rule, halfWidth, err := g.parseBound(set, "--rope", text)
		if err != nil {
			return nil, err
		}
		if halfWidth == 0 {
			return nil, newUsageError("invalid --rope %q: expected a positive half-width", text)
		}
		if rule.MinEffectSize > 0 {
			return nil, newUsageError("%s has both --smallest-effect and --rope: expected one goal for it",
				rule.Quantity)
		}
		rule.ROPEHalfWidth = halfWidth
	}
	if len(set.rules) == 0 {
		_, err := set.findOrAddRule(model.Parameters[0].Name)
		return set.rules, wrapUsageError(err)
	}
	return set.rules, nil
}

// parseBound parses a flag's [NAME=]NUMBER, and returns the rule to which it applies. Without a name, that is
// the rule of the only --quantity, or else of the model's first parameter.
func (g *goalFlags) parseBound(set *ruleSet, flagName, text string) (*study.DecisionRule, float64, error) {
	name, bound, isValid := parseNamedNumber(text)
	if !isValid || !(bound >= 0 && bound < maxEffectBound) {
		return nil, 0, newUsageError("invalid %s %q: expected a value in [0, %g), such as w=0.02",
			flagName, text, maxEffectBound)
	}
	if name == "" {
		switch len(g.quantities) {
		case 0:
			name = set.model.Parameters[0].Name
		case 1:
			name = g.quantities[0]
		default:
			return nil, 0, newUsageError("%s %s is ambiguous with several --quantity flags: expected NAME=%[2]s",
				flagName, text)
		}
	}
	rule, err := set.findOrAddRule(name)
	return rule, bound, wrapUsageError(err)
}
