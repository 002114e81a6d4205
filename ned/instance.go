package ned

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/ned/internal/expr"
	"github.com/passerby-sim/passerby/ned/internal/syntax"
)

// instance is a module or channel while it is being planned. Its parameters
// and submodules are worked out on demand, so they may refer to one another in
// any order.
type instance struct {
	planner *planner
	parent  *instance
	name    string
	index   int
	// sameUntil is the first later index for which anything worked out so far
	// could differ. Elements below it share this instance's plan.
	sameUntil int

	typ        *nedType     // nil if the submodule is left out
	body       *syntax.Body // written at the submodule or connection
	bodySource *source
	origin     Origin
	typeOrigin Origin
	config     *Setting
	isSlot     bool
	loops      *loopVariable // in force at a channel's connection

	values    map[string]*value
	gateSizes []int
	families  []*family
	random    *rand.Rand // for sizes, conditions and indices
}

// value is a parameter's term and where it came from.
type value struct {
	term    expr.Term
	origin  Origin
	setting *Setting // nil unless a scenario wrote it
	pending bool
}

// assignment is one candidate for a value: from NED or from the scenario.
type assignment struct {
	expr    *syntax.Expr
	scope   scope
	setting *Setting
	origin  Origin
}

func (in *instance) steps() []pathStep {
	var steps []pathStep
	for each := in; each != nil; each = each.parent {
		steps = append(steps, pathStep{each.name, each.index, &each.sameUntil})
	}
	slices.Reverse(steps)
	return steps
}

func (in *instance) path() string {
	var names []string
	for _, step := range in.steps() {
		if step.index != kernel.Scalar {
			step.name = fmt.Sprintf("%s[%d]", step.name, step.index)
		}
		names = append(names, step.name)
	}
	return strings.Join(names, ".")
}

// blame is the best place to point at for something that the instance lacks.
func (in *instance) blame() Origin {
	for each := in; each != nil; each = each.parent {
		if each.config != nil && each.config.Origin.File != "" && (each.parent != nil || in.origin.File == "") {
			return each.config.Origin
		}
	}
	return in.origin
}

// standAlone stops the instance and those around it from sharing their plans.
func (in *instance) standAlone() {
	for each := in; each != nil; each = each.parent {
		each.sameUntil = each.index + 1
	}
}

// written lists what NED assigns to a name, from the innermost place outwards.
func (in *instance) written(name string) (found []assignment, err error) {
	add := func(p *syntax.Param, s *source, lexical *instance) {
		if word := p.Value.BareName(); p.Value != nil && word != "default" && word != "ask" {
			origin := s.origin(p.Value.Pos)
			origin.Key = name
			found = append(found, assignment{expr: p.Value, scope: scope{in, lexical, in.loops}, origin: origin})
		}
	}
	steps := append(in.steps(), pathStep{name: name, index: kernel.Scalar})
	for holder, depth := in, 1; holder != nil; holder, depth = holder.parent, depth+1 {
		for body := range holder.bodies() {
			for _, p := range body.Params {
				if holder == in && p.Name == name {
					add(p, body.source, body.lexical)
				} else if holder != in && isPattern(p.Name) {
					pattern, err := in.planner.pattern(p, body.source)
					if err != nil {
						return nil, err
					}
					if pattern.matches(steps[len(steps)-depth:]) {
						add(p, body.source, body.lexical)
					}
				}
			}
		}
	}
	return found, nil
}

// placedBody is a body with the instance whose parameters its bare names mean.
type placedBody struct {
	*syntax.Body
	source  *source
	lexical *instance
}

func (in *instance) bodies() func(func(placedBody) bool) {
	return func(yield func(placedBody) bool) {
		if in.typ != nil {
			for _, t := range in.typ.lineage {
				if !yield(placedBody{&t.decl.Body, t.source, in}) {
					return
				}
			}
		}
		if in.body != nil {
			yield(placedBody{in.body, in.bodySource, in.parent})
		}
	}
}

