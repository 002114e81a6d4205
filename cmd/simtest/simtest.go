// Package simtest runs small scenarios for the tests of models, on the real
// kernel, and records what happens.
//
//	got := simtest.Run(t, scenarioText, simtest.Ticks(0.1), simtest.Set("seed=3"))
//	got.Expect(t, "51.7 up car0 post1", "53.3 down car0 post1")
package simtest

import (
	"context"
	"fmt"
	"sync"
	"testing/fstest"

	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/cmd/simulator"
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/results"
	"github.com/passerby-sim/passerby/ned"
	"github.com/passerby-sim/passerby/ned/scenario"
)

// T is what a test and a property test have in common.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
	Context() context.Context
}

// Option changes how a scenario is run.
type Option func(*setup)

type setup struct {
	files     fstest.MapFS
	layers    []ned.File
	overrides []string
	engine    string
	folder    *results.Folder
	extra     []fx.Option
	observers []func(network *kernel.Module)
}

// File puts a file beside the scenario.
func File(name, text string) Option {
	return func(s *setup) { s.files[name] = &fstest.MapFile{Data: []byte(text)} }
}

// Layer puts more YAML on top of the scenario. Unlike Set, it can name a [File].
func Layer(yaml string) Option {
	return func(s *setup) {
		name := fmt.Sprintf("layer%d.yaml", len(s.layers))
		File(name, yaml)(s)
		s.layers = append(s.layers, ned.File{Path: name, FS: s.files})
	}
}

// Script makes the lines of an event file, events.txt, the scenario's traffic.
func Script(lines string) Option {
	return func(s *setup) {
		File("events.txt", lines)(s)
		Layer("traffic: [{type: ExternalEventsQueue, file: events.txt}]")(s)
	}
}

// Set applies overrides of the form KEY=VALUE.
func Set(overrides ...string) Option {
	return func(s *setup) { s.overrides = append(s.overrides, overrides...) }
}

// Events chooses the event engine.
func Events() Option { return func(s *setup) { s.engine = scenario.Events } }

// Ticks chooses the tick engine, with a tick in seconds.
func Ticks(length float64) Option {
	return func(s *setup) {
		s.engine, s.overrides = scenario.Ticks, append(s.overrides, fmt.Sprintf("tick=%gs", length))
	}
}

// Into has the run write its reports to a folder. Without it, no file is written.
func Into(dir string) Option { return func(s *setup) { s.folder = &results.Folder{Dir: dir} } }

// With adds module types and services.
func With(extra ...fx.Option) Option { return func(s *setup) { s.extra = append(s.extra, extra...) } }

// Observe is called with the network before it starts.
func Observe(observe func(network *kernel.Module)) Option {
	return func(s *setup) { s.observers = append(s.observers, observe) }
}

// At acts on the network at a time. An error fails the run.
func At(seconds float64, act func(network *kernel.Module) error) Option {
	return Observe(func(network *kernel.Module) {
		network.NewTimer(func() {
			if err := act(network); err != nil {
				network.Failf("%w", err)
			}
		}).At(kernel.FromSeconds(seconds))
	})
}

// DeleteAt deletes the host with an address at a time.
func DeleteAt(seconds float64, address int) Option {
	return At(seconds, func(network *kernel.Module) error { return World(network).Hosts()[address].Module.Delete() })
}

// Run simulates the text of a native scenario, which must succeed.
func Run(t T, yaml string, options ...Option) *Record {
	t.Helper()
	record, err := Try(t, yaml, options...)
	if err != nil {
		t.Fatalf("%v\nin the scenario\n%s", err, yaml)
	}
	return record
}

// standard is shared, since making one takes longer than most tests' runs.
var standard = sync.OnceValues(func() (*simulator.Simulator, error) { return simulator.New() })

// Try is Run for a scenario that may fail. Errors call it test.yaml.
func Try(t T, yaml string, options ...Option) (*Record, error) {
	const name = "test.yaml"
	s := &setup{files: fstest.MapFS{name: {Data: []byte(yaml)}}}
	s.layers = []ned.File{{Path: name, FS: s.files}}
	for _, option := range options {
		option(s)
	}
	sim, err := standard()
	if s.extra != nil {
		sim, err = simulator.New(s.extra...)
	}
	if err != nil {
		return nil, err
	}
	source, err := sim.Load(s.layers, s.overrides...)
	if err != nil {
		return nil, err
	}
	sc, err := source.Scenario(scenario.Choice{Engine: s.engine})
	if err != nil {
		return nil, err
	}
	record := &Record{}
	record.Result, err = sim.Run(t.Context(), sc, simulator.Options{Folder: s.folder, Observe: func(network *kernel.Module) {
		record.listen(network)
		for _, observe := range s.observers {
			observe(network)
		}
	}})
	return record, err
}
