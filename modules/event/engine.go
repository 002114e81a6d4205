// Package event is the event engine: every alarm rings at its exact time, to
// the nanosecond, and time in which nothing happens costs nothing.
package event

import (
	"math"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/internal/prefetch"
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
)

// Module offers the engine as EventEngine.
var Module = ned.Register(ned.Declaration{
	Name: "EventEngine", Like: "IEngine", Doc: "Runs the models at exact times.",
}, New)

// Params is empty: the engine has nothing to tune.
type Params struct{}

// Engine implements [world.Engine] on the kernel's timers.
//
// Alarms of one instant are first gathered and then rung by stage, so all hosts
// have moved before links change, and all links before a router acts.
type Engine struct {
	module *kernel.Module
	sim    *kernel.Simulation
	world  *world.World

	due     [world.Stages]fifo
	ringer  *kernel.Timer
	ringing bool
	// latest is the largest time that an alarm of this instant was set for.
	latest   float64
	upcoming []*prefetch.Footprint

	ticks     kernel.Emitter[float64]
	tickTimer *kernel.Timer
}

// Kernel priorities within an instant.
const (
	gatherPriority kernel.Priority = iota - 1
	ringPriority
	tickPriority
)

// New makes the engine of a run.
func New(m *kernel.Module, _ *Params, w *world.World) (*Engine, error) {
	e := &Engine{module: m, sim: m.Simulation(), world: w, ticks: world.Tick.From(m), latest: math.Inf(-1)}
	e.ringer = m.NewTimer(e.ringDue).WithPriority(ringPriority)
	e.tickTimer = m.NewTimer(e.tick).WithPriority(tickPriority)
	e.sim.OnAdvance(e.setClock)
	w.SetEngine(e)
	return e, nil
}

// Start begins ticking, in case anyone listens.
func (e *Engine) Start() error {
	e.tickTimer.At(e.nextTick())
	return nil
}

func (e *Engine) tick() {
	if e.ticks.Heard() {
		e.ticks.Emit(e.world.Now())
		e.tickTimer.At(e.nextTick())
	}
}

func (e *Engine) nextTick() kernel.Time {
	tick := kernel.FromSeconds(e.world.Tick)
	return (max(e.sim.Now(), 0)/tick + 1) * tick
}

const halfNanosecond = 0.5e-9

func (e *Engine) setClock() {
	now := e.sim.Now().Seconds()
	// After some months a float64 no longer resolves nanoseconds.
	e.world.Set(now, now, max(halfNanosecond, e.latest-now))
}

// Updated is always false: hosts have no order here.
func (e *Engine) Updated(*world.Host) bool { return false }

// PlaceAll has nothing to do: positions have a closed form here.
func (e *Engine) PlaceAll() {}

// maxRingsAtOnce, with an allowance per host, tells a loop without delay from a busy instant.
const maxRingsAtOnce = 10_000_000

func (e *Engine) ringDue() {
	e.ringing = true
	limit := maxRingsAtOnce + 1000*len(e.world.Hosts())
	for rings := 0; !e.sim.Stopped(); rings++ {
		a := e.nextDue()
		if a == nil {
			break
		}
		if rings > limit {
			a.owner.Failf("time stands still: this module keeps acting without delay")
		}
		if a.queued = false; e.sim.Enter(a.owner) {
			a.ring()
		}
	}
	e.ringing = false
}

func (e *Engine) nextDue() *alarm {
	for stage := range e.due {
		if a := e.due[stage].pop(); a != nil {
			return a
		}
	}
	return nil
}
