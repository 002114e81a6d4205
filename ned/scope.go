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

// Resolve implements expr.Scope.
func (s scope) Resolve(path []*syntax.Step) (expr.Term, error) {
	first, name := path[0], path[len(path)-1].Name
	if v := s.loop(name); v != nil && len(path) == 1 {
		v.reads++
		return expr.Constant(expr.OfInt(int64(v.value))), nil
	}
	if first.Call {
		v, err := s.call(first)
		return expr.Constant(v), err
	}
	holder, err := s.holder(path)
	if err != nil {
		return expr.Term{}, err
	}
	if len(path) == 1 && (name == "index" || name == "typename") {
		holder = s.self
	}
	switch {
	case name == "index":
		v, err := holder.readIndex()
		return expr.Constant(v), err
	case name == "typename":
		if holder.typeAsked = true; holder.typ == nil {
			return expr.Constant(expr.OfString("")), nil
		}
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

func (in *instance) readIndex() (expr.Value, error) {
	if in.index == kernel.Scalar {
		return expr.Value{}, fmt.Errorf("%s has no index: it is not in a vector", in.path())
	}
	in.sameUntil = in.index + 1
	return expr.OfInt(int64(in.index)), nil
}

// call evaluates the functions that are about the network.
func (s scope) call(f *syntax.Step) (expr.Value, error) {
	switch takesName := f.Name == "sizeof" || f.Name == "exists"; {
	case takesName && (len(f.Args) != 1 || f.Args[0].Reference() == nil):
		return expr.Value{}, fmt.Errorf("%s takes the name of a gate or submodule", f.Name)
	case takesName:
		size, err := s.sizeOf(f.Args[0].Reference())
		if f.Name == "exists" {
			return expr.OfBool(size > 0), err
		}
		return expr.OfInt(int64(size)), err
	case f.Args != nil:
	case f.Name == "index":
		return s.self.readIndex()
	case f.Name == "parentIndex" && s.self.parent != nil:
		return s.self.parent.readIndex()
	case f.Name == "fullName":
		s.self.sameUntil = s.self.index + 1
		return expr.OfString(pathStep{name: s.self.name, index: s.self.index}.String()), nil
	case f.Name == "fullPath":
		s.self.standAlone()
		return expr.OfString(s.self.path()), nil
	}
	return expr.Value{}, fmt.Errorf("function %s is not supported", f.Name)
}

// parameter finds the holder of a parameter, if the path names one.
func (s scope) parameter(path []*syntax.Step) (*instance, string) {
	if path == nil {
		return nil, ""
	}
	last := path[len(path)-1]
	if holder, err := s.holder(path); err == nil && !last.Call && last.Index == nil &&
		s.loop(last.Name) == nil && holder.typ != nil && holder.typ.param(last.Name) >= 0 {
		return holder, last.Name
	}
	return nil, ""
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
			f, index, err := at.element(step.Name, step.Index, s.integer)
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

// element resolves "name" or "name[index]" among the submodules.
func (in *instance) element(name string, index *syntax.Expr, evaluate func(*syntax.Expr) (int, error)) (*family, int, error) {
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
	i, err := evaluate(index)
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
		return f.sizeIfPresent()
	}
	if holder.typ != nil {
		if at := holder.typ.gate(name); at >= 0 && at < len(holder.gateSizes) {
			return holder.gateSizeNow(at), nil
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
