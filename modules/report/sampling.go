package report

import (
	"iter"
	"math"

	"github.com/passerby-sim/passerby/modules/world"
)

// Observe calls look once the hosts have acted, first at or after a time and
// then whenever look says. A time that has come means the next tick.
func (r *Base) Observe(first float64, look func() (next float64)) {
	var alarm world.Alarm
	due := first
	alarm = r.Engine().NewAlarm(r.module, nil, world.Observing, func() {
		if r.Reached(due) {
			due = look()
		}
		alarm.Retry(due)
	})
	alarm.Retry(due)
}

// EveryMultiple calls look at each multiple of a period, from a time on. A look
// that comes late does not delay the next.
func (r *Base) EveryMultiple(period, from float64, look func()) {
	r.Observe(max(period, from), func() float64 {
		look()
		return r.Horizon() - math.Mod(r.Horizon(), period) + period
	})
}

// Every calls look whenever an interval has passed since it last did.
func (r *Base) Every(interval float64, look func()) {
	r.Observe(interval, func() float64 {
		look()
		return elapsedAt(r.Now(), interval)
	})
}

// elapsedAt is the first time t for which t - since >= interval. Rounding can
// put that beside since + interval, and so in another tick.
func elapsedAt(since, interval float64) float64 {
	t := math.Nextafter(since+interval, math.Inf(-1))
	for t-since < interval {
		t = world.After(t)
	}
	return t
}

// PresentHosts goes through the hosts by address, but for those that have left.
func (r *Base) PresentHosts() iter.Seq[*world.Host] {
	return func(yield func(*world.Host) bool) {
		for _, host := range r.Hosts() {
			if !host.Module.Deleted() && !yield(host) {
				return
			}
		}
	}
}
