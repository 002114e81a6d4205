package stats

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/ned"
)

// hintKeys are keys of OMNeT++'s @statistic that change no value.
var hintKeys = []string{"title", "desc", "interpolationmode", "enum", "type", "checkSignals"}

// fromNED reads the @statistic properties of a network. Modules that declare the
// same one share a spec, so an emit costs the same however many there are.
func (r *specReader) fromNED(network *ned.Plan) (specs []*spec, err error) {
	declarers := map[string]map[*ned.Plan]bool{}
	for plan := range network.Distinct() {
		for _, property := range statisticsOf(plan) {
			identity := fmt.Sprintf("%q %q", property.Index, property.Keys)
			if declarers[identity] == nil {
				plans := map[*ned.Plan]bool{}
				s, err := r.fromProperty(property)
				if err != nil {
					return nil, err
				}
				if declarers[identity] = plans; s != nil {
					s.covers = func(m *kernel.Module) bool { return plans[network.Of(m)] }
					specs = append(specs, s)
				}
			}
			declarers[identity][plan] = true
		}
	}
	return specs, nil
}

// statisticsOf merges the properties of one name: a type that extends another,
// or a submodule, overrides key by key.
func statisticsOf(plan *ned.Plan) (merged []ned.Property) {
	for _, p := range plan.Properties {
		if p.Name != "statistic" {
			continue
		}
		at := slices.IndexFunc(merged, func(earlier ned.Property) bool { return earlier.Index == p.Index })
		if at < 0 {
			at, merged = len(merged), append(merged, ned.Property{Index: p.Index, Keys: map[string][]string{}})
		}
		maps.Copy(merged[at].Keys, p.Keys)
		merged[at].Origin = p.Origin
	}
	return merged
}

// fromProperty gives nil for a statistic that records nothing.
func (r *specReader) fromProperty(p ned.Property) (*spec, error) {
	origin := p.Origin
	origin.Key = "@statistic[" + p.Index + "]"
	setting := &ned.Setting{Name: p.Index, Shape: ned.Mapping, Origin: origin}
	for _, key := range slices.Sorted(maps.Keys(p.Keys)) {
		values := p.Keys[key]
		switch {
		case slices.Contains(hintKeys, key):
			continue
		case key == "modules" || key == "pooled":
			return nil, origin.Errorf("%s is for scenarios; to pool modules here, put @statistic on one that holds them", key)
		case key == "record":
			if values = recordingModes(values); values == nil {
				return nil, nil
			}
		}
		item := &ned.Setting{Text: values[0], Origin: origin}
		if len(values) > 1 {
			item.Shape = ned.List
			for _, value := range values {
				item.Items = append(item.Items, &ned.Setting{Text: value, Origin: origin})
			}
		}
		setting.Put(key, item)
	}
	return r.read(setting)
}

// recordingModes reads OMNeT++'s spellings. A question mark says off by default.
func recordingModes(written []string) (modes []string) {
	for _, mode := range written {
		switch {
		case strings.HasSuffix(mode, "?"):
		case mode == "stats":
			modes = append(modes, "count", "sum", "mean", "stddev", "min", "max")
		default:
			modes = append(modes, mode)
		}
	}
	return modes
}
