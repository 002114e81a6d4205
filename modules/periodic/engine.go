// Package periodic is the tick engine: the periodic-update module that
// reproduces the ONE.
//
// A step runs from one tick to the next. External events that are due within it
// come first, each followed by an update of the hosts. Then the hosts move, the
// clock goes to the tick, and the hosts are updated again: one by one, each its
// interfaces and then its router. Observers come last.
//
// The ONE visits every host in every update. This engine rings only the alarms
// that are due, in the order in which the ONE would have come to them. The
// parameter wakeAll turns that off, and must never change a result.
package periodic

import (
	"cmp"
	"math"
	"slices"

	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/mobility"
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
)

// Module offers the engine as PeriodicUpdate.
var Module = ned.Register(ned.Declaration{
	Name: "PeriodicUpdate", Like: "IEngine", Doc: "Runs the models in ticks, as the ONE does.",
}, New)

// Params are the engine's parameters. The tick length is the network's.
type Params struct {
	ShuffleHosts  bool `default:"true" one:"/Optimization.randomizeUpdateOrder" doc:"reshuffle the order of hosts for every update"`
	SteppedMotion bool `default:"false" one:"-" oneTicks:"true" doc:"move hosts tick by tick with the ONE's rounding, instead of sampling continuous tracks"`
	WakeAll       bool `default:"false" one:"/Optimization.wakeAll" doc:"visit every host in every update: slow, and plainly right"`
}

// Services are what the engine needs from its run.
type Services struct {
	fx.In
	World  *world.World
	Movers *mobility.Movers
}

// Engine implements [world.Engine].
type Engine struct {
	params  *Params
	sim     *kernel.Simulation
	world   *world.World
	timer   *kernel.Timer
	ticks   kernel.Emitter[float64]
	updated kernel.Emitter[float64]

	// The step under way leads to target. Hosts have moved for `moves` steps.
	target float64
	moves  int64
	moving bool
	// One step is shorter than a tick: the one that ends the warm-up.
	shortStep       int64
	shortStepLength float64

	wheel    wheel
	soon     []booking // of hosts, due within this step
	toMove   []booking // likewise, of stage Moving
	movers   []*alarm
	mover    int // the one of them that is ringing
	external []*alarm
	first    *alarm // the external alarm that is due first
	pass     pass
	alarms   int64
	all      []*alarm // of hosts, kept only for wakeAll

	observers observers
}

// New makes the engine of a run.
func New(m *kernel.Module, p *Params, s Services) (*Engine, error) {
	e := &Engine{params: p, sim: m.Simulation(), world: s.World, ticks: world.Tick.From(m), updated: world.HostsUpdated.From(m), shortStep: -1}
	e.timer = m.NewTimer(e.proceed)
	e.wheel.init(s.World)
	e.pass.order.shuffled, e.pass.order.eager = p.ShuffleHosts, p.WakeAll
	e.beginStep()
	s.World.SetEngine(e)
	if p.SteppedMotion {
		s.Movers.Follow = e.newStepper
	}
	return e, nil
}

// Start takes over the end of the run, since the last tick may overshoot it.
func (e *Engine) Start() error {
	e.sim.EndAt(kernel.Never)
	if e.finished() {
		e.sim.Stop()
	}
	e.schedule()
	return nil
}

func (e *Engine) warmingUp() bool { return e.world.Now() < 0 }
func (e *Engine) finished() bool  { return e.world.Now() >= e.world.Duration }

// beginStep finds the next tick by adding, as the ONE does, so rounding errors
// build up in the clock: 12 hours of 0.1 s end at 43200.1.
func (e *Engine) beginStep() {
	now := e.world.Now()
	if e.target = now + e.world.Tick; e.warmingUp() && e.target >= 0 {
		e.target, e.shortStep, e.shortStepLength = 0, e.moves+1, -now
	}
	e.wheel.turn(e.file)
}

func (e *Engine) stepLength(step int64) float64 {
	if step == e.shortStep {
		return e.shortStepLength
	}
	return e.world.Tick
}

// dueExternal is the external alarm to ring before the tick, if any.
func (e *Engine) dueExternal() *alarm {
	if e.first == nil || e.first.at > e.target || e.warmingUp() {
		return nil
	}
	return e.first
}

func (e *Engine) schedule() {
	next := e.target
	if a := e.dueExternal(); a != nil {
		next = a.at
	}
	e.timer.At(max(kernel.FromSeconds(next), e.sim.Now()))
}

func (e *Engine) proceed() {
	if a := e.dueExternal(); a != nil {
		e.world.Set(max(a.at, e.world.Now()), e.world.Placed(), 0)
		a.at = math.Inf(1)
		e.findFirstExternal()
		a.fire()
		e.updateHosts()
	} else {
		e.tick()
	}
	e.schedule()
}

func (e *Engine) findFirstExternal() {
	e.first = slices.MinFunc(e.external, func(a, b *alarm) int { return cmp.Compare(a.at, b.at) })
}

func (e *Engine) tick() {
	warmingUp := e.warmingUp()
	e.moveHosts()
	e.world.Set(e.target, e.target, 0)
	if !warmingUp {
		e.updateHosts()
		if e.target >= e.observers.first || e.params.WakeAll {
			e.observers.ring(e.target, e.params.WakeAll)
		}
		e.ticks.Emit(e.target)
	}
	if e.finished() {
		e.sim.Stop()
	}
	e.beginStep()
}

// moveHosts goes by address, since hosts may share a random stream. Now is
// still the last tick or external event.
func (e *Engine) moveHosts() {
	e.world.Set(e.world.Now(), e.target, 0)
	e.moves++
	if e.params.WakeAll {
		e.wakeAll(true)
	}
	e.movers = e.movers[:0]
	for _, b := range e.toMove {
		if !b.void() {
			b.alarm.at = math.Inf(1)
			e.movers = append(e.movers, b.alarm)
		}
	}
	e.toMove = e.toMove[:0]
	if len(e.movers) > 1 {
		slices.SortFunc(e.movers, byOrder)
	}
	e.moving = true
	for e.mover = 0; e.mover < len(e.movers); e.mover++ {
		e.movers[e.mover].fire()
	}
	e.moving = false
}

// moveSoon rings a mover's alarm in this step if its turn is still to come, and
// otherwise in the next.
func (e *Engine) moveSoon(a *alarm) {
	if !e.moving || a.order <= e.movers[e.mover].order {
		a.Wake()
	} else if at, due := slices.BinarySearchFunc(e.movers, a, byOrder); !due {
		e.movers = slices.Insert(e.movers, at, a)
	}
}

func byOrder(a, b *alarm) int { return cmp.Compare(a.order, b.order) }

func (e *Engine) updateHosts() {
	if e.params.WakeAll {
		e.wakeAll(false)
	}
	now, later := e.world.Now(), e.soon[:0]
	for _, b := range e.soon {
		if b.at > now {
			later = append(later, b)
		} else if !b.void() {
			b.alarm.at = math.Inf(1)
			e.pass.add(b.alarm)
		}
	}
	e.soon = later
	e.pass.run(now, len(e.world.Hosts()), e.world.Crowded())
	e.updated.Emit(now)
}

func (e *Engine) wakeAll(moving bool) {
	for _, a := range e.all {
		if (a.stage == world.Moving) == moving {
			a.Wake()
		}
	}
}

// Updated implements [world.Engine].
func (e *Engine) Updated(host *world.Host) bool { return e.pass.finishedWith(host.Address) }
