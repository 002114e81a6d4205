package simulator

import (
	"cmp"
	"context"
	"math"
	"time"

	"go.uber.org/fx"
	"go.uber.org/zap"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/results"
	"github.com/passerby-sim/passerby/ned"
	"github.com/passerby-sim/passerby/ned/scenario"
)

// Options say how to carry out a run. All may be left out.
type Options struct {
	// Folder takes the run's files. Without one, none are written.
	Folder *results.Folder
	Log    *zap.Logger
	// Observe is called with the network before it starts, to subscribe to signals.
	Observe func(network *kernel.Module)
	// Ready is called once the scenario has proved sound. An error stops the run.
	Ready func() error
	// Progress is called a few times a second with the simulated time.
	Progress func(now kernel.Time)
}

// Result is what a run, or a check, comes to.
type Result struct {
	// Plan has every effective value.
	Plan    *ned.Plan
	Scalars []results.Scalar
	// Files are the paths of those written, or that would be.
	Files []string
	Took  time.Duration
}

// Scalar finds the first figure of a name, or gives NaN.
func (r *Result) Scalar(name string) float64 {
	for _, s := range r.Scalars {
		if s.Name == name {
			return s.Value
		}
	}
	return math.NaN()
}

// Run simulates a scenario. A fault in the scenario, found before the first
// event, is a [*ned.Error]; a failure after it is not. If the context ends, so
// does the run. Only a run that succeeds leaves files.
func (s *Simulator) Run(ctx context.Context, sc *scenario.Scenario, o Options) (*Result, error) {
	return s.carryOut(sc, o, func(sim *kernel.Simulation) error {
		if err := runEvents(ctx, sim, o.Progress); err != nil {
			return err
		}
		return sim.Guard(func() error { return cmp.Or(sim.Root().Finish(), sim.Err()) })
	})
}

// Check builds and starts the network of a scenario, and goes no further.
func (s *Simulator) Check(sc *scenario.Scenario, o Options) (*Result, error) {
	dry := results.Folder{DryRun: true}
	if o.Folder != nil {
		dry.Dir, dry.Fallback = o.Folder.Dir, o.Folder.Fallback
	}
	o.Folder = &dry
	return s.carryOut(sc, o, func(*kernel.Simulation) error { return nil })
}

func (s *Simulator) carryOut(sc *scenario.Scenario, o Options, proceed func(*kernel.Simulation) error) (*Result, error) {
	began := time.Now()
	plan, err := s.catalog.Plan(&sc.Design)
	if err != nil {
		return nil, err
	}
	log, folder, recorder := cmp.Or(o.Log, zap.NewNop()), cmp.Or(o.Folder, &results.Folder{DryRun: true}), &results.Recorder{}
	defer folder.Discard()
	sim := kernel.New(sc.Design.Seed, log)
	sim.EndAt(kernel.FromSeconds(sc.Duration))
	builder, bindings := ned.NewBuilder(plan)
	if err := wire(s.options, fx.Supply(sc, sim, log, folder, recorder), bindings); err != nil {
		return nil, err
	}
	err = sim.Guard(func() error { return builder.Build(sim, o.Observe) })
	if err == nil && o.Ready != nil {
		err = o.Ready()
	}
	if err == nil {
		err = proceed(sim)
	}
	if err = cmp.Or(err, sim.Guard(sim.Root().Close)); err != nil {
		return nil, err
	}
	if err := folder.Commit(); err != nil {
		return nil, err
	}
	return &Result{Plan: plan, Scalars: recorder.Scalars, Files: folder.Paths(), Took: time.Since(began)}, nil
}

const progressInterval = 100 * time.Millisecond

func runEvents(ctx context.Context, sim *kernel.Simulation, progress func(kernel.Time)) error {
	defer context.AfterFunc(ctx, sim.Pause)()
	var reminder *time.Timer
	if progress != nil {
		reminder = time.AfterFunc(progressInterval, sim.Pause)
		defer reminder.Stop()
	}
	for ctx.Err() == nil {
		if over, err := sim.Run(); over {
			return err
		}
		if progress != nil {
			progress(sim.Now())
			reminder.Reset(progressInterval)
		}
	}
	return ctx.Err()
}
