package ned

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/ned/internal/expr"
	"github.com/passerby-sim/passerby/ned/internal/syntax"
)

// Volatile is a numeric parameter that is evaluated at each use, such as
// exponential(2s).
type Volatile struct {
	term   expr.Term
	param  *Param
	origin Origin
}

// For returns the function that gives the values for one module, from a random
// stream of its own. A value out of bounds fails the run.
func (v Volatile) For(m *kernel.Module) func() float64 {
	var random *rand.Rand
	if v.term.Random() {
		random = m.NewRand(v.param.Name)
	}
	return func() float64 {
		value, err := v.term.Eval(random)
		number := 0.0
		if err == nil {
			number, err = v.param.number(value)
		}
		if err != nil {
			m.Failf("%w", v.origin.Errorf("%w", err))
		}
		return number
	}
}

// expressions keeps what has been parsed, by text: most texts, the defaults
// above all, come up for many modules.
type expressions map[string]*syntax.Expr

// compile compiles what a scenario wrote for a parameter.
func (known expressions) compile(s *Setting, textual bool, scope expr.Scope) (term expr.Term, err error) {
	switch {
	case s.Shape == Mapping:
		return term, s.Origin.Errorf("expected a value, got a mapping")
	case s.Shape == List:
		items := make([]expr.Term, len(s.Items))
		for i, item := range s.Items {
			if items[i], err = known.compile(item, textual, scope); err != nil {
				return term, err
			}
		}
		return expr.ListOf(items)
	case textual:
		return expr.Constant(expr.OfString(s.Text)), nil
	}
	parsed := known[s.Text]
	if parsed == nil {
		if parsed, err = syntax.ParseExpr(asExpression(s.Text)); err != nil {
			return term, s.Origin.Errorf("cannot read %q as a value", s.Text)
		}
		known[s.Text] = parsed
	}
	if term, err = expr.Compile(parsed, scope); err != nil {
		return term, s.Origin.Errorf("%w", err)
	}
	return term, nil
}

var (
	otherSpellings = map[string]string{"true": "true", "false": "false", ".inf": "inf", "-.inf": "-inf", ".nan": "nan"}
	groupedDigits  = regexp.MustCompile(`^-?\d+(_\d+)+`)
)

// asExpression rewrites the ways in which YAML, but not NED, spells a value.
func asExpression(text string) string {
	text = strings.TrimPrefix(text, "+")
	if spelling, ok := otherSpellings[strings.ToLower(text)]; ok {
		return spelling
	}
	digits := groupedDigits.FindString(text)
	return strings.ReplaceAll(digits, "_", "") + text[len(digits):]
}

func (p *Param) defaultSetting() *Setting {
	if p.List && p.Default == "" {
		return &Setting{Shape: List}
	}
	return &Setting{Text: p.Default}
}

