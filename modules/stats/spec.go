package stats

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/ned"
)

// Params are the keys of a statistic, in a scenario or in @statistic.
type Params struct {
	Source    string    `default:"" doc:"a signal, perhaps with fields, as in messageDelivered.latency; by default the statistic's name"`
	Record    []string  `default:"" enum:"count,sum,mean,stddev,min,max,last,timeavg,quantiles,histogram,vector" doc:"what to record; by default count, mean, min and max"`
	Modules   string    `default:"" doc:"a pattern, such as car[*]: each module that matches gets results of its own; by default the network"`
	Pooled    bool      `default:"false" doc:"give the matching modules one result together"`
	Warmup    float64   `unit:"s" default:"0s" min:"0" doc:"leave out what is emitted before this time"`
	Unit      string    `default:"" doc:"labels the values; it converts nothing"`
	Quantiles []float64 `default:"[0.05, 0.25, 0.5, 0.75, 0.95]" min:"0" max:"1" doc:"which quantiles to record"`
	Bins      []float64 `default:"" doc:"the histogram's edges, rising, in the values' unit; by default they follow the values"`
}

// warmupKey, among the statistics of a scenario, is the default of them all.
const warmupKey = "warmup"

// spec is a statistic, checked and resolved.
type spec struct {
	Params
	name    string
	setting *ned.Setting
	values  []ned.Value
	// sources has more than one if several signals have the name.
	sources []*source
	// covers reports whether the statistic hears what a module and those in it emit.
	covers func(*kernel.Module) bool
}

// origin is where a key was written, or else the statistic.
func (s *spec) origin(key string) ned.Origin { return cmp.Or(s.setting.Get(key), s.setting).Origin }

func (s *spec) records(what string) bool { return slices.Contains(s.Record, what) }

// specReader resolves statistics against the signals of a catalog.
type specReader struct {
	signals []kernel.AnySignal
	// warmup is the default of all statistics, if the scenario gives one.
	warmup *ned.Setting
}

func readSpecs(all *ned.Setting, catalog *ned.Catalog, network *ned.Plan) ([]*spec, error) {
	all = cmp.Or(all, &ned.Setting{Shape: ned.Mapping})
	if all.Shape != ned.Mapping {
		return nil, all.Origin.Errorf("expected a mapping from each statistic's name to its settings")
	}
	r := &specReader{warmup: all.Get(warmupKey)}
	if _, _, err := ned.Decode[Params](mappingOf(all, r.warmup)); err != nil {
		return nil, err
	}
	for _, t := range catalog.Types() {
		for _, signal := range t.Signals {
			if !slices.Contains(r.signals, signal) {
				r.signals = append(r.signals, signal)
			}
		}
	}
	specs, err := r.fromNED(network)
	if err != nil {
		return nil, err
	}
	inNED := specs
	for _, setting := range all.Items {
		if setting.Name == warmupKey {
			continue
		}
		if at := slices.IndexFunc(inNED, func(s *spec) bool { return s.name == setting.Name }); at >= 0 {
			return nil, setting.Origin.Errorf("the name is taken by the @statistic at %s", inNED[at].setting.Origin.Place())
		}
		s, err := r.fromScenario(setting)
		if err != nil {
			return nil, err
		}
		specs = append(specs, s)
	}
	return specs, nil
}

func (r *specReader) fromScenario(setting *ned.Setting) (*spec, error) {
	if setting.Shape == ned.Single {
		setting = mappingOf(setting, &ned.Setting{Name: "source", Text: setting.Text, Origin: setting.Origin})
	}
	s, err := r.read(setting)
	if err != nil {
		return nil, err
	}
	s.covers = func(m *kernel.Module) bool { return m.Parent() == nil }
	if s.Modules != "" {
		pattern, err := ned.ParsePattern(s.Modules)
		if err != nil {
			return nil, s.origin("modules").Errorf("%w", err)
		}
		s.covers = pattern.Matches
	}
	return s, nil
}

// mappingOf has the name and place of another setting, and the items that are not nil.
func mappingOf(like *ned.Setting, items ...*ned.Setting) *ned.Setting {
	items = slices.DeleteFunc(slices.Clone(items), func(item *ned.Setting) bool { return item == nil })
	return &ned.Setting{Name: like.Name, Shape: ned.Mapping, Origin: like.Origin, Items: items}
}

