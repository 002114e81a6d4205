package expr

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"

	"github.com/passerby-sim/passerby/ned/internal/syntax"
)

// Term is a compiled expression: a constant, or something to draw.
type Term struct {
	value Value
	draw  func(*rand.Rand) (Value, error)
}

// Constant wraps a value.
func Constant(v Value) Term { return Term{value: v} }

// Random reports whether Eval needs a random stream.
func (t Term) Random() bool { return t.draw != nil }

// Eval gives the term's value, a new one each time if it is random.
func (t Term) Eval(r *rand.Rand) (Value, error) {
	if t.draw == nil {
		return t.value, nil
	}
	return t.draw(r)
}

// String writes a constant as an expression would.
func (t Term) String() string {
	if t.Random() {
		return "(drawn at each use)"
	}
	return t.value.String()
}

// Map applies f to each value of the term.
func (t Term) Map(f func(Value) (Value, error)) (Term, error) {
	return combine(false, []Term{t}, func(v []Value, _ *rand.Rand) (Value, error) { return f(v[0]) })
}

// ListOf makes a list from terms.
func ListOf(items []Term) (Term, error) {
	return combine(false, items, func(v []Value, _ *rand.Rand) (Value, error) {
		return Value{Kind: List, Items: append([]Value{}, v...)}, nil
	})
}

// combine folds constants at once and defers everything else.
func combine(random bool, parts []Term, f func([]Value, *rand.Rand) (Value, error)) (Term, error) {
	values := make([]Value, len(parts))
	draw := func(r *rand.Rand) (_ Value, err error) {
		for i, part := range parts {
			if values[i], err = part.Eval(r); err != nil {
				return Value{}, err
			}
		}
		return f(values, r)
	}
	for _, part := range parts {
		random = random || part.Random()
	}
	if random {
		return Term{draw: draw}, nil
	}
	value, err := draw(nil)
	return Constant(value), err
}

// Scope gives meaning to the names in an expression: parameters, loop
// variables, index, sizeof(...) and exists(...).
type Scope interface {
	Resolve(path []*syntax.Step) (Term, error)
}

// Compile resolves an expression's names and folds its constant parts.
func Compile(e *syntax.Expr, scope Scope) (Term, error) {
	c := chain{scope: scope, rest: e.Rest}
	condition, err := c.compile(e.First, 0)
	if err != nil || e.Then == nil {
		return condition, err
	}
	if !condition.Random() {
		// The branch not taken may name what does not exist.
		truth, err := condition.value.AsBool()
		if err != nil {
			return Term{}, err
		}
		if truth {
			return Compile(e.Then, scope)
		}
		return Compile(e.Else, scope)
	}
	branches, err := compileAll([]*syntax.Expr{e.Then, e.Else}, scope)
	if err != nil {
		return Term{}, err
	}
	return combine(true, []Term{condition}, func(v []Value, r *rand.Rand) (Value, error) {
		truth, err := v[0].AsBool()
		if err != nil {
			return Value{}, err
		}
		if truth {
			return branches[0].Eval(r)
		}
		return branches[1].Eval(r)
	})
}

func compileAll(list []*syntax.Expr, scope Scope) (terms []Term, err error) {
	terms = make([]Term, len(list))
	for i, e := range list {
		if terms[i], err = Compile(e, scope); err != nil {
			return nil, err
		}
	}
	return terms, nil
}

// chain consumes a run of binary operators by precedence.
type chain struct {
	scope Scope
	rest  []*syntax.Operation
}

