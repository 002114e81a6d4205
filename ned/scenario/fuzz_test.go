package scenario_test

import (
	"errors"
	"regexp"
	"testing"

	"github.com/passerby-sim/passerby/ned"
)

// Many groups, and many hosts that differ, are allowed but too slow for fuzzing.
var largeCount = regexp.MustCompile(`(?i)(nrof|count|num)\w*\W*(\d{3}|\d+\s*[a-z^<*])`)

// fuzz holds that any input is either refused as such, or survives being written.
func fuzz(f *testing.F, prepare func(text string) input) {
	f.Fuzz(func(t *testing.T, text string) {
		if largeCount.MatchString(text) {
			return
		}
		in := prepare(text)
		o, err := in.plan()
		if err == nil {
			in.survivesYAML(t, o)
		} else if _, isInput := errors.AsType[*ned.Error](err); !isInput {
			t.Fatalf("not a fault of the input: %v", err)
		}
	})
}

func FuzzYAML(f *testing.F) {
	f.Add(baseYAML)
	f.Add("{duration: 1s, engine: tick, groups: {a: &a {nic: [{range: 'uniform(1m, 2m)', phy: {transmitSpeed: .inf}}]}, b: {<<: *a}}, variants: {v: {seed: ~}}}")
	fuzz(f, func(text string) input { return oneFile("a.yaml", text) })
}

func FuzzTOML(f *testing.F) {
	f.Add(baseTOML)
	f.Add("duration = '1s'\nseed = 0x1_0\nworldSize = [0.0, '1m']\n[[traffic]]\ninterval = '1s'\nsize = ['1B', '2B']")
	fuzz(f, func(text string) input { return oneFile("a.toml", text) })
}

// FuzzLayers lays a file over a complete one.
func FuzzLayers(f *testing.F) {
	f.Add("groups: {car: {nic: {1: {range: 2m}}, router: {bufferSize: 1B}}, bus: null}\nrules: {'bus.**.ttl': null, '*.numApps': 0}")
	f.Add("reports: {0: {precision: 1}}\nrules: {'car[1..].nic[0].range': 5m}\ninclude: base.toml")
	fuzz(f, func(text string) input { return archive("base.yaml top.yaml" + baseFiles + "-- top.yaml --\n" + text) })
}

func FuzzSettings(f *testing.F) {
	f.Add(baseSettings)
	for _, c := range append(settingsCases, settingsFaults...) {
		f.Add(c.text)
	}
	fuzz(f, overDefaults)
}
