package expr

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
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
	case operator == "=~":
		err = errors.New("the operator =~ is not supported")
	case a.Kind == Bool && b.Kind == Bool:
		result, err = logic(operator, a.Truth, b.Truth)
	case a.Kind == String && b.Kind == String && operator == "+":
		result, err = OfString(a.Text+b.Text), nil
		if len(result.Text) > maxText {
			err = errLongText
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

var errLongText = fmt.Errorf("text is longer than %d bytes", maxText)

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

// integerOperators report false for an overflow, or for operands that have no result.
var integerOperators = map[string]func(a, b int64) (int64, bool){
	"+":  func(a, b int64) (int64, bool) { return a + b, (a+b > a) == (b > 0) },
	"-":  func(a, b int64) (int64, bool) { return a - b, (a-b < a) == (b > 0) },
	"*":  func(a, b int64) (int64, bool) { return a * b, math.Abs(float64(a)*float64(b)) < math.MaxInt64 },
	"&":  func(a, b int64) (int64, bool) { return a & b, true },
	"|":  func(a, b int64) (int64, bool) { return a | b, true },
	"#":  func(a, b int64) (int64, bool) { return a ^ b, true },
	"<<": func(a, b int64) (int64, bool) { return a << uint64(b), b >= 0 },
	">>": func(a, b int64) (int64, bool) { return a >> uint64(b), b >= 0 },
	"/":  func(a, b int64) (int64, bool) { return a / cmp.Or(b, 1), b != 0 },
	"%":  func(a, b int64) (int64, bool) { return a % cmp.Or(b, 1), b != 0 },
	"^": func(a, b int64) (int64, bool) {
		power := int64(1)
		for base, rest := a, b; rest > 0; base, rest = base*base, rest>>1 {
			if rest&1 == 1 {
				power *= base
			}
		}
		return power, b >= 0 && math.Abs(math.Pow(float64(a), float64(b))) < math.MaxInt64
	},
}

func integerArithmetic(operator string, a, b int64) (Value, error) {
	compute := integerOperators[operator]
	if compute == nil {
		return comparison(operator, a, b)
	}
	switch result, ok := compute(a, b); {
	case ok:
		return OfInt(result), nil
	case b == 0:
		return Value{}, errors.New("division by zero")
	case b < 0 && !strings.ContainsAny(operator, "+-*"):
		return Value{}, errOperands
	}
	return Value{}, fmt.Errorf("%d %s %d overflows an integer", a, operator, b)
}

func arithmetic(operator string, a, b Value) (Value, error) {
	switch {
	case (isDecibels(a.Unit) || isDecibels(b.Unit)) && strings.ContainsAny(operator, "+-*/%"):
		return Value{}, fmt.Errorf("%v %s %v is ambiguous in decibels; use dropUnit", a, operator, b)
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