func (c *chain) compile(first *syntax.Operand, weakest int) (Term, error) {
	left, err := compileOperand(first, c.scope)
	for err == nil && len(c.rest) > 0 && precedence[c.rest[0].Operator] > weakest {
		operation := c.rest[0]
		operator := operation.Operator
		c.rest = c.rest[1:]
		strength := precedence[operator]
		if decides(operator, left) {
			for len(c.rest) > 0 && precedence[c.rest[0].Operator] > strength {
				c.rest = c.rest[1:]
			}
			continue
		}
		if operator == "^" {
			strength-- // groups from the right
		}
		var right Term
		if right, err = c.compile(operation.Right, strength); err != nil {
			break
		}
		if left.Random() || right.Random() {
			left, err = combine(true, []Term{left, right}, func(v []Value, _ *rand.Rand) (Value, error) {
				return binary(operator, v[0], v[1])
			})
		} else { // the common case in connection loops, without allocating
			left.value, err = binary(operator, left.value, right.value)
		}
	}
	return left, err
}

// decides reports whether the left side alone settles && or ||.
func decides(operator string, left Term) bool {
	return !left.Random() && left.value.Kind == Bool &&
		(operator == "&&" && !left.value.Truth || operator == "||" && left.value.Truth)
}

func compileOperand(o *syntax.Operand, scope Scope) (Term, error) {
	term, err := compileAtom(o, scope)
	for i := len(o.Unary) - 1; i >= 0 && err == nil; i-- {
		term, err = term.Map(func(v Value) (Value, error) { return unary(o.Unary[i], v) })
	}
	return term, err
}

func compileAtom(o *syntax.Operand, scope Scope) (Term, error) {
	switch {
	case o.Path != nil:
		return compileReference(o.Steps(), scope)
	case o.IsObject || o.Members != nil:
		return Term{}, fmt.Errorf("objects and their members are not supported")
	case o.Quantity != nil:
		value, err := quantity(o.Quantity)
		return Constant(value), err
	case o.String != nil:
		return Constant(OfString(syntax.Unquote(*o.String))), nil
	case o.Group != nil:
		return Compile(o.Group, scope)
	}
	items, err := compileAll(o.List, scope)
	if err != nil {
		return Term{}, err
	}
	return ListOf(items)
}

func quantity(parts []*syntax.Quantity) (sum Value, err error) {
	for i, part := range parts {
		base := 10
		if len(part.Number) > 2 && part.Number[1]|0x20 == 'x' {
			base = 0
		}
		var value Value
		if whole, err := strconv.ParseInt(part.Number, base, 64); err == nil {
			value = OfInt(whole)
		} else if value.Number, err = strconv.ParseFloat(part.Number, 64); err != nil {
			return sum, fmt.Errorf("%s is out of range", part.Number)
		}
		value.Unit = part.Unit
		switch {
		case len(parts) > 1 && part.Unit == "":
			return sum, fmt.Errorf("%s stands beside another number, with no operator or unit", part.Number)
		case i == 0:
			sum = value
		default:
			if sum, err = binary("+", value, sum); err != nil {
				return sum, err
			}
		}
	}
	return sum, nil
}

var constants = map[string]Value{
	"true": OfBool(true), "false": OfBool(false), "inf": OfNumber(math.Inf(1), ""), "nan": OfNumber(math.NaN(), ""),
}

func compileReference(path []*syntax.Step, scope Scope) (Term, error) {
	step := path[0]
	if value, ok := constants[step.Name]; ok && len(path) == 1 && !step.Call {
		return Constant(value), nil
	}
	if !step.Call || step.Name == "sizeof" || step.Name == "exists" {
		return scope.Resolve(path)
	}
	f, known := functions[step.Name]
	if !known && step.Name != "string" || len(path) > 1 || step.Index != nil {
		return Term{}, fmt.Errorf("function %s is not supported", path[len(path)-1].Name)
	}
	if want := max(len(f.signature), 1); len(step.Args) != want {
		return Term{}, fmt.Errorf("%s takes %d argument(s), not %d", step.Name, want, len(step.Args))
	}
	args, err := compileAll(step.Args, scope)
	if err != nil {
		return Term{}, err
	}
	return combine(f.random, args, func(v []Value, r *rand.Rand) (Value, error) {
		switch {
		case known:
			return f.call(step.Name, v, r)
		case v[0].Kind == String:
			return v[0], nil
		}
		return OfString(v[0].String()), nil
	})
}
