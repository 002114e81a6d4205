package expr

import "github.com/passerby-sim/passerby/ned/internal/syntax"

// Index is integer arithmetic on loop variables, compiled once for all rounds.
// Where it reports false, [Compile] says what is wrong.
type Index func() (int64, bool)

// Loops is a scope that has loop variables.
type Loops interface {
	Scope
	// Variable is where a loop variable is kept, or nil.
	Variable(name string) *int
}

// CompileIndex returns nil unless the expression is made of integer operators,
// loop variables, and integers that stay the same from round to round.
func CompileIndex(e *syntax.Expr, scope Loops) Index {
	if e.Then != nil {
		return nil
	}
	c := chain{rest: e.Rest}
	return c.index(e.First, 0, scope)
}

func (c *chain) index(first *syntax.Operand, weakest int, scope Loops) Index {
	left := operandIndex(first, scope)
	for left != nil && c.bindsTighter(weakest) {
		operation, strength := c.next()
		compute, right := integerOperators[operation.Operator], c.index(operation.Right, strength, scope)
		if compute == nil || right == nil {
			return nil
		}
		left = left.with(compute, right)
	}
	return left
}

func (left Index) with(compute func(a, b int64) (int64, bool), right Index) Index {
	return func() (int64, bool) {
		a, leftOK := left()
		b, rightOK := right()
		result, ok := compute(a, b)
		return result, ok && leftOK && rightOK
	}
}

func operandIndex(o *syntax.Operand, scope Loops) Index {
	steps := o.Steps()
	isName := len(steps) == 1 && !steps[0].Call && steps[0].Index == nil
	// Unlike the gates of a submodule, the module's own vectors cannot grow.
	isOwnSize := len(steps) == 1 && steps[0].Name == "sizeof" && len(steps[0].Args) == 1 && steps[0].Args[0].BareName() != ""
	switch {
	case o.Unary != nil || o.Members != nil:
		return nil
	case o.Group != nil:
		return CompileIndex(o.Group, scope)
	case isName && scope.Variable(steps[0].Name) != nil:
		variable := scope.Variable(steps[0].Name)
		return func() (int64, bool) { return int64(*variable), true }
	case o.Quantity == nil && !isName && !isOwnSize:
		return nil
	}
	term, err := compileAtom(o, scope)
	if err != nil || term.Random() || term.value.Kind != Int || term.value.Unit != "" {
		return nil
	}
	whole := term.value.Whole
	return func() (int64, bool) { return whole, true }
}