var nameSyntax = regexp.MustCompile(`^[\pL_][\pL\d_ -]*$`)

func (r *specReader) read(setting *ned.Setting) (s *spec, err error) {
	if setting.Shape != ned.Mapping || !nameSyntax.MatchString(setting.Name) {
		return nil, setting.Origin.Errorf("expected a name of letters, digits, _ and -, with the statistic's settings under it")
	}
	keys := paramNames()
	for _, item := range setting.Items {
		if !slices.Contains(keys, item.Name) {
			return nil, item.Origin.Errorf("a statistic has no key %q%s", item.Name, hint(item.Name, keys))
		}
	}
	// Of two keys of one name the first counts, so the common warm-up is a default.
	s = &spec{name: setting.Name, setting: mappingOf(setting, append(slices.Clip(setting.Items), r.warmup)...)}
	if s.Params, s.values, err = ned.Decode[Params](s.setting); err != nil {
		return nil, err
	}
	if s.sources, err = r.resolve(cmp.Or(s.Source, s.name)); err != nil {
		return nil, s.origin("source").Errorf("%w", err)
	}
	return s, s.complete()
}

func paramNames() (names []string) {
	params, _ := ned.ParamsOf(reflect.TypeFor[Params]()) // Decode reports a faulty declaration
	for _, p := range params {
		names = append(names, p.Name)
	}
	return names
}

func (r *specReader) resolve(text string) (sources []*source, err error) {
	if strings.ContainsAny(text, "()+*/") {
		return nil, fmt.Errorf("cannot record %s: a source is a signal and its fields, with no functions or arithmetic", text)
	}
	names := strings.Split(text, ".")
	var known []string
	for _, signal := range r.signals {
		if known = append(known, signal.Name()); signal.Name() != names[0] {
			continue
		}
		s, err := newSource(signal, names[1:])
		if err != nil {
			return nil, err
		}
		sources = append(sources, s)
	}
	if sources == nil {
		return nil, fmt.Errorf("no type declares a signal %q%s", names[0], hint(names[0], distinct(known)))
	}
	return sources, nil
}

func distinct[T cmp.Ordered](values []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}

// complete fills in the defaults that depend on other keys, and checks how they agree.
func (s *spec) complete() error {
	notNumber := slices.IndexFunc(s.sources, func(each *source) bool { return !isNumber(each.end) })
	if len(s.Record) == 0 {
		if s.Record = []string{"count"}; notNumber < 0 {
			s.Record = append(s.Record, "mean", "min", "max")
		}
	}
	// Asking for certain quantiles or bins is asking to record them.
	if s.setting.Get("quantiles") != nil {
		s.Record = append(s.Record, "quantiles")
	}
	if len(s.Bins) > 0 {
		s.Record = append(s.Record, "histogram")
	}
	s.Record, s.Quantiles = distinct(s.Record), distinct(s.Quantiles)
	known := s.sources[0].unit
	s.Unit = cmp.Or(s.Unit, known)
	switch {
	case notNumber >= 0 && !slices.Equal(s.Record, []string{"count"}):
		return s.origin("source").Errorf("%w", s.sources[notNumber].notANumber())
	case len(s.Bins) == 1 || !slices.Equal(s.Bins, distinct(s.Bins)):
		return s.origin("bins").Errorf("expected two edges or more, each above the one before")
	case known != "" && s.Unit != known:
		return s.origin("unit").Errorf("%s is in %s, and unit converts nothing", s.sources[0].text, known)
	}
	return nil
}

// effectiveValues has the defaults that complete filled in.
func (s *spec) effectiveValues() (values []ned.Value) {
	completed := map[string]string{
		"source": strconv.Quote(s.sources[0].text), "unit": strconv.Quote(s.Unit), "record": `["` + strings.Join(s.Record, `", "`) + `"]`,
	}
	for _, v := range s.values {
		values = append(values, ned.Value{Name: s.name + "." + v.Name, Text: cmp.Or(completed[v.Name], v.Text), Origin: v.Origin})
	}
	return values
}
