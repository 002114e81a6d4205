package compare

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/passerby-sim/passerby/modules"
	"github.com/passerby-sim/passerby/ned"
	"github.com/passerby-sim/passerby/ned/scenario"
)

// scenario is that of one run; a tick of 0 means the event engine. It also
// lists the values that would have made the comparison unfair.
func (s *Study) scenario(repeat int, tick float64) (sc *scenario.Scenario, setAside []ned.Value, err error) {
	choice, engine := scenario.Choice{Run: s.Run, Engine: scenario.Ticks, Unrounded: true}, modules.Vocabulary.TickEngine
	if tick == 0 {
		choice.Engine, engine = scenario.Events, modules.Vocabulary.EventEngine
	}
	if sc, err = s.Source.Scenario(choice); err != nil {
		return nil, nil, err
	}
	d, catalog := &sc.Design, s.Simulator.Catalog()
	d.Seed += int64(repeat)
	force(d, "engine.type", engine, ned.Origin{File: "compare", Key: "engine"})
	if tick == 0 {
		dropRulesFor(d, catalog.Type(modules.Vocabulary.TickEngine))
	} else {
		force(d, "tick", strconv.FormatFloat(tick, 'f', -1, 64)+"s", ned.Origin{File: "--ticks"})
	}
	setAside, err = makeFair(d, catalog)
	return sc, setAside, err
}

// force sets a parameter over anything that the scenario says.
func force(d *ned.Design, pattern, text string, origin ned.Origin) {
	parsed, _ := ned.ParsePattern(pattern) // made of parameters' names, so sound
	d.Rules = slices.Insert(d.Rules, 0, &ned.Rule{Pattern: parsed, Value: &ned.Setting{Name: pattern, Text: text, Origin: origin}})
}

// dropRulesFor removes the rules for a type that the run does not have, which
// would be taken for slips.
func dropRulesFor(d *ned.Design, absent *ned.Type) {
	d.Rules = slices.DeleteFunc(d.Rules, func(r *ned.Rule) bool {
		return slices.ContainsFunc(absent.Params, func(p *ned.Param) bool { return strings.HasSuffix(r.Value.Name, "."+p.Name) })
	})
}

// fairValues are the defaults of the parameters that imitate the ONE's ticks,
// and of the one with which any change of timing sends every host elsewhere.
func fairValues(catalog *ned.Catalog) map[string]string {
	fair := map[string]string{"javaStreams": "false"}
	for _, t := range catalog.Types() {
		for _, p := range t.Params {
			if _, rounds := p.Tag.Lookup("oneTicks"); rounds {
				fair[p.Name] = p.Default
			}
		}
	}
	return fair
}

var errFixed = errors.New("compare must set this aside, and NED fixes it; put the value in default(...)")

// makeFair gives those parameters their defaults, and returns what it replaced.
func makeFair(d *ned.Design, catalog *ned.Catalog) (setAside []ned.Value, err error) {
	plan, err := catalog.Plan(d)
	if err != nil {
		return nil, err
	}
	fair := fairValues(catalog)
	if setAside = unfairValues(nil, plan, fair); setAside == nil {
		return nil, nil
	}
	for _, v := range setAside {
		force(d, "**."+v.Name, fair[v.Name], v.Origin)
	}
	plan, err = catalog.Plan(d)
	if unmatched, ok := errors.AsType[*ned.Error](err); ok {
		return nil, unmatched.Origin.Errorf("%w", errFixed)
	}
	if err != nil {
		return nil, err
	}
	if left := unfairValues(nil, plan, fair); left != nil {
		return nil, left[0].Origin.Errorf("%w", errFixed)
	}
	return setAside, nil
}

// unfairValues appends the first unfair value of each name.
func unfairValues(found []ned.Value, plan *ned.Plan, fair map[string]string) []ned.Value {
	for _, v := range plan.Values {
		text, matters := fair[v.Name]
		if matters && v.Text != text && !slices.ContainsFunc(found, func(earlier ned.Value) bool { return earlier.Name == v.Name }) {
			found = append(found, v)
		}
	}
	for _, part := range plan.Parts {
		found = unfairValues(found, part.Plan, fair)
	}
	return found
}