// decide picks among the candidates for a name. As in OMNeT++, a value that NED
// gives without default() is final. Otherwise the first matching rule wins,
// then the scenario's own setting, then the outermost default.
func (in *instance) decide(name string, written []assignment, setting *Setting) (*assignment, error) {
	var chosen *assignment
	for _, a := range written {
		var isDefault bool
		a.expr, isDefault = a.expr.Default()
		if chosen = &a; !isDefault {
			if setting != nil {
				return nil, setting.Origin.Errorf("cannot be set: %s fixes it", a.origin.Place())
			}
			return chosen, nil
		}
	}
	if ruled := in.planner.rule(append(in.steps(), pathStep{name: name, index: kernel.Scalar})); ruled != nil {
		setting = ruled
	}
	if setting != nil {
		return &assignment{setting: setting, scope: scope{self: in, lexical: in}, origin: setting.Origin}, nil
	}
	return chosen, nil
}

func (a *assignment) compile(textual bool) (*value, error) {
	if a.setting != nil {
		term, err := compileSetting(a.setting, textual, a.scope)
		return &value{term: term, origin: a.origin, setting: a.setting}, err
	}
	// A value that is only handed on keeps the origin that the user knows.
	if holder, name, err := a.scope.parameter(a.expr.Reference()); err == nil && holder != nil {
		handed, err := holder.value(name)
		if err != nil {
			return nil, a.origin.Errorf("%w", err)
		}
		return new(*handed), nil
	}
	term, err := expr.Compile(a.expr, a.scope)
	if err != nil {
		return nil, a.origin.Errorf("%w", err)
	}
	return &value{term: term, origin: a.origin}, nil
}

// value works out a parameter that the type is known to have.
func (in *instance) value(name string) (*value, error) {
	if known := in.values[name]; known != nil {
		if known.pending {
			return nil, fmt.Errorf("parameter %s of %s depends on itself", name, in.path())
		}
		return known, nil
	}
	if in.values == nil {
		in.values = map[string]*value{}
	}
	in.values[name] = &value{pending: true}
	v, err := in.evaluate(in.typ.params[in.typ.param(name)])
	in.values[name] = v
	return v, err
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
		chosen = &assignment{setting: decl.inGo.defaultSetting(), scope: scope{self: in, lexical: in}}
	}
	return chosen, err
}

func (in *instance) evaluate(decl *paramDecl) (*value, error) {
	chosen, err := in.assignmentFor(decl)
	if err != nil {
		return nil, err
	}
	if chosen == nil {
		return nil, in.blame().Errorf("%s (%s) needs a value for %s", in.path(), in.typ.name, decl.name)
	}
	v, err := chosen.compile(decl.textual())
	if err != nil {
		return nil, err
	}
	if v.term.Random() && !decl.volatile {
		in.standAlone()
		var drawn expr.Value
		drawn, err = v.term.Eval(kernel.NewRand(in.planner.design.Seed, in.path(), decl.name))
		v.term = expr.Constant(drawn)
	}
	if err == nil && decl.inGo == nil {
		v.term, err = v.term.Map(decl.coerce)
	}
	if err != nil {
		return nil, v.origin.Errorf("%w", err)
	}
	return v, nil
}

// coerce holds a value to a declaration in NED.
func (d *paramDecl) coerce(v expr.Value) (_ expr.Value, err error) {
	switch d.nedKind {
	case "double":
		number, err := v.In(d.unit)
		return expr.OfNumber(number, d.unit), err
	case "int":
		whole, err := v.WholeIn(d.unit)
		v = expr.OfInt(whole)
		v.Unit = d.unit
		return v, err
	case "bool":
		_, err = v.AsBool()
	case "string":
		_, err = v.AsString()
	case "xml":
		err = fmt.Errorf("xml parameters are not supported")
	}
	return v, err
}
