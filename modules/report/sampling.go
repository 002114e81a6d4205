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
	slack := (math.Abs(since) + interval) * 0x1p-50
	early, late := since+interval-slack, since+interval+slack
	for {
		switch middle := early + (late-early)/2; {
		case middle <= early || middle >= late:
			return late
		case middle-since < interval:
			early = middle
		default:
			late = middle
		}
	}
}

// samplingParams are those of the reports that sum up samples at the end.
type samplingParams struct {
	FileParams
	SampleInterval float64 `unit:"s" default:"60s" min:"0.001" one:"sampleInterval" doc:"time from one sample to the next"`
}

// snapshotParams are those of the reports that list a state at regular times.
type snapshotParams struct {
	Granularity int `unit:"s" default:"60s" min:"1" one:"granularity,required" doc:"whole seconds between snapshots"`
}

// snapshots writes the time and calls list, at regular times after the warm-up.
func (r *Base) snapshots(p snapshotParams, list func()) *Base {
	r.EveryMultiple(float64(p.Granularity), r.warmup, func() {
		r.Text("[").Int(int64(r.Now())).Text("]").EndLine()
		list()
	})
	return r
}

// chooser tells what is on a list. An empty list chooses everything.
func chooser[T comparable](list []T) func(T) bool {
	listed := map[T]bool{}
	for _, item := range list {
		listed[item] = true
	}
	return func(item T) bool { return len(list) == 0 || listed[item] }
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
