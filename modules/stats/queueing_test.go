package stats_test

import (
	_ "embed"
	"fmt"
	"math"
	"testing"

	"go.uber.org/fx"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/passerby-sim/passerby/cmd/simulator"
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/stats"
	"github.com/passerby-sim/passerby/ned"
)

//go:embed testdata/queueing.ned
var queueingNED string

var (
	waitingTime = kernel.NewSignal[kernel.Time]("waitingTime")
	queueLength = kernel.NewSignal[int]("queueLength")
	jobDone     = kernel.NewSignal[*job]("jobDone")
)

var queueing = fx.Options(
	ned.Register(ned.Declaration{Name: "Source", Gates: "output out;"}, newSource),
	ned.Register(ned.Declaration{Name: "Queue", Gates: "input in; output out;", Signals: []kernel.AnySignal{waitingTime, queueLength}}, newQueue),
	ned.Register(ned.Declaration{Name: "Sink", Gates: "input in;", Signals: []kernel.AnySignal{jobDone}}, newSink),
)

type job struct {
	sim     *kernel.Simulation
	created kernel.Time
}

func (j *job) Age() kernel.Time { return j.sim.Now() - j.created }

func newSource(m *kernel.Module, p *struct {
	Interval ned.Volatile `unit:"s" min:"0"`
}, _ ned.NoServices) (*kernel.Timer, error) {
	interval, out := p.Interval.For(m), m.Gate("out")
	var next *kernel.Timer
	next = m.NewTimer(func() {
		out.Send(&job{m.Simulation(), m.Simulation().Now()})
		next.After(kernel.FromSeconds(interval()))
	})
	next.After(0)
	return next, nil
}

func newQueue(m *kernel.Module, p *struct {
	ServiceTime ned.Volatile `unit:"s" min:"0"`
}, _ ned.NoServices) (*kernel.Timer, error) {
	serviceTime, out, waited, length := p.ServiceTime.For(m), m.Gate("out"), waitingTime.From(m), queueLength.From(m)
	var jobs []*job // the first is being served
	var done *kernel.Timer
	proceed := func() {
		if length.Emit(max(len(jobs)-1, 0)); len(jobs) > 0 && !done.Pending() {
			waited.Emit(jobs[0].Age())
			done.After(kernel.FromSeconds(serviceTime()))
		}
	}
	done = m.NewTimer(func() {
		out.Send(jobs[0])
		jobs = jobs[1:]
		proceed()
	})
	kernel.Receive(m.Gate("in"), func(j *job) {
		jobs = append(jobs, j)
		proceed()
	})
	return done, nil
}

func newSink(m *kernel.Module, _ *struct{}, _ ned.NoServices) (*struct{}, error) {
	kernel.Receive(m.Gate("in"), jobDone.From(m).Emit)
	return nil, nil
}

func TestAnMM1QueueInNEDAgreesWithTheory(t *testing.T) {
	const arrivalRate, serviceRate, replications = 1, 1 / 0.7, 20
	const waiting = arrivalRate / serviceRate / (serviceRate - arrivalRate)
	theory := map[string]float64{
		"waitingTime:mean": waiting,
		"length:timeavg":   arrivalRate * waiting,
		"sojourn:mean":     1 / (serviceRate - arrivalRate),
		"sojourn:p50":      math.Ln2 / (serviceRate - arrivalRate),
		"sojourn:p90":      math.Ln10 / (serviceRate - arrivalRate),
	}
	measured := map[string]*stats.Moments{}
	for name := range theory {
		measured[name] = &stats.Moments{}
	}
	files := map[string]string{"queueing.ned": queueingNED}
	for seed := range replications {
		files["test.yaml"] = fmt.Sprintf("{ned: queueing.ned, network: MM1, duration: 21000s, seed: %d}", seed)
		result := mustRun(t, files, simulator.Options{})
		for name, m := range measured {
			m.Add(result.Scalar(name))
		}
	}
	student := distuv.StudentsT{Sigma: 1, Nu: replications - 1}.Quantile(0.975)
	for name, m := range measured {
		margin := student * m.StdDev() / math.Sqrt(replications)
		t.Logf("%s is %.4f ± %.4f, and %.4f in theory", name, m.Mean(), margin, theory[name])
		// An interval that is wide enough holds anything.
		if !(math.Abs(m.Mean()-theory[name]) <= margin && margin < 0.04*theory[name]) {
			t.Errorf("%s is outside its 95%% confidence interval, or that is wider than 4%%", name)
		}
	}
}
