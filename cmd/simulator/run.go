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
	"github.com/passerby-sim/passerby/modules/results/manifest"
	"github.com/passerby-sim/passerby/modules/stats"
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
	"github.com/passerby-sim/passerby/ned/scenario"
)

// Options say how to carry out a run. All may be left out.
type Options struct {
	// Folder takes the run's files. Without one, none are written.
	Folder *results.Folder
	// Formats are those to write the recorded results in. With any, the folder
	// also gets a manifest; with none, only reports.
	Formats []string
	// Repeats is the manifest that the scenario was read from, if it was.
	Repeats *manifest.Manifest
	// Fingerprint asks for the run's fingerprint even if no manifest needs it.
	Fingerprint bool
	// KeepSamples returns the values of vectors, and so holds them all in memory.
	KeepSamples bool
	Log         *zap.Logger
	// Observe is called with the network before it starts, to subscribe to signals.
	Observe func(network *kernel.Module)
	// Ready is called once the scenario has proved sound. An error stops the run.
	Ready func() error
	// Progress is called a few times a second with the simulated time.
	Progress func(now kernel.Time)
}

// Result is what a run, or a check, comes to.
type Result struct {
	// Plan and Statistics have every effective value.
	Plan       *ned.Plan
	Statistics []ned.Value
	Scalars    []results.Scalar
	Histograms []results.Histogram
	Vectors    []*results.Vector
	// Fingerprint is empty, and Manifest nil, unless the options call for them.
	Fingerprint string
	Manifest    *manifest.Manifest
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
	return s.carryOut(sc, o, func(r *run) error {
		if err := runEvents(ctx, r.sim, o.Progress); err != nil {
			return err
		}
		if err := r.sim.Guard(func() error { return cmp.Or(r.sim.Root().Finish(), r.sim.Err()) }); err != nil {
			return err
		}
		r.statistics.Finish()
		return nil
	})
}

// Check builds and starts the network of a scenario, and goes no further.
func (s *Simulator) Check(sc *scenario.Scenario, o Options) (*Result, error) {
	dry := results.Folder{}
	if o.Folder != nil {
		dry = results.Folder{Dir: o.Folder.Dir, Parent: o.Folder.Parent, Name: o.Folder.Name, Confined: o.Folder.Confined}
	}
	dry.DryRun, o.Folder, o.Fingerprint = true, &dry, false
	return s.carryOut(sc, o, func(*run) error { return nil })
}

// run is a scenario being carried out.
type run struct {
	Options
	scenario   *scenario.Scenario
	plan       *ned.Plan
	sim        *kernel.Simulation
	recorder   *results.Recorder
	statistics *stats.Statistics
	// These are nil unless the options call for them.
	fingerprint *stats.Fingerprint
	draft       *manifest.Draft
}

func (s *Simulator) carryOut(sc *scenario.Scenario, o Options, proceed func(*run) error) (*Result, error) {
	began := time.Now()
	plan, err := s.catalog.Plan(&sc.Design)
	if err != nil {
		return nil, err
	}
	o.Log, o.Folder = cmp.Or(o.Log, zap.NewNop()), cmp.Or(o.Folder, &results.Folder{DryRun: true})
	defer o.Folder.Discard()
	r := &run{Options: o, scenario: sc, plan: plan, sim: kernel.New(sc.Design.Seed, o.Log), recorder: &results.Recorder{KeepSamples: o.KeepSamples}}
	builder, err := r.prepare(s)
	if err != nil {
		return nil, err
	}
	if err = r.build(builder); err == nil {
		err = proceed(r)
	}
	if err = cmp.Or(err, r.sim.Guard(r.sim.Root().Close)); err != nil {
		return nil, err
	}
	result, err := r.commit()
	if err == nil {
		result.Took = time.Since(began)
	}
	return result, err
}

// prepare sets up all that must be there before the first module emits.
func (r *run) prepare(s *Simulator) (*ned.Builder, error) {
	r.sim.EndAt(kernel.FromSeconds(r.scenario.Duration))
	builder, bindings := ned.NewBuilder(r.plan)
	var w *world.World
	err := wire(s.options, fx.Supply(r.scenario, r.sim, r.Log, r.Folder, r.recorder), bindings, fx.Populate(&w))
	if err != nil {
		return nil, err
	}
	if r.statistics, err = stats.NewStatistics(r.scenario, s.catalog, r.plan, r.sim, w, r.recorder); err != nil {
		return nil, err
	}
	if err := r.openResults(); err != nil {
		return nil, ned.Origin{}.Errorf("%w", err)
	}
	if r.Fingerprint || r.draft != nil {
		r.fingerprint = stats.NewFingerprint(w)
		r.recorder.Writers = append(r.recorder.Writers, r.fingerprint)
	}
	return builder, nil
}

func (r *run) build(builder *ned.Builder) error {
	var refused error
	observe := func(network *kernel.Module) {
		if refused = r.statistics.Start(); r.fingerprint != nil {
			r.fingerprint.Listen(network)
		}
		if r.Observe != nil {
			r.Observe(network)
		}
	}
	err := r.sim.Guard(func() error { return builder.Build(r.sim, observe) })
	// The modules go first: they know which line names a file that is missing.
	if err = cmp.Or(err, refused); err == nil && r.draft != nil {
		err = r.draft.AddInputs()
	}
	if err == nil && r.Ready != nil {
		err = r.Ready()
	}
	return err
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
