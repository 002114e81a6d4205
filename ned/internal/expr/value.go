// Package expr evaluates NED expressions, with units and random distributions.
package expr

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Kind is the type of a value.
type Kind uint8

// The kinds of value.
const (
	Double Kind = iota
	Int
	Bool
	String
	List
)

// Value is the result of an expression.
type Value struct {
	Kind   Kind
	Truth  bool
	Number float64 // of a Double or an Int
	Whole  int64   // of an Int, exactly
	Unit   string
	Text   string
	Items  []Value
}

// OfInt makes an Int.
func OfInt(n int64) Value { return Value{Kind: Int, Whole: n, Number: float64(n)} }

// OfNumber makes a Double.
func OfNumber(number float64, unit string) Value { return Value{Number: number, Unit: unit} }

// OfBool makes a Bool.
func OfBool(truth bool) Value { return Value{Kind: Bool, Truth: truth} }

// OfString makes a String.
func OfString(text string) Value { return Value{Kind: String, Text: text} }

func (v Value) numeric() bool { return v.Kind == Double || v.Kind == Int }

// In gives a number in the wanted unit. Infinity needs no unit, nor does zero,
// except in decibels.
func (v Value) In(unit string) (float64, error) {
	if v.numeric() {
		if v.Unit == "" && (v.Number == 0 && !isDecibels(unit) || math.IsInf(v.Number, 0)) {
			return v.Number, nil
		}
		if number, ok := convert(v.Number, v.Unit, unit); ok {
			return number, nil
		}
	}
	return 0, fmt.Errorf("expected %s, got %v", describeUnit(unit), v)
}

// WholeIn is In for numbers that must be whole.
func (v Value) WholeIn(unit string) (int64, error) {
	if v.Kind == Int && v.Unit == unit {
		return v.Whole, nil
	}
	number, err := v.In(unit)
	if err != nil {
		return 0, err
	}
	// 1.1kB is whole, although 1.1 * 1000 is not quite.
	whole := math.Round(number)
	if !(math.Abs(number-whole) <= 1e-15*math.Abs(whole)) || math.Abs(whole) >= math.MaxInt64 {
		return 0, fmt.Errorf("expected a whole number, got %v", v)
	}
	return int64(whole), nil
}

// AsBool fails unless the value is true or false.
func (v Value) AsBool() (bool, error) {
	if v.Kind != Bool {
		return false, fmt.Errorf("expected true or false, got %v", v)
	}
	return v.Truth, nil
}

// AsString fails unless the value is a string.
func (v Value) AsString() (string, error) {
	if v.Kind != String {
		return "", fmt.Errorf("expected text, got %v", v)
	}
	return v.Text, nil
}

// String writes the value as an expression would.
func (v Value) String() string {
	switch v.Kind {
	case Bool:
		return strconv.FormatBool(v.Truth)
	case String:
		return strconv.Quote(v.Text)
	case Int:
		return strconv.FormatInt(v.Whole, 10) + v.Unit
	case List:
		items := make([]string, len(v.Items))
		for i, item := range v.Items {
			items[i] = item.String()
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	switch size := math.Abs(v.Number); {
	case math.IsNaN(size):
		return "nan"
	case math.IsInf(size, 0):
		return strings.TrimPrefix(strings.ToLower(fmt.Sprint(v.Number)), "+")
	case size != 0 && (size < 1e-6 || size >= 1e15):
		return strconv.FormatFloat(v.Number, 'e', -1, 64) + v.Unit
	}
	return strconv.FormatFloat(v.Number, 'f', -1, 64) + v.Unit
}
