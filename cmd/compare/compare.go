// Package compare measures what ticks do to the results of a scenario.
//
// Each repeat runs the event engine and then the tick engine at each tick
// length, all on the same tracks and traffic. The differences within a repeat
// are therefore the ticks' doing, and those of several repeats give a
// confidence interval.
package compare

import (
	"context"
	"fmt"
	"slices"

	"go.uber.org/zap"

	"github.com/passerby-sim/passerby/cmd/simulator"
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
	"github.com/passerby-sim/passerby/ned/scenario"
)

// Study says what to compare.
type Study struct {
	Simulator *simulator.Simulator
	Source    *scenario.Source
	// Run is the ONE's run index, counted from 0.
	Run int
	// Ticks are in seconds. Without any, the usual ones and the scenario's own are taken.
	Ticks []float64
	// Repeats is at least 1. Their seeds count up from the scenario's.
	Repeats int
	// Tolerance is a share of each figure of the event run.
	Tolerance float64

	// The rest may be left out.
	Log *zap.Logger
	// Ready is called once every run has proved sound. An error stops the study.
	Ready func() error
	// Progress is called with the share of the runs that is done.
	Progress func(done float64)
	// Observe is called with the network of each run before it starts. The tick
	// of an event run is 0.
	Observe func(repeat int, tick float64, network *kernel.Module)
}

// usualTicks are what the ONE is commonly run with.
var usualTicks = []float64{0.1, 1, 10}

// Compare carries out the runs one after another, so that their wall times can
// be compared too. It writes no files.
func (s *Study) Compare(ctx context.Context) (*Comparison, error) {
	c, err := s.prepare()
	if err != nil {
		return nil, err
	}
	for repeat := range s.Repeats {
		exact := &contactBook{}
		for i := range c.Columns {
			column := &c.Columns[i]
			values, err := s.measure(ctx, repeat, column.Tick, exact, func(share float64) {
				s.Progress((float64(repeat*len(c.Columns)+i) + share) / float64(s.Repeats*len(c.Columns)))
			})
			if err != nil {
				return nil, fmt.Errorf("%s, seed %d: %w", column, c.Seed+int64(repeat), err)
			}
			for figure, value := range values {
				column.Cells[figure].Values = append(column.Cells[figure].Values, value)
			}
		}
	}
	c.conclude()
	return c, nil
}

// prepare finds the faults of all runs before the first begins.
func (s *Study) prepare() (*Comparison, error) {
	sc, setAside, err := s.scenario(0, 0)
	if err != nil {
		return nil, err
	}
	ticks := slices.Clone(s.Ticks)
	_, err = s.Simulator.Check(sc, simulator.Options{Log: s.Log, Observe: func(network *kernel.Module) {
		if w, found := kernel.Enclosing[*world.World](network); found && len(ticks) == 0 {
			ticks = append(slices.Clone(usualTicks), w.Tick)
		}
	}})
	if err != nil {
		return nil, err
	}
	c := &Comparison{Name: sc.Name, Duration: sc.Duration, Seed: sc.Design.Seed, Repeats: s.Repeats, Tolerance: s.Tolerance, Columns: []Column{{}}}
	slices.Sort(ticks)
	for _, tick := range slices.Compact(ticks) {
		sc, alsoSetAside, err := s.scenario(0, tick)
		if err == nil {
			_, err = s.Simulator.Check(sc, simulator.Options{})
		}
		if err != nil {
			return nil, err
		}
		c.Columns, setAside = append(c.Columns, Column{Tick: tick}), append(setAside, alsoSetAside...)
	}
	s.warnOf(setAside)
	if s.Ready != nil {
		err = s.Ready()
	}
	return c, err
}

func (s *Study) warnOf(setAside []ned.Value) {
	warned := map[string]bool{}
	for _, v := range setAside {
		// What the ONE's settings imply has no place, and is no choice of the user's.
		if place := v.Origin.Place(); s.Log != nil && place != "" && !warned[v.Name] {
			warned[v.Name] = true
			s.Log.Warn(place + ": " + v.Name + " is set aside, so that the runs differ in nothing but the ticks")
		}
	}
}

// lastInstant lets a tick count that rounding has put just past the end.
const lastInstant = kernel.Microsecond

// measure carries out one run. The event run fills the book, and the others are
// checked against it.
func (s *Study) measure(ctx context.Context, repeat int, tick float64, exact *contactBook, progress func(share float64)) (values [Figures]float64, err error) {
	sc, _, err := s.scenario(repeat, tick)
	if err != nil {
		return values, err
	}
	contacts := &contactCount{book: exact, fillsBook: tick == 0, end: sc.Duration}
	options := simulator.Options{Observe: func(network *kernel.Module) {
		// The last tick may overshoot the end, and would see more traffic.
		network.NewTimer(network.Simulation().Stop).At(kernel.FromSeconds(sc.Duration) + lastInstant)
		contacts.listen(network)
		if s.Observe != nil {
			s.Observe(repeat, tick, network)
		}
	}}
	if s.Progress != nil {
		options.Progress = func(now kernel.Time) { progress(min(max(now.Seconds()/sc.Duration, 0), 1)) }
		defer progress(1)
	}
	result, err := s.Simulator.Run(ctx, sc, options)
	if err != nil {
		return values, err
	}
	contacts.finish()
	return valuesOf(contacts, result), nil
}
