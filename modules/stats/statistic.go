package stats

import (
	"math"
	"reflect"
	"slices"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/results"
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
	"github.com/passerby-sim/passerby/ned/scenario"
)

// Statistics records what a scenario and the @statistic properties of its network
// ask for. It is no module, so it works in any network.
type Statistics struct {
	sim      *kernel.Simulation
	world    *world.World
	recorder *results.Recorder
	network  *ned.Plan
	all      []*statistic
}

// NewStatistics checks the statistics of a run and taps their signals, before any
// module exists. Faults are a [*ned.Error].
func NewStatistics(sc *scenario.Scenario, catalog *ned.Catalog, network *ned.Plan,
	sim *kernel.Simulation, w *world.World, recorder *results.Recorder) (*Statistics, error) {
	specs, err := readSpecs(sc.Statistics, catalog, network)
	if err != nil {
		return nil, err
	}
	run := &Statistics{sim: sim, world: w, recorder: recorder, network: network}
	for _, spec := range specs {
		s := &statistic{spec: spec, run: run, tallyAt: map[*kernel.Module]*tally{}, feedOf: map[*kernel.Module]*feed{}}
		for _, source := range s.sources {
			source.signal.Tap(sim, func(from *kernel.Module, payload reflect.Value) { s.hear(from, source, payload) })
		}
		kernel.ModuleDeleted.Tap(sim, func(deleted *kernel.Module, _ reflect.Value) { s.forget(deleted) })
		run.all = append(run.all, s)
	}
	return run, nil
}

// Values lists the effective value of each key, as NAME.KEY.
func (run *Statistics) Values() (values []ned.Value) {
	for _, s := range run.all {
		values = append(values, s.effectiveValues()...)
	}
	return values
}

// now is the time that models read.
func (run *Statistics) now() float64 {
	if run.world.Engine() != nil {
		return run.world.Now()
	}
	return run.sim.Now().Seconds()
}

// Start gives the modules of the built network their results, so that one that
// never emits has a count of 0. It refuses a pattern that can only be a slip.
func (run *Statistics) Start() error {
	for _, s := range run.all {
		var found survey
		s.visit(run.sim.Root(), false, &found)
		switch {
		case s.Modules == "":
		case !found.covered:
			return s.origin("modules").Errorf("matches no module")
		case found.outside != nil && !found.inside:
			return s.origin("modules").Errorf("nothing there emits %s; it comes from modules such as %s",
				s.sources[0].signal.Name(), found.outside.Path())
		}
	}
	return nil
}

// Finish records the results, once the modules have finished.
func (run *Statistics) Finish() {
	for _, s := range run.all {
		for _, f := range s.feeds {
			f.hold(math.NaN(), max(run.now(), s.Warmup))
		}
		for _, t := range s.tallies {
			t.record(s.spec, run.recorder)
		}
	}
}

// statistic is a spec at work.
type statistic struct {
	*spec
	run *Statistics
	// The lists keep the order that the maps lack.
	tallies []*tally
	tallyAt map[*kernel.Module]*tally
	feeds   []*feed
	feedOf  map[*kernel.Module]*feed
}

// feed is an emitting module's part in a statistic. Each holds its own latest
// value, so that a time average over many is the mean of theirs.
type feed struct {
	tallies     []*tally
	held, since float64
}

// hold ends the time of the last value. While NaN is held, no time counts.
func (f *feed) hold(value, now float64) {
	if span := now - f.since; span > 0 && !math.IsNaN(f.held) {
		for _, t := range f.tallies {
			t.area, t.span = t.area+float64(f.held*span), t.span+span
		}
	}
	f.held, f.since = value, now
}

// Mutual is a payload that concerns a second module as much as the one that emits
// it, as a link does both its ends. Results for either module take it in, and
// one for both takes it once.
type Mutual interface {
	Counterpart() *kernel.Module
}

func (s *statistic) hear(from *kernel.Module, source *source, payload reflect.Value) {
	own, other := s.feedFor(from), &feed{}
	if counterpart := source.counterpart(payload); counterpart != nil {
		other = s.feedFor(counterpart)
	}
	if len(own.tallies)+len(other.tallies) == 0 {
		return
	}
	value, now := source.read(payload), s.run.now()
	own.hold(value, max(now, s.Warmup))
	other.hold(value, max(now, s.Warmup))
	if now < s.Warmup || math.IsNaN(value) {
		return
	}
	for _, t := range own.tallies {
		t.add(now, value)
	}
	for _, t := range other.tallies {
		if !slices.Contains(own.tallies, t) {
			t.add(now, value)
		}
	}
}

func (s *statistic) feedFor(from *kernel.Module) *feed {
	if known := s.feedOf[from]; known != nil {
		return known
	}
	f := &feed{held: math.NaN()}
	for m := from; m != nil; m = m.Parent() {
		if s.covers(m) {
			f.tallies = append(f.tallies, s.tallyFor(m))
		}
	}
	f.tallies = slices.Compact(f.tallies) // a pool hears each emit once
	// What a module emits as it goes is held for no time.
	if !from.Deleted() {
		s.feedOf[from], s.feeds = f, append(s.feeds, f)
	}
	return f
}

func (s *statistic) tallyFor(m *kernel.Module) *tally {
	if s.Pooled {
		m = s.run.sim.Root()
	}
	t := s.tallyAt[m]
	if t == nil {
		t = newTally(s.spec, m, s.run.recorder)
		s.tallyAt[m], s.tallies = t, append(s.tallies, t)
	}
	return t
}

func (s *statistic) forget(deleted *kernel.Module) {
	f := s.feedOf[deleted]
	if f == nil {
		return
	}
	f.hold(math.NaN(), max(s.run.now(), s.Warmup))
	f.tallies = nil
	// Sweeping the list only now and then keeps a deletion cheap.
	if delete(s.feedOf, deleted); len(s.feeds) > 2*len(s.feedOf) {
		s.feeds = slices.DeleteFunc(s.feeds, func(each *feed) bool { return each.tallies == nil })
	}
}

// survey is where a statistic's modules are, beside those that declare its signal.
type survey struct {
	covered, inside bool
	outside         *kernel.Module
}

func (s *statistic) visit(m *kernel.Module, inside bool, found *survey) {
	if s.covers(m) {
		s.tallyFor(m)
		inside, found.covered = true, true
	}
	if s.Modules != "" && !found.inside && s.declaredBy(m) {
		if found.inside = inside; found.outside == nil {
			found.outside = m
		}
	}
	for _, child := range m.Children() {
		s.visit(child, inside, found)
	}
}

func (s *statistic) declaredBy(m *kernel.Module) bool {
	plan := s.run.network.Of(m)
	return plan != nil && slices.ContainsFunc(s.sources, func(each *source) bool { return slices.Contains(plan.Signals(), each.signal) })
}
