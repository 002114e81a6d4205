package ned

import (
	"slices"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/ned/internal/expr"
	"github.com/passerby-sim/passerby/ned/internal/syntax"
)

// assignment is one candidate for a value: from NED or from the scenario.
type assignment struct {
	expr      *syntax.Expr
	isDefault bool
	byPattern bool
	scope     scope
	setting   *Setting
	origin    Origin
}

func nedAssignment(e *syntax.Expr, s scope, from *source) assignment {
	a := assignment{scope: s, origin: from.origin(e.Pos)}
	a.expr, a.isDefault = e.Default()
	return a
}

func (in *instance) assignmentFor(decl *paramDecl) (*assignment, error) {
	written, err := in.written(decl.name)
	if err != nil {
		return nil, err
	}
	setting := in.config.Get(decl.name)
	if setting == nil {
		setting = in.impliedSize(decl.name)
	}
	chosen, err := in.decide(decl.name, written, setting)
	if chosen == nil && err == nil && decl.inGo != nil && !decl.inGo.Required {
		chosen = in.fromScenario(decl.inGo.defaultSetting())
	}
	return chosen, err
}

// written lists what NED assigns to a name, from the innermost place outwards.
func (in *instance) written(name string) (found []assignment, err error) {
	steps := append(in.steps(), pathStep{name: name, index: kernel.Scalar})
	below := 1 // the steps from the holder down to the name
	for holder := in; holder != nil; holder, below = holder.parent, below+len(holder.source)+1 {
		for body := range holder.bodies() {
			if found, err = body.assignments(found, holder, steps[len(steps)-below:]); err != nil {
				return nil, err
			}
		}
	}
	return found, nil
}

// assignments adds what one body of the holder assigns to a path below it.
func (b placedBody) assignments(found []assignment, holder *instance, path []pathStep) ([]assignment, error) {
	name, byPattern, hasDefault := path[len(path)-1].name, len(path) > 1, false
	for _, p := range b.Params {
		if word := p.Value.BareName(); p.Value == nil || word == "default" || word == "ask" {
			continue
		}
		matches := !byPattern && p.Name == name
		if byPattern && isPattern(p.Name) {
			pattern, err := holder.planner.pattern(p, b.source)
			if err != nil {
				return nil, err
			}
			matches = pattern.matches(path)
		}
		if !matches {
			continue
		}
		a := nedAssignment(p.Value, scope{holder, b.lexical, holder.loops}, b.source)
		a.byPattern, a.origin.Key = byPattern, name
		// Among the patterns of one body, the first that matches wins.
		if !a.isDefault || !hasDefault {
			found = append(found, a)
		}
		hasDefault = hasDefault || a.isDefault && byPattern
	}
	return found, nil
}

// decide picks among the candidates for a name. As in OMNeT++, a value that NED
// gives without default() is final. Otherwise the scenario's wins, and then the
// outermost default.
func (in *instance) decide(name string, written []assignment, setting *Setting) (*assignment, error) {
	if at := slices.IndexFunc(written, func(a assignment) bool { return !a.isDefault }); at >= 0 {
		const fixed = "cannot be set: %s fixes it; write default(...) there"
		final, later := &written[at], written[at+1:]
		switch {
		case len(later) > 0 && !later[0].byPattern:
			return nil, later[0].origin.Errorf(fixed, final.origin.Place())
		case setting != nil:
			return nil, setting.Origin.Errorf(fixed, final.origin.Place())
		}
		return final, nil
	}
	var chosen *assignment
	if setting != nil {
		chosen = in.fromScenario(setting)
	} else if len(written) > 0 {
		chosen = &written[len(written)-1]
	}
	rule := in.planner.rule(append(in.steps(), pathStep{name: name, index: kernel.Scalar}))
	if rule == nil {
		return chosen, nil
	}
	if newer := chosen.scenarioSetting(); newer != nil && CompareLayers(newer, rule) > 0 {
		in.planner.noteException(in, name, newer)
		return chosen, nil
	}
	return in.fromScenario(rule), nil
}

func (in *instance) fromScenario(s *Setting) *assignment {
	return &assignment{setting: s, scope: scope{self: in, lexical: in}, origin: s.Origin}
}

// scenarioSetting is the setting that the assignment is, or hands on; or nil.
func (a *assignment) scenarioSetting() *Setting {
	if a == nil {
		return nil
	}
	// A default of Go's is a setting too, but from no file.
	if handed, err := a.handedOn(); handed != nil && err == nil && handed.origin.File != "" {
		return handed.setting
	}
	return a.setting
}

// handedOn is the value of the parameter that the assignment consists of, or nil.
func (a *assignment) handedOn() (*value, error) {
	holder, name := a.scope.parameter(a.expr.Reference())
	if holder == nil {
		return nil, nil
	}
	return holder.value(name)
}

func (a *assignment) compile(textual bool) (*value, error) {
	if a.setting != nil {
		term, err := a.scope.self.planner.expressions.compile(a.setting, textual, a.scope)
		return &value{term: term, origin: a.origin, setting: a.setting}, err
	}
	handed, err := a.handedOn()
	if err != nil {
		return nil, a.origin.Errorf("%w", err)
	}
	if handed != nil {
		return new(*handed), nil // with the origin that the user knows
	}
	term, err := expr.Compile(a.expr, a.scope)
	if err != nil {
		return nil, a.origin.Errorf("%w", err)
	}
	return &value{term: term, origin: a.origin}, nil
}
