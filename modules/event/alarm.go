package event

import (
	"math"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/internal/prefetch"
	"github.com/passerby-sim/passerby/modules/world"
)

type alarm struct {
	timer     kernel.Timer
	at        float64
	footprint *prefetch.Footprint // nil if the alarm has no host
	engine    *Engine
	owner     *kernel.Module
	ring      func()
	next      *alarm // in the stage's queue
	stage     world.Stage
	queued    bool
}

// NewAlarm implements [world.Engine].
func (e *Engine) NewAlarm(owner *kernel.Module, host *world.Host, stage world.Stage, ring func()) world.Alarm {
	a := &alarm{engine: e, owner: owner, ring: ring, stage: stage, at: math.Inf(1)}
	a.timer.Init(owner, a).WithPriority(gatherPriority)
	if host != nil {
		a.footprint = host.Footprint(stage)
	}
	return a
}

func (a *alarm) By(t float64) {
	if t >= a.at {
		return
	}
	e := a.engine
	if a.stage != world.Moving {
		t = max(t, 0) // in the warm-up hosts only move
	}
	switch {
	case e.world.Reached(t):
		a.enqueue()
	case t <= e.world.Duration+halfNanosecond:
		a.schedule(t)
	}
}

func (a *alarm) Wake() {
	if a.engine.sim.Now() < 0 && a.stage != world.Moving {
		a.By(0)
	} else {
		a.enqueue()
	}
}

func (a *alarm) Retry(t float64) {
	if a.engine.world.Reached(t) {
		t = a.engine.nextTick().Seconds()
	}
	a.By(t)
}

func (a *alarm) schedule(t float64) {
	a.at = t
	a.timer.At(max(kernel.FromSeconds(t), a.engine.sim.Now()))
}

// Soon implements [kernel.Warned]. The list of what to load has to be loaded first.
func (a *alarm) Soon() {
	if a.footprint != nil {
		prefetch.Object(a)
		prefetch.Object(a.footprint)
		a.engine.upcoming = append(a.engine.upcoming, a.footprint)
	}
}

// Fire implements [kernel.Handler].
func (a *alarm) Fire() {
	for _, footprint := range a.engine.upcoming {
		footprint.Fetch()
	}
	a.engine.upcoming = a.engine.upcoming[:0]
	if e := a.engine; !e.world.Reached(a.at) {
		e.latest = world.After(a.at)
		e.setClock()
	}
	a.at = math.Inf(1)
	if e := a.engine; e.sim.LastOfInstant() { // most are alone, and need no second event
		e.ringing = true
		a.enqueue()
		e.ringDue()
	} else {
		a.enqueue()
	}
}

func (a *alarm) enqueue() {
	if a.queued {
		return
	}
	e := a.engine
	a.queued = true
	e.due[a.stage].push(a)
	if !e.ringing && !e.ringer.Pending() {
		e.ringer.After(0)
	}
}

// fifo is a queue of alarms, linked through the alarms themselves.
type fifo struct {
	first, last *alarm
}

func (q *fifo) push(a *alarm) {
	if q.first == nil {
		q.first = a
	} else {
		q.last.next = a
	}
	q.last, a.next = a, nil
}

func (q *fifo) pop() *alarm {
	a := q.first
	if a != nil {
		q.first = a.next
	}
	return a
}
