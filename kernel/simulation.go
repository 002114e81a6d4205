package kernel

import (
	"fmt"
	"runtime/debug"
	"sync/atomic"

	"go.uber.org/zap"
)

// Simulation is one run: a clock, an event queue and a module tree.
type Simulation struct {
	now             Time
	end             Time
	queue           queue
	events          uint64
	eventsBeforeNow uint64
	halt            atomic.Bool // makes Run look at stopped, err or a pause
	anyDeleted      bool
	stopped         bool
	err             error

	advanced func()
	root     *Module
	active   *Module // whose code is running, to blame for a panic
	seed     int64
	log      *zap.Logger
	topics   map[*signalIdentity]topicOfAnyType
	spare    []*delivery
}

// New returns a simulation without modules. The seed decides every module's
// random stream.
func New(seed int64, log *zap.Logger) *Simulation {
	s := &Simulation{end: Never, seed: seed, topics: map[*signalIdentity]topicOfAnyType{}}
	s.log = withSimulationTime(log, s)
	return s
}

// Now is the simulated time.
func (s *Simulation) Now() Time { return s.now }

// Seed is the seed that the simulation was made with.
func (s *Simulation) Seed() int64 { return s.seed }

// Root is the top of the module tree, the network.
func (s *Simulation) Root() *Module { return s.root }

// Events counts the events run so far.
func (s *Simulation) Events() uint64 { return s.events }

// BeginAt sets the clock before anything is scheduled. A negative time leaves
// room for a warm-up.
func (s *Simulation) BeginAt(t Time) { s.now, s.queue.instant = t, t }

// EndAt makes t the last instant whose events run.
func (s *Simulation) EndAt(t Time) { s.end = t }

// OnAdvance calls a function whenever the clock has moved, before the events of
// the new instant. It is for the one module that keeps a clock of its own.
func (s *Simulation) OnAdvance(advanced func()) { s.advanced = advanced }

func (s *Simulation) advance(to Time) {
	s.now, s.eventsBeforeNow = to, s.events
	if s.advanced != nil {
		s.advanced()
	}
}

// Stop ends the run after the current event.
func (s *Simulation) Stop() {
	s.stopped = true
	s.halt.Store(true)
}

// Pause makes Run return after the current event. It is the only method that
// another goroutine may call.
func (s *Simulation) Pause() { s.halt.Store(true) }

// Guard calls code that runs models. A panic in one comes back as an [*Error]
// that names the module and the time.
func (s *Simulation) Guard(run func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			s.active.Failf("panic: %v\n%s", cause, debug.Stack())
			err = s.err
		}
	}()
	return run()
}

// Run executes events until the run is over or paused; call it again to go on
// after a pause. It is guarded against panics.
func (s *Simulation) Run() (over bool, err error) {
	err = s.Guard(func() error {
		s.runEvents()
		return s.err
	})
	s.halt.Store(s.stopped)
	return s.stopped, err
}

// maxEventsAtOnce tells a loop without delay from a busy instant.
const maxEventsAtOnce = 100_000_000

func (s *Simulation) runEvents() {
	for !s.halt.Load() {
		next, previous := s.queue.pop(), s.active
		at := s.queue.instant
		switch {
		case next == nil || at > s.end || at == Never:
			if s.end != Never {
				s.advance(s.end)
			}
			s.Stop()
			return
		case at != s.now:
			s.advance(at)
		case s.events-s.eventsBeforeNow > maxEventsAtOnce:
			next.owner.Failf("time stands still after %d events: a loop without delay runs through this module and %s",
				maxEventsAtOnce, previous.Path())
			return
		}
		if s.Enter(next.owner) {
			s.events++
			next.handler.Fire()
		}
	}
}

// LastOfInstant reports whether no other event is queued for the present instant.
func (s *Simulation) LastOfInstant() bool {
	q := &s.queue
	return q.next == len(q.present) && (q.lone.timer == nil || q.lone.at != s.now)
}

// Err is the run's failure, if it has one.
func (s *Simulation) Err() error { return s.err }

// Stopped reports whether the run has failed or been told to stop. A module
// that does much work in one event checks it to give up early.
func (s *Simulation) Stopped() bool { return s.stopped }

// Error is the failure of a module.
type Error struct {
	Module *Module
	At     Time
	Err    error
}

func (e *Error) Error() string { return fmt.Sprintf("%s at %v: %v", e.Module.Path(), e.At, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// Failf ends the run after the current event with an [*Error]. The first
// failure is the one reported.
func (m *Module) Failf(format string, args ...any) {
	s := m.sim
	if s.err == nil {
		s.err = &Error{Module: m, At: s.now, Err: fmt.Errorf(format, args...)}
	}
	s.Stop()
}

// Enter notes that a module's code is about to run. A module that calls
// others from its own event uses it, so that a panic names the right one.
// It reports false if the module has been deleted, and must not run.
func (s *Simulation) Enter(m *Module) bool {
	s.active = m
	// In a large network the look at the module is a cache miss.
	return !s.anyDeleted || !m.deleted
}
