package ned

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/ned/internal/expr"
)

// Range is a parameter with a lower and an upper end, written [1s, 5s]. A
// single value is both.
type Range struct {
	Min, Max float64
}

// ParamKind is the type of a parameter, or of the items of a list.
type ParamKind uint8

// The kinds of parameter, with the Go types that declare them.
const (
	BoolParam     ParamKind = iota // bool
	StringParam                    // string
	FileParam                      // File
	IntParam                       // int, int64
	FloatParam                     // float64
	TimeParam                      // kernel.Time
	RangeParam                     // Range
	VolatileParam                  // Volatile
)

var paramKinds = map[reflect.Type]ParamKind{
	reflect.TypeFor[bool](): BoolParam, reflect.TypeFor[string](): StringParam, reflect.TypeFor[File](): FileParam,
	reflect.TypeFor[int](): IntParam, reflect.TypeFor[int64](): IntParam, reflect.TypeFor[float64](): FloatParam,
	reflect.TypeFor[kernel.Time](): TimeParam, reflect.TypeFor[Range](): RangeParam,
	reflect.TypeFor[Volatile](): VolatileParam,
}

// Param is the declaration of a parameter, read from a field of a Go struct.
// The field has one of the types of [ParamKind] or is a slice of one, and
// embedded structs add their fields. These tags apply:
//
//	param    the name, if not the field's with a small first letter
//	doc      what it does
//	unit     the unit that the field holds it in, such as s, m, mps, B or Bps
//	default  as a scenario would write it; without it the parameter is required
//	min, max inclusive bounds; a number is finite unless max is "inf"
//	above    an exclusive lower bound
//	enum     the allowed strings, with commas between
//	len      the allowed lengths of a list, with commas between
type Param struct {
	Name, Doc, Unit string
	Default         string
	Required        bool
	Kind            ParamKind
	List            bool
	Enum            []string
	// Tag is the whole tag, for file formats that have keys of their own.
	Tag reflect.StructTag

	bounds []bound
	field  []int
}

type bound struct {
	tag   string
	limit float64
}

var boundWords = map[string]string{"min": "at least ", "above": "more than ", "max": "at most "}

func (b bound) inWords(unit string) string {
	return boundWords[b.tag] + expr.OfNumber(b.limit, unit).String()
}

func (b bound) excludes(number float64) bool {
	return b.tag == "min" && number < b.limit || b.tag == "above" && number <= b.limit || b.tag == "max" && number > b.limit
}

// ParamsOf reads the declarations from a struct type.
func ParamsOf(structure reflect.Type) ([]*Param, error) {
	if structure.Kind() != reflect.Struct {
		return nil, fmt.Errorf("parameters must be a struct, not %v", structure)
	}
	var params []*Param
	for _, field := range reflect.VisibleFields(structure) {
		if field.Anonymous || !field.IsExported() {
			continue
		}
		param, err := declareParam(field)
		if err != nil {
			return nil, fmt.Errorf("field %s: %w", field.Name, err)
		}
		params = append(params, param)
	}
	return params, nil
}

func declareParam(field reflect.StructField) (*Param, error) {
	tag := field.Tag
	p := &Param{
		Name: cmp.Or(tag.Get("param"), strings.ToLower(field.Name[:1])+field.Name[1:]),
		Doc:  tag.Get("doc"), Unit: tag.Get("unit"), Tag: tag, field: field.Index,
	}
	item := field.Type
	if p.List = item.Kind() == reflect.Slice; p.List {
		item = item.Elem()
	}
	var supported, hasDefault bool
	if p.Kind, supported = paramKinds[item]; !supported || p.List && p.Kind == VolatileParam {
		return nil, fmt.Errorf("%v cannot be a parameter", field.Type)
	}
	if p.Kind == TimeParam {
		p.Unit = "s"
	}
	p.Default, hasDefault = tag.Lookup("default")
	p.Required = !hasDefault
	if enum := tag.Get("enum"); enum != "" {
		p.Enum = strings.Split(enum, ",")
	}
	for _, name := range []string{"min", "above", "max"} {
		if text, ok := tag.Lookup(name); ok {
			limit, err := strconv.ParseFloat(text, 64)
			if err != nil {
				return nil, fmt.Errorf("tag %s: %w", name, err)
			}
			p.bounds = append(p.bounds, bound{name, limit})
		}
	}
	return p, nil
}

// Textual reports whether a scenario's text is the value itself, rather than
// an expression.
func (p *Param) Textual() bool { return p.Kind == StringParam || p.Kind == FileParam }

var kindNames = [...]string{
	BoolParam: "bool", StringParam: "string", FileParam: "file", IntParam: "int", FloatParam: "double",
	TimeParam: "double", RangeParam: "range", VolatileParam: "volatile double",
}

// TypeName is the parameter's kind and unit in words, such as "list of double in m".
func (p *Param) TypeName() string {
	name := kindNames[p.Kind]
	if p.List {
		name = "list of " + name
	}
	if p.Unit != "" {
		name += " in " + p.Unit
	}
	return name
}

// Help says what the parameter does and which values are allowed.
func (p *Param) Help() string {
	var limits []string
	if p.Enum != nil {
		limits = append(limits, "one of "+strings.Join(p.Enum, ", "))
	}
	if lengths := p.lengths(); lengths != "" {
		limits = append(limits, lengths)
	}
	for _, b := range p.bounds {
		if math.IsInf(b.limit, 0) {
			limits = append(limits, "may be inf")
		} else {
			limits = append(limits, b.inWords(p.Unit))
		}
	}
	if limits == nil {
		return p.Doc
	}
	return strings.TrimSpace(p.Doc + " (" + strings.Join(limits, ", ") + ")")
}

func (p *Param) lengths() string {
	if lengths := p.Tag.Get("len"); lengths != "" {
		return strings.ReplaceAll(strings.TrimPrefix(lengths, "0,"), ",", " or ") + " values"
	}
	return ""
}

// ParamError is a model's complaint about one of its parameters.
type ParamError struct {
	Param string
	Err   error
}

func (e *ParamError) Error() string { return e.Param + ": " + e.Err.Error() }
func (e *ParamError) Unwrap() error { return e.Err }

// Invalid is the error for a constructor or Start to return about a parameter.
// The user sees it with the file and line that set the parameter.
func Invalid(param, format string, args ...any) error {
	return &ParamError{param, fmt.Errorf(format, args...)}
}
