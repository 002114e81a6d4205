package stats

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/ned"
)

// source reads a number from the payloads of a signal. Names are resolved once;
// reading only follows indices.
type source struct {
	signal kernel.AnySignal
	// text is the source as far as it has been resolved.
	text  string
	steps []step
	// end is the type that the steps lead to.
	end    reflect.Type
	unit   string
	mutual bool
}

// step is a field or a method. It gives the zero Value if a pointer is nil.
type step struct {
	name string
	to   reflect.Type
	unit string
	take func(reflect.Value) reflect.Value
}

const maxSteps = 32

func newSource(signal kernel.AnySignal, names []string) (*source, error) {
	if len(names) > maxSteps {
		return nil, fmt.Errorf("has more than %d fields", maxSteps)
	}
	s := &source{signal: signal, text: signal.Name(), end: signal.Payload(), mutual: signal.Payload().Implements(reflect.TypeFor[Mutual]())}
	for _, name := range names {
		steps := stepsFrom(s.end)
		at := slices.IndexFunc(steps, func(each step) bool { return each.name == name })
		if at < 0 {
			return nil, fmt.Errorf("%s has no field %q%s", s.text, name, hint(name, namesOf(steps)))
		}
		s.steps, s.text, s.end, s.unit = append(s.steps, steps[at]), s.text+"."+name, steps[at].to, steps[at].unit
	}
	if pointee(s.end) == reflect.TypeFor[kernel.Time]() {
		s.unit = "s"
	}
	return s, nil
}

// hint suggests the name that was meant, or else lists them all.
func hint(wrong string, known []string) string {
	if near := ned.Suggest(wrong, known); near != "" || len(known) == 0 {
		return near
	}
	return "; expected one of " + strings.Join(known, ", ")
}

func namesOf(steps []step) (names []string) {
	for _, each := range steps {
		names = append(names, each.name)
	}
	slices.Sort(names)
	return names
}

func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

// stepsFrom lists a type's exported fields, and its methods that take nothing
// and give one value.
func stepsFrom(t reflect.Type) (steps []step) {
	if structure := pointee(t); structure.Kind() == reflect.Struct {
		for _, field := range reflect.VisibleFields(structure) {
			if field.IsExported() {
				steps = append(steps, step{configName(field.Name), field.Type, field.Tag.Get("unit"), fieldAt(field.Index)})
			}
		}
	}
	receiver, arguments := reflect.PointerTo(pointee(t)), 1
	if t.Kind() == reflect.Interface {
		receiver, arguments = t, 0
	}
	for method := range receiver.Methods() {
		signature := method.Type
		if method.IsExported() && signature.NumIn() == arguments && signature.NumOut() == 1 && signature.Out(0) != reflect.TypeFor[error]() {
			steps = append(steps, step{configName(method.Name), signature.Out(0), "", methodAt(method.Index, t)})
		}
	}
	return steps
}

// configName gives a Go name a small first letter, or first initialism: Size is
// size, TTL is ttl and IDCount is idCount.
func configName(name string) string {
	end := strings.IndexFunc(name, unicode.IsLower)
	if end < 0 {
		return strings.ToLower(name)
	}
	if _, size := utf8.DecodeLastRuneInString(name[:end]); size < end {
		end -= size
	}
	return strings.ToLower(name[:end]) + name[end:]
}

func fieldAt(index []int) func(reflect.Value) reflect.Value {
	return func(v reflect.Value) reflect.Value {
		for _, i := range index {
			if v = reflect.Indirect(v); !v.IsValid() {
				break
			}
			v = v.Field(i)
		}
		return v
	}
}

func methodAt(index int, t reflect.Type) func(reflect.Value) reflect.Value {
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		return func(v reflect.Value) reflect.Value {
			if v.IsNil() {
				return reflect.Value{}
			}
			return v.Method(index).Call(nil)[0]
		}
	}
	// A copy has an address, and so the methods of a pointer.
	held := reflect.New(t)
	method := held.Method(index)
	return func(v reflect.Value) reflect.Value {
		held.Elem().Set(v)
		return method.Call(nil)[0]
	}
}

func isNumber(t reflect.Type) bool {
	v := reflect.Zero(pointee(t))
	return v.CanFloat() || v.CanInt() || v.CanUint() || v.Kind() == reflect.Bool
}

// isWhole reports whether the source can only give whole numbers.
func (s *source) isWhole() bool {
	return !reflect.Zero(pointee(s.end)).CanFloat() && pointee(s.end) != reflect.TypeFor[kernel.Time]()
}

// notANumber explains that the source can only be counted.
func (s *source) notANumber() error {
	numbers := slices.DeleteFunc(stepsFrom(s.end), func(each step) bool { return !isNumber(each.to) })
	if len(numbers) == 0 {
		return fmt.Errorf("%s is no number, so it can only be counted", s.text)
	}
	return fmt.Errorf("%s is no number; count it, or add one of the fields %s", s.text, strings.Join(namesOf(numbers), ", "))
}

// counterpart is nil unless the payload is [Mutual].
func (s *source) counterpart(payload reflect.Value) *kernel.Module {
	if s.mutual {
		if both, ok := reflect.TypeAssert[Mutual](payload); ok {
			return both.Counterpart()
		}
	}
	return nil
}

// read gives 1 for what is no number, and NaN if a pointer on the way is nil.
func (s *source) read(v reflect.Value) float64 {
	for i := range s.steps {
		if v = s.steps[i].take(v); !v.IsValid() {
			break
		}
	}
	switch v = reflect.Indirect(v); {
	case !v.IsValid():
		return math.NaN()
	case v.CanFloat():
		return v.Float()
	case v.Type() == reflect.TypeFor[kernel.Time]():
		return kernel.Time(v.Int()).Seconds()
	case v.CanInt():
		return float64(v.Int())
	case v.CanUint():
		return float64(v.Uint())
	case v.Kind() == reflect.Bool && !v.Bool():
		return 0
	}
	return 1
}
