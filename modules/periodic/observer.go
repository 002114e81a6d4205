package periodic

import (
	"math"

	"github.com/passerby-sim/passerby/kernel"
)

// observers are the alarms of stage Observing. They are few, so a list will do.
type observers struct {
	all []*observer
	// first is a time before which none is due.
	first float64
}

type observer struct {
	list  *observers
	owner *kernel.Module
	ring  func()
	at    float64
	woken bool
}

func (l *observers) add(owner *kernel.Module, ring func()) *observer {
	o := &observer{list: l, owner: owner, ring: ring, at: math.Inf(1)}
	l.all = append(l.all, o)
	return o
}

// ring goes through the list once, so none rings twice in a tick.
func (l *observers) ring(now float64, wakeAll bool) {
	l.first = math.Inf(1)
	for _, o := range l.all {
		due := o.at <= now || o.woken || wakeAll
		if o.woken = false; o.at <= now {
			o.at = math.Inf(1)
		}
		l.first = min(l.first, o.at)
		if due && o.owner.Simulation().Enter(o.owner) {
			o.ring()
		}
	}
}

func (o *observer) By(t float64) {
	o.at = min(o.at, t)
	o.list.first = min(o.list.first, t)
}

func (o *observer) Wake()           { o.woken, o.list.first = true, math.Inf(-1) }
func (o *observer) Retry(t float64) { o.By(t) }
