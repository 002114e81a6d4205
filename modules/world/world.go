// Package world is what all models of a run share: the clock, the hosts and
// the engine.
//
// No model polls. It sets an [Alarm] for when it next has something to do, and
// the [Engine] decides when that is. That is why one set of models runs under
// both the tick engine (package periodic) and the event engine (package event).
package world

import (
	"errors"

	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/modules/internal/jdk"
	"github.com/passerby-sim/passerby/ned"
	"github.com/passerby-sim/passerby/ned/scenario"
)

// Module provides the [World] and the Go side of the NED types Network and Host.
var Module = fx.Options(
	fx.Provide(New),
	ned.Register(ned.Declaration{Name: "Network", Doc: "The standard network: hosts in a world, run by an engine.",
		Signals: []kernel.AnySignal{Tick}}, configure),
	ned.Register(ned.Declaration{Name: "Host", Doc: "A node with mobility, NICs, a router and applications."}, newHost),
)

// Params are the network's parameters.
type Params struct {
	Tick           float64   `unit:"s" default:"0.1s" min:"1e-6" one:"updateInterval,required" doc:"time between the tick engine's updates"`
	MovementWarmup float64   `unit:"s" default:"0s" min:"0" max:"1e9" one:"/MovementModel.warmup" doc:"how long hosts move before time zero"`
	WorldSize      []float64 `unit:"m" default:"" len:"0,2,3" min:"0" one:"/MovementModel.worldSize,required" doc:"width, height and perhaps altitude of the area that free-roaming hosts stay in"`
	JavaStreams    bool      `default:"false" one:"-" oneDefault:"true" doc:"share random streams between modules, and seed them, as the ONE does"`
}

// World is a service of every run. It is configured by the network's module.
type World struct {
	Clock
	// Name and Duration are the scenario's.
	Name     string
	Duration float64
	Tick     float64
	// Size is zero if the scenario gives none.
	Size geo.Vec

	engine      Engine
	hosts       []*Host
	javaStreams map[string]*jdk.Random // nil unless they are wanted
}

// New is the fx constructor of the world.
func New(s *scenario.Scenario) *World { return &World{Name: s.Name, Duration: s.Duration} }

// maxTicks refuses a tick that is a slip, such as 1us for a week, before it
// runs for days.
const maxTicks = 1e11

func configure(m *kernel.Module, p *Params, w *World) (*World, error) {
	if (w.Duration+p.MovementWarmup)/p.Tick > maxTicks {
		return nil, ned.Invalid("tick", "the run would have more than %g ticks", maxTicks)
	}
	w.Tick, w.Size = p.Tick, geo.VecOf(p.WorldSize)
	start := 0 - p.MovementWarmup
	w.Set(start, start, 0)
	m.Simulation().BeginAt(kernel.FromSeconds(start))
	if p.JavaStreams {
		w.javaStreams = map[string]*jdk.Random{}
	}
	return w, nil
}

// ErrNoEngine is returned for a model outside a network that has an engine.
var ErrNoEngine = errors.New("this module needs a network that extends Network, where it comes after the engine")

// SetEngine is for engines.
func (w *World) SetEngine(e Engine) { w.engine = e }

// Engine is nil until the engine's module has been built.
func (w *World) Engine() Engine { return w.engine }

// Hosts lists the hosts by address, those that have left included.
func (w *World) Hosts() []*Host { return w.hosts }

// Random is a stream of random numbers.
type Random interface {
	Float64() float64
	IntN(n int) int
}

// Random returns a stream of the module's own. With javaStreams it instead
// returns the generator with the ONE's seed that everyone shares who gives the
// same purpose.
func (w *World) Random(m *kernel.Module, purpose string, oneSeed int64) Random {
	if w.javaStreams == nil {
		return m.NewRand(purpose)
	}
	if w.javaStreams[purpose] == nil {
		w.javaStreams[purpose] = jdk.NewRandom(oneSeed)
	}
	return w.javaStreams[purpose]
}

// SharesStreams reports whether a draw in one module can affect another's.
func (w *World) SharesStreams() bool { return w.javaStreams != nil }

// Uniform draws from a range. It takes a draw even if the range is one value.
func Uniform(r Random, span ned.Range) float64 {
	return float64((span.Max-span.Min)*r.Float64()) + span.Min
}