// decode checks a value and stores it in the parameter's field of a struct.
func (p *Param) decode(v *value, structure reflect.Value) error {
	field, term, origin := structure.FieldByIndex(p.field), v.term, v.origin
	if p.Kind == VolatileParam {
		field.Set(reflect.ValueOf(Volatile{term, p, origin}))
		return nil
	}
	if term.Random() {
		return fmt.Errorf("%s is read once, so it cannot be drawn at each use", p.Name)
	}
	value, _ := term.Eval(nil) // a constant cannot fail
	if !p.List {
		return p.store(value, origin, field)
	}
	items := itemsOf(value)
	if lengths := p.Tag.Get("len"); lengths != "" && !slices.Contains(strings.Split(lengths, ","), strconv.Itoa(len(items))) {
		return fmt.Errorf("expected %s, got %d", p.lengths(), len(items))
	}
	field.Set(reflect.MakeSlice(field.Type(), len(items), len(items)))
	for i, item := range items {
		if written := v.item(i); written != nil {
			origin = written.Origin // a later file may have replaced this item alone
		}
		if err := p.store(item, origin, field.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

// item is the setting behind item i of a list, or behind a single value.
func (v *value) item(i int) *Setting {
	if v.setting != nil && v.setting.Shape == List {
		return v.setting.Items[i]
	}
	return v.setting
}

// inputs lists the files that decode has stored.
func (p *Param) inputs(v *value, structure reflect.Value) (inputs []Input) {
	var files []File
	switch stored := structure.FieldByIndex(p.field).Interface().(type) {
	case File:
		files = []File{stored}
	case []File:
		files = stored
	}
	for i, file := range files {
		if file.Path != "" {
			inputs = append(inputs, Input{file, v.item(i)})
		}
	}
	return inputs
}

func itemsOf(value expr.Value) []expr.Value {
	if value.Kind == expr.List {
		return value.Items
	}
	return []expr.Value{value}
}

func (p *Param) store(value expr.Value, origin Origin, field reflect.Value) error {
	switch p.Kind {
	case BoolParam:
		truth, err := value.AsBool()
		field.SetBool(truth)
		return err
	case StringParam:
		text, err := p.text(value)
		field.SetString(text)
		return err
	case FileParam:
		path, err := value.AsString()
		field.Set(reflect.ValueOf(origin.Resolve(path)))
		return err
	case RangeParam:
		span, err := p.span(value)
		field.Set(reflect.ValueOf(span))
		return err
	}
	number, err := p.number(value)
	switch {
	case err != nil:
	case p.Kind == IntParam:
		var whole int64
		whole, err = value.WholeIn(p.Unit)
		field.SetInt(whole)
	case p.Kind == TimeParam:
		field.SetInt(int64(kernel.FromSeconds(number)))
	default:
		field.SetFloat(number)
	}
	return err
}

func (p *Param) text(value expr.Value) (string, error) {
	text, err := value.AsString()
	if err != nil || p.Enum == nil {
		return text, err
	}
	for _, allowed := range p.Enum {
		if strings.EqualFold(allowed, text) {
			return allowed, nil
		}
	}
	return "", fmt.Errorf("expected one of %s, got %v", strings.Join(p.Enum, ", "), value)
}

func (p *Param) span(value expr.Value) (span Range, err error) {
	ends := itemsOf(value)
	if len(ends) != 1 && len(ends) != 2 {
		return span, fmt.Errorf("expected one value, or a minimum and a maximum; got %v", value)
	}
	if span.Min, err = p.number(ends[0]); err != nil {
		return span, err
	}
	if span.Max, err = p.number(ends[len(ends)-1]); err == nil && span.Min > span.Max {
		err = fmt.Errorf("the minimum is above the maximum in %v", value)
	}
	return span, err
}

func (p *Param) number(value expr.Value) (float64, error) {
	number, err := value.In(p.Unit)
	if err != nil {
		return 0, err
	}
	mayBeInfinite := false
	for _, b := range p.bounds {
		if b.excludes(number) {
			return 0, fmt.Errorf("expected %s, got %v", b.inWords(p.Unit), value)
		}
		mayBeInfinite = mayBeInfinite || number == b.limit
	}
	if math.IsNaN(number) || math.IsInf(number, 0) && !mayBeInfinite {
		return 0, fmt.Errorf("expected a finite number, got %v", value)
	}
	return number, nil
}

// Decode fills a struct of parameters (see [Param]) from a mapping, outside any
// module. Keys that the struct lacks are left for the caller.
func Decode[P any](mapping *Setting) (decoded P, values []Value, err error) {
	params, err := ParamsOf(reflect.TypeFor[P]())
	if err != nil {
		return decoded, nil, err
	}
	for _, p := range params {
		setting := mapping.Get(p.Name)
		if setting == nil && p.Required {
			return decoded, nil, p.missingFrom(mapping)
		} else if setting == nil {
			setting = p.defaultSetting()
		}
		term, err := expressions{}.compile(setting, p.Textual(), noNames{})
		if err == nil {
			err = p.decode(&value{term: term, origin: setting.Origin, setting: setting}, reflect.ValueOf(&decoded).Elem())
		}
		if err != nil {
			return decoded, nil, setting.Origin.Errorf("%w", err)
		}
		values = append(values, Value{p.Name, term.String(), setting.Origin})
	}
	return decoded, values, nil
}

func (p *Param) missingFrom(mapping *Setting) error {
	for _, item := range mapping.Items {
		if Nearest(item.Name, []string{p.Name}) != "" {
			return item.Origin.Errorf("is unknown, and %s is missing", p.Name)
		}
	}
	return mapping.Origin.Errorf("needs the key %s: %s", p.Name, p.Doc)
}

type noNames struct{}

func (noNames) Resolve(path []*syntax.Step) (expr.Term, error) {
	return expr.Term{}, fmt.Errorf("expected a number, got %s", path[0].Name)
}
