package periodic

import (
	"math"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/world"
)

type alarm struct {
	engine *Engine
	at     float64
	// While a time is set, the alarm is in a list: link points at whatever
	// points at it.
	next *alarm
	link **alarm
	// While it is woken, it is in its host's queue or waits for the next update.
	nextWoken *alarm
	ring      func()
	owner     *kernel.Module
	order     int64 // by stage, then by creation
	host      int32
	stage     world.Stage
	woken     bool
}

// NewAlarm implements [world.Engine].
func (e *Engine) NewAlarm(owner *kernel.Module, host *world.Host, stage world.Stage, ring func()) world.Alarm {
	e.alarms++
	a := &alarm{engine: e, owner: owner, ring: ring, stage: stage, at: math.Inf(1), order: int64(stage)<<56 | e.alarms}
	if stage == world.External {
		e.external = append(e.external, a)
		return a
	}
	if a.host = int32(host.Address); e.params.WakeAll {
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
		a.unlink()
		a.at = t
		e.file(a)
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
	if !a.owner.Deleted() {
		a.engine.sim.Enter(a.owner)
		a.ring()
	}
}

// file puts an alarm with a time into the list where it waits.
func (e *Engine) file(a *alarm) {
	switch {
	case a.at > e.target:
		e.wheel.slotFor(a.at - e.target).push(a)
	case a.stage == world.Moving:
		e.toMove.push(a)
	default:
		e.soon.push(a)
	}
}

// alarmList is an unordered list that an alarm can leave in constant time.
type alarmList struct {
	first *alarm
}

func (l *alarmList) push(a *alarm) {
	if a.next = l.first; a.next != nil {
		a.next.link = &a.next
	}
	l.first, a.link = a, &l.first
}

// takeAll empties the list and returns its chain.
func (l *alarmList) takeAll() *alarm {
	first := l.first
	l.first = nil
	return first
}

func (a *alarm) unlink() {
	if a.link == nil {
		return
	}
	if *a.link = a.next; a.next != nil {
		a.next.link = a.link
	}
	a.link = nil
}
