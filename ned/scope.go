package ned

import (
	"errors"
	"fmt"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/ned/internal/expr"
	"github.com/passerby-sim/passerby/ned/internal/syntax"
)

// scope gives meaning to the names in an expression. In a submodule's body
// "this" and "index" mean the submodule, while bare names belong to the
// compound module around it.
type scope struct {
	self    *instance
	lexical *instance
	loops   *loopVariable
}

// loopVariable is a list of the for loops in force, innermost first.
type loopVariable struct {
	name  string
	value int
	reads int
	outer *loopVariable
}

func (s scope) loop(name string) *loopVariable {
	v := s.loops
	for v != nil && v.name != name {
		v = v.outer
	}
	return v
}

// Resolve implements expr.Scope.
func (s scope) Resolve(path []*syntax.Step) (expr.Term, error) {
	first, name := path[0], path[len(path)-1].Name
	if v := s.loop(name); v != nil && len(path) == 1 {
		v.reads++
		return expr.Constant(expr.OfInt(int64(v.value))), nil
	}
	if first.Call {
		if len(first.Args) != 1 || first.Args[0].Reference() == nil {
			return expr.Term{}, fmt.Errorf("%s takes the name of a gate or submodule", first.Name)
		}
		size, err := s.sizeOf(first.Args[0].Reference())
		if first.Name == "exists" {
			return expr.Constant(expr.OfBool(size > 0)), err
		}
		return expr.Constant(expr.OfInt(int64(size))), err
	}
	holder, err := s.holder(path)
	if err != nil {
		return expr.Term{}, err
	}
	if len(path) == 1 && (name == "index" || name == "typename") {
		holder = s.self
	}
	switch {
	case name == "index" && holder.index != kernel.Scalar:
		holder.sameUntil = holder.index + 1
		return expr.Constant(expr.OfInt(int64(holder.index))), nil
	case name == "index":
		return expr.Term{}, fmt.Errorf("%s has no index: it is not in a vector", holder.path())
	case name == "typename" && holder.typ == nil:
		return expr.Constant(expr.OfString("")), nil
	case name == "typename":
		return expr.Constant(expr.OfString(holder.typ.name)), nil
	case holder.typ == nil:
		return expr.Term{}, fmt.Errorf("%s does not exist here", holder.path())
	case holder.typ.param(name) < 0 || path[len(path)-1].Call || path[len(path)-1].Index != nil:
		return expr.Term{}, fmt.Errorf("%s is neither a value nor a parameter of %s%s",
			name, holder.typ.name, Suggest(name, holder.typ.paramNames()))
	}
	v, err := holder.value(name)
	if err != nil {
		return expr.Term{}, err
	}
	return v.term, nil
}

// parameter finds the holder of a parameter, if the path names one.
func (s scope) parameter(path []*syntax.Step) (holder *instance, name string, err error) {
	if path == nil {
		return nil, "", nil
	}
	last := path[len(path)-1]
	if holder, err = s.holder(path); err != nil || last.Call || last.Index != nil ||
		s.loop(last.Name) != nil || holder.typ == nil || holder.typ.param(last.Name) < 0 {
		return nil, "", err
	}
	return holder, last.Name, nil
}

// holder follows all steps of a path but the last.
func (s scope) holder(path []*syntax.Step) (*instance, error) {
	at := s.lexical
	for i, step := range path[:len(path)-1] {
		if i == 0 && (step.Name == "this" || step.Name == "parent") {
			at = s.self
		}
		switch step.Name {
		case "this":
		case "parent":
			if at = at.parent; at == nil {
				return nil, errors.New("the network has no parent")
			}
		default:
			f, index, err := s.element(at, step.Name, step.Index)
			if err != nil {
				return nil, err
			}
			if at, err = f.exactly(index); err != nil {
				return nil, err
			}
		}
	}
	return at, nil
}

// element resolves "name" or "name[index]" among the submodules of in.
func (s scope) element(in *instance, name string, index *syntax.Expr) (*family, int, error) {
	f := in.family(name)
	if f == nil {
		return nil, 0, fmt.Errorf("%s has no submodule %s%s", in.path(), name, Suggest(name, in.familyNames()))
	}
	size, err := f.size()
	switch {
	case err != nil:
		return nil, 0, err
	case f.isVector() && index == nil:
		return nil, 0, fmt.Errorf("%s is a vector and needs an index", name)
	case index == nil:
		return f, 0, nil
	case !f.isVector():
		return nil, 0, fmt.Errorf("%s is no vector", name)
	}
	i, err := s.integer(index)
	if err == nil && (i < 0 || i >= size) {
		err = fmt.Errorf("%s[%d] does not exist: the vector has %d elements", name, i, size)
	}
	return f, i, err
}

func (s scope) sizeOf(path []*syntax.Step) (int, error) {
	holder, err := s.holder(path)
	if err != nil {
		return 0, err
	}
	name := path[len(path)-1].Name
	if f := holder.family(name); f != nil {
		if f.isVector() {
			return f.size()
		}
		only, err := f.exactly(0)
		if err != nil || only.typ == nil {
			return 0, err
		}
		return 1, nil
	}
	if holder.typ != nil {
		if at := holder.typ.gate(name); at >= 0 && at < len(holder.gateSizes) {
			return holder.gateSizes[at], nil
		}
	}
	return 0, fmt.Errorf("%s has no gate or submodule %s whose size is known here", holder.path(), name)
}

// constant evaluates an expression that shapes the network.
func (s scope) constant(e *syntax.Expr) (expr.Value, error) {
	term, err := expr.Compile(e, s)
	if err != nil {
		return expr.Value{}, err
	}
	if !term.Random() {
		return term.Eval(nil)
	}
	if s.self.random == nil {
		s.self.standAlone()
		s.self.random = kernel.NewRand(s.self.planner.design.Seed, s.self.path(), "")
	}
	return term.Eval(s.self.random)
}

func (s scope) integer(e *syntax.Expr) (int, error) {
	v, err := s.constant(e)
	if err != nil {
		return 0, err
	}
	whole, err := v.WholeIn("")
	return int(whole), err
}

func (s scope) boolean(e *syntax.Expr) (bool, error) {
	v, err := s.constant(e)
	if err != nil {
		return false, err
	}
	return v.AsBool()
}
