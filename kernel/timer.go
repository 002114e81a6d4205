package kernel

// Priority orders events of the same instant: lower runs first.
type Priority int8

// Timer calls a function at a simulated time. It can be cancelled and set
// again without allocating. The timers of a deleted module never fire.
type Timer struct {
	owner    *Module
	fire     func()
	setting  uint32 // counts schedulings and their ends, so it is odd while pending
	priority Priority
}

// NewTimer returns an idle timer of priority 0.
func (m *Module) NewTimer(fire func()) *Timer {
	return &Timer{owner: m, fire: fire}
}

// WithPriority sets the priority that applies from the next scheduling on.
func (t *Timer) WithPriority(priority Priority) *Timer {
	t.priority = priority
	return t
}

// At schedules the timer, replacing its earlier time if it is pending. A time
// in the past fails the run.
func (t *Timer) At(when Time) {
	sim := t.owner.sim
	if when < sim.now {
		t.owner.Failf("timer set for %v, which is in the past", when)
		return
	}
	sim.queue.put(t, when)
}

// After schedules the timer relative to now.
func (t *Timer) After(delay Time) { t.At(t.owner.sim.now.plus(delay)) }

// Cancel unschedules the timer. It does nothing to an idle one.
func (t *Timer) Cancel() {
	if t.Pending() {
		t.owner.sim.queue.cancel(t)
	}
}

// Pending reports whether the timer is scheduled.
func (t *Timer) Pending() bool { return t.setting%2 == 1 }
