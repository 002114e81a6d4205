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
	typeAsked  bool // an expression has read typename

	loops  *loopVariable // in force at a channel's connection
	source []pathStep    // from the parent to the gate that a channel starts at

	values       map[string]*value
	gateSizes    []int
	families     []*family
	familyByName map[string]*family
	random       *rand.Rand // for sizes, conditions and indices
}

// value is a parameter's term and where it came from.
type value struct {
	term    expr.Term
	origin  Origin
	setting *Setting // nil unless a scenario wrote it
	pending bool
}

func (in *instance) steps() []pathStep {
	var steps []pathStep
	for each := in; each != nil; each = each.parent {
		steps = append(steps, pathStep{name: each.name, index: each.index, sameUntil: &each.sameUntil})
		for _, step := range slices.Backward(each.source) {
			step.sameUntil, step.unordered = &each.sameUntil, true
			steps = append(steps, step)
		}
	}
	slices.Reverse(steps)
	return steps
}

func (in *instance) path() string {
	var names []string
	for _, step := range in.steps() {
		names = append(names, step.String())
	}
	return strings.Join(names, ".")
}

// blame is the best place to point at for something that the instance lacks.
func (in *instance) blame() Origin {
	for each := in; each != nil; each = each.parent {
		if each.config != nil && each.config.Origin.File != "" && (each.parent != nil || each == in) {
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
