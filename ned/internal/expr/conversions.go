package expr

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// conversions are the functions of one argument that change its kind or unit.
var conversions = map[string]func(Value) (Value, error){
	"string": func(v Value) (Value, error) {
		if v.Kind == String {
			return v, nil
		}
		if text := v.String(); len(text) <= maxText {
			return OfString(text), nil
		}
		return v, errLongText
	},
	"double": toDouble,
	"int": func(v Value) (_ Value, err error) {
		if v.Kind == Int {
			return v, nil
		}
		if v, err = toDouble(v); err != nil {
			return v, err
		}
		whole, err := OfNumber(math.Floor(v.Number), "").WholeIn("")
		v.Kind, v.Whole, v.Number = Int, whole, float64(whole)
		return v, err
	},
	"dropUnit": func(v Value) (Value, error) {
		_, err := v.In(v.Unit)
		v.Unit = ""
		return v, err
	},
}

func toDouble(v Value) (Value, error) {
	switch {
	case v.numeric():
		return OfNumber(v.Number, v.Unit), nil
	case v.Kind == Bool && v.Truth:
		return OfNumber(1, ""), nil
	case v.Kind == Bool:
		return OfNumber(0, ""), nil
	}
	number, err := strconv.ParseFloat(strings.TrimSpace(v.Text), 64)
	if err != nil {
		return v, fmt.Errorf("cannot make a number of %v", v)
	}
	return OfNumber(number, ""), nil
}
