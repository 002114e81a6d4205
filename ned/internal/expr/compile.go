package expr

import (
	"errors"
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
	parts int // that a draw evaluates, or that a list holds
}

// maxParts stops a chain of parameters from doubling a term without end.
const maxParts = 2_000_000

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
	size := 0
	for _, part := range parts {
		random, size = random || part.Random(), size+part.parts+1
	}
	if size > maxParts {
		return Term{}, fmt.Errorf("the value has more than %d parts", maxParts)
	}
	if random {
		return Term{draw: draw, parts: size}, nil
	}
	value, err := draw(nil)
	if value.Kind != List {
		size = 0
	}
	return Term{value: value, parts: size}, err
}

// Scope gives meaning to the names in an expression: parameters, loop
// variables, index, and the functions that are not built in, such as sizeof.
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
	condition.parts += max(branches[0].parts, branches[1].parts)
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

func (c *chain) bindsTighter(than int) bool {
	return len(c.rest) > 0 && precedence[c.rest[0].Operator] > than
}

// next takes an operation. Its right side ends at an operator of that strength.
func (c *chain) next() (operation *syntax.Operation, strength int) {
	operation, c.rest = c.rest[0], c.rest[1:]
	if strength = precedence[operation.Operator]; operation.Operator == "^" {
		strength-- // groups from the right
	}
	return operation, strength
}

func (c *chain) compile(first *syntax.Operand, weakest int) (Term, error) {
	left, err := compileOperand(first, c.scope)
	for err == nil && c.bindsTighter(weakest) {
		operation, strength := c.next()
		operator := operation.Operator
		if decides(operator, left) {
			for c.bindsTighter(strength) {
				c.next()
			}
			continue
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
		return Term{}, errors.New("objects and their members are not supported")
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
	if !step.Call {
		return scope.Resolve(path)
	}
	if len(path) > 1 || step.Index != nil {
		return Term{}, fmt.Errorf("members and elements of what %s returns are not supported", step.Name)
	}
	f, isNumeric := functions[step.Name]
	conversion, isConversion := conversions[step.Name]
	written, want := step.Args, max(len(f.signature), 1)
	switch {
	case !isNumeric && !isConversion:
		return scope.Resolve(path)
	case f.random && len(written) == want+1:
		written = written[:want] // the number of a generator; here each parameter has its own
	case len(written) != want:
		return Term{}, fmt.Errorf("%s takes %d argument(s), not %d", step.Name, want, len(written))
	}
	args, err := compileAll(written, scope)
	if err != nil {
		return Term{}, err
	}
	if isConversion {
		return args[0].Map(conversion)
	}
	return combine(f.random, args, func(v []Value, r *rand.Rand) (Value, error) { return f.call(step.Name, v, r) })
}
