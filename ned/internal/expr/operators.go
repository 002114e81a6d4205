package expr

import (
	"cmp"
	"errors"
	"fmt"
	"math"
)

// precedence follows the NED manual; higher binds tighter. Unary operators
// bind tightest of all, so -2^2 is 4.
var precedence = map[string]int{
	"||": 1, "##": 2, "&&": 3, "==": 4, "!=": 4, "<": 5, ">": 5, "<=": 5, ">=": 5, "<=>": 6, "=~": 7,
	"|": 8, "#": 9, "&": 10, "<<": 11, ">>": 11, "+": 12, "-": 12, "*": 13, "/": 13, "%": 13, "^": 14,
}

func unary(operator string, v Value) (Value, error) {
	switch {
	case operator == "-" && v.numeric():
		v.Number, v.Whole = -v.Number, -v.Whole
	case operator == "!" && v.Kind == Bool:
		v.Truth = !v.Truth
	case operator == "~" && v.Kind == Int:
		v = OfInt(^v.Whole)
	default:
		return v, fmt.Errorf("cannot apply %s to %v", operator, v)
	}
	return v, nil
}

var errOperands = errors.New("operands do not fit")

func binary(operator string, a, b Value) (Value, error) {
	result, err := Value{}, errOperands
	switch {
	case a.Kind == Bool && b.Kind == Bool:
		result, err = logic(operator, a.Truth, b.Truth)
	case a.Kind == String && b.Kind == String && operator == "+":
		result, err = OfString(a.Text+b.Text), nil
		if len(result.Text) > maxText {
			err = fmt.Errorf("text is longer than %d bytes", maxText)
		}
	case a.Kind == String && b.Kind == String:
		result, err = comparison(operator, a.Text, b.Text)
	case a.Kind == Int && b.Kind == Int && a.Unit == "" && b.Unit == "":
		result, err = integerArithmetic(operator, a.Whole, b.Whole)
	case a.numeric() && b.numeric():
		result, err = arithmetic(operator, a, b)
	}
	if errors.Is(err, errOperands) {
		err = fmt.Errorf("cannot compute %v %s %v", a, operator, b)
	}
	return result, err
}

// maxText stops a chain of parameters from doubling a string without end.
const maxText = 1 << 20

func logic(operator string, a, b bool) (Value, error) {
	switch operator {
	case "&&":
		return OfBool(a && b), nil
	case "||":
		return OfBool(a || b), nil
	case "##", "!=":
		return OfBool(a != b), nil
	case "==":
		return OfBool(a == b), nil
	}
	return Value{}, errOperands
}

func comparison[T cmp.Ordered](operator string, a, b T) (Value, error) {
	switch operator {
	case "==":
		return OfBool(a == b), nil
	case "!=":
		return OfBool(a != b), nil
	case "<":
		return OfBool(a < b), nil
	case "<=":
		return OfBool(a <= b), nil
	case ">":
		return OfBool(a > b), nil
	case ">=":
		return OfBool(a >= b), nil
	case "<=>":
		return OfInt(int64(cmp.Compare(a, b))), nil
	}
	return Value{}, errOperands
}

func integerArithmetic(operator string, a, b int64) (Value, error) {
	exact := func(result int64, estimate float64) (Value, error) {
		if math.Abs(estimate) >= math.MaxInt64 {
			return Value{}, fmt.Errorf("%d %s %d overflows an integer", a, operator, b)
		}
		return OfInt(result), nil
	}
	switch x, y := float64(a), float64(b); {
	case operator == "+":
		return exact(a+b, x+y)
	case operator == "-":
		return exact(a-b, x-y)
	case operator == "*":
		return exact(a*b, x*y)
	case b == 0 && (operator == "/" || operator == "%"):
		return Value{}, errors.New("division by zero")
	case operator == "/":
		return OfInt(a / b), nil
	case operator == "%":
		return OfInt(a % b), nil
	case operator == "&":
		return OfInt(a & b), nil
	case operator == "|":
		return OfInt(a | b), nil
	case operator == "#":
		return OfInt(a ^ b), nil
	case operator == "<<" && b >= 0:
		return OfInt(a << b), nil
	case operator == ">>" && b >= 0:
		return OfInt(a >> b), nil
	case operator == "^" && b >= 0:
		power := int64(1)
		for base, rest := a, b; rest > 0; base, rest = base*base, rest>>1 {
			if rest&1 == 1 {
				power *= base
			}
		}
		return exact(power, math.Pow(x, y))
	}
	return comparison(operator, a, b)
}

func arithmetic(operator string, a, b Value) (Value, error) {
	switch {
	case operator == "*" && (a.Unit == "" || b.Unit == ""):
		return OfNumber(a.Number*b.Number, a.Unit+b.Unit), nil
	case operator == "/" && b.Unit == "":
		return OfNumber(a.Number/b.Number, a.Unit), nil
	case operator == "^" && a.Unit == "" && b.Unit == "":
		return OfNumber(math.Pow(a.Number, b.Number), ""), nil
	}
	x, y, unit, err := inOneUnit(a, b)
	if err != nil {
		return Value{}, errOperands
	}
	switch operator {
	case "+":
		return OfNumber(x+y, unit), nil
	case "-":
		return OfNumber(x-y, unit), nil
	case "/":
		return OfNumber(x/y, ""), nil
	case "%":
		return OfNumber(math.Mod(x, y), unit), nil
	}
	return comparison(operator, x, y)
}

func inOneUnit(a, b Value) (x, y float64, unit string, err error) {
	unit = cmp.Or(a.Unit, b.Unit)
	if x, err = a.In(unit); err == nil {
		y, err = b.In(unit)
	}
	return x, y, unit, err
}
