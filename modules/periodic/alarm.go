package periodic

import (
	"math"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/internal/prefetch"
	"github.com/passerby-sim/passerby/modules/world"
)

type alarm struct {
	engine *Engine
	at     float64
	// While it is woken, it is in its host's queue or waits for the next update.
	nextWoken *alarm
	ring      func()
	owner     *kernel.Module
	footprint *prefetch.Footprint
	order     int64 // by stage, then by creation
	host      int32
	stage     world.Stage
	woken     bool
}

// NewAlarm implements [world.Engine].
func (e *Engine) NewAlarm(owner *kernel.Module, host *world.Host, stage world.Stage, ring func()) world.Alarm {
	if stage == world.Observing {
		return e.observers.add(owner, ring)
	}
	e.alarms++
	a := &alarm{engine: e, owner: owner, ring: ring, stage: stage, at: math.Inf(1), order: int64(stage)<<56 | e.alarms}
	if stage == world.External {
		e.external = append(e.external, a)
		return a
	}
	if a.host, a.footprint = int32(host.Address), host.Footprint(stage); e.params.WakeAll {
		e.all = append(e.all, a)
	}
	return a
}

func (a *alarm) By(t float64) {
	e := a.engine
	switch {
	case t >= a.at:
	case a.stage == world.External:
		a.at = t
		e.findFirstExternal()
		if e.timer.Pending() {
			e.schedule()
		}
	case t <= e.world.Now() && a.stage != world.Moving:
		e.pass.add(a)
	default:
		a.at = t
		e.file(booking{a, t})
	}
}

func (a *alarm) Wake() {
	if a.stage == world.Moving || a.stage == world.External {
		a.By(a.engine.world.Now())
	} else {
		a.engine.pass.add(a)
	}
}

// Retry needs no care, since an alarm rings at most once in an update.
func (a *alarm) Retry(t float64) {
	if a.stage == world.External && t <= a.engine.world.Now() {
		t = world.After(a.engine.target)
	}
	a.By(t)
}

func (a *alarm) fire() {
	if a.engine.sim.Enter(a.owner) {
		a.ring()
	}
}

// file puts a booking where it waits.
func (e *Engine) file(b booking) {
	switch {
	case b.void():
	case b.at > e.target:
		e.wheel.add(b, b.at-e.target)
	case b.alarm.stage == world.Moving:
		e.toMove = append(e.toMove, b)
	default:
		e.soon = append(e.soon, b)
	}
}
