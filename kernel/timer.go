package kernel

// Priority orders events of the same instant: lower runs first.
type Priority int8

// Timer calls its module back at a simulated time. It can be cancelled and set
// again without allocating. The timers of a deleted module never fire.
type Timer struct {
	setting  uint32 // counts schedulings and their ends, so it is odd while pending
	priority Priority
	warns    bool
	sim      *Simulation
	owner    *Module
	handler  Handler
}

// Handler is what a timer calls.
type Handler interface {
	Fire()
}

// Warned is a Handler that may be told when its time is near, to have memory
// loaded. Soon must not change the simulation.
type Warned interface {
	Soon()
}

type handlerFunc func()

func (fire handlerFunc) Fire() { fire() }

// NewTimer returns an idle timer of priority 0.
func (m *Module) NewTimer(fire func()) *Timer { return new(Timer).Init(m, handlerFunc(fire)) }

// Init is NewTimer for a timer that is part of another struct.
func (t *Timer) Init(owner *Module, h Handler) *Timer {
	_, warns := h.(Warned)
	*t = Timer{sim: owner.sim, owner: owner, handler: h, warns: warns}
	return t
}

// MoveTo gives the timer to another module of the run. That suits a timer in a
// message, which is held by one module after another.
func (t *Timer) MoveTo(owner *Module) *Timer {
	t.owner = owner
	return t
}

// WithPriority sets the priority that applies from the next scheduling on.
func (t *Timer) WithPriority(priority Priority) *Timer {
	t.priority = priority
	return t
}

// At schedules the timer, replacing its earlier time if it is pending. A time
// in the past fails the run.
func (t *Timer) At(when Time) {
	if when < t.sim.now {
		t.owner.Failf("timer set for %v, which is in the past", when)
		return
	}
	t.sim.queue.put(t, when)
}

// After schedules the timer relative to now.
func (t *Timer) After(delay Time) { t.At(t.sim.now.plus(delay)) }

// Cancel unschedules the timer. It does nothing to an idle one.
func (t *Timer) Cancel() {
	if t.Pending() {
		t.sim.queue.cancel(t)
	}
}

// Pending reports whether the timer is scheduled.
func (t *Timer) Pending() bool { return t.setting%2 == 1 }
