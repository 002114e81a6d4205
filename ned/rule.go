package ned

import (
	"maps"
	"slices"
	"strings"

	"github.com/passerby-sim/passerby/kernel"
)

// Rule gives a value to every parameter that its pattern matches. A pattern
// that ends in ".type" fills slots.
type Rule struct {
	Pattern Pattern
	Value   *Setting
}

// Exception is a setting that prevails over a rule, because its layer is higher.
type Exception struct {
	// Pattern matches the parameters that the setting is for.
	Pattern string
	Value   *Setting
}

// rule finds the value of the first rule that matches a parameter.
func (p *planner) rule(steps []pathStep) (first *Setting) {
	if len(p.design.Rules) == 0 {
		return nil
	}
	for _, i := range slices.Backward(p.candidates(steps[len(steps)-1].name)) {
		if rule := p.design.Rules[i]; rule.Pattern.matchesFromRoot(steps) {
			first, p.ruleUsed[i] = rule.Value, true
		}
	}
	return first
}

func (p *planner) candidates(param string) []int {
	found, known := p.rulesFor[param]
	if !known {
		for i, rule := range p.design.Rules {
			if last := &rule.Pattern[len(rule.Pattern)-1]; last.name == anyNames || last.matchesName(param) {
				found = append(found, i)
			}
		}
		p.rulesFor[param] = found
	}
	return found
}

func (p *planner) noteException(in *instance, name string, value *Setting) {
	steps := []string{name}
	for each := in; each != nil; each = each.parent {
		step := pathStep{name: each.name, index: kernel.Scalar}
		if each.parent != nil {
			if f := each.parent.family(each.name); f != nil && f.config != nil && f.config.Shape == List {
				step.index = each.index
			}
		}
		steps = append(steps, step.String())
	}
	slices.Reverse(steps)
	p.exceptions[strings.Join(steps, ".")] = value
}

func (p *planner) listExceptions() (list []Exception) {
	for _, pattern := range slices.Sorted(maps.Keys(p.exceptions)) {
		list = append(list, Exception{pattern, p.exceptions[pattern]})
	}
	return list
}

func (p *planner) checkRulesUsed() {
	for i, rule := range p.design.Rules {
		if p.ruleUsed[i] || p.faults.Full() {
			continue
		}
		hint := ""
		name := rule.Pattern[len(rule.Pattern)-1].name
		if _, exists := p.rulesFor[name]; !exists {
			hint = Suggest(strings.Replace(name, "typename", TypeKey, 1), slices.Collect(maps.Keys(p.rulesFor)))
		}
		p.faults.Add(rule.Value.Origin.Errorf("matches no parameter that can be set%s", hint))
	}
}
