package cmd_test

import (
	"math/rand/v2"
	"testing"

	"github.com/passerby-sim/passerby/cmd/simulator"
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/ned"
	"github.com/passerby-sim/passerby/ned/scenario"
)

var hit = kernel.NewSignal[int]("hit")

type playerParams struct {
	Serves, Emits bool
}

type player struct {
	out    *kernel.Gate
	hit    kernel.Emitter[int]
	params *playerParams
}

func newPlayer(m *kernel.Module, p *playerParams, _ ned.NoServices) (*player, error) {
	pl := &player{m.Gate("out"), hit.From(m), p}
	kernel.Receive(m.Gate("in"), func(ball *int) {
		if p.Emits {
			pl.hit.Emit(1)
		}
		pl.out.Send(ball)
	})
	return pl, nil
}

func (pl *player) Start() error {
	if pl.params.Serves {
		pl.out.Send(new(int))
	}
	return nil
}

// token is PHOLD's message. It carries the timer by which it is held.
type token struct {
	timer  kernel.Timer
	holder *holder
}

type holder struct {
	out    [4]*kernel.Gate
	module *kernel.Module
	random *rand.Rand
}

func prepareHolders(_ *struct{}, sim *kernel.Simulation) (ned.Factory[*holder], error) {
	random := sim.Root().NewRand("phold") // one stream for all, as in OMNeT++
	return func(m *kernel.Module) (*holder, error) {
		h := &holder{[4]*kernel.Gate(m.GateVector("out")), m, random}
		hold := h.hold
		for _, in := range m.GateVector("in") {
			kernel.Receive(in, hold)
		}
		for range h.out {
			t := &token{}
			t.timer.Init(m, t)
			h.hold(t)
		}
		return h, nil
	}, nil
}

func (h *holder) hold(t *token) {
	t.holder = h
	t.timer.MoveTo(h.module).After(kernel.FromSeconds(h.random.ExpFloat64()))
}

func (t *token) Fire() { t.holder.out[t.holder.random.IntN(4)].Send(t) }

// BenchmarkKernel runs the kernel benchmarks of docs/performance.md: networks from
// NED, through the public API, with their set-up included.
func BenchmarkKernel(b *testing.B) {
	s, err := simulator.New(
		ned.Register(ned.Declaration{Name: "Player", Gates: "input in; output out;"}, newPlayer),
		ned.RegisterGroup(ned.Declaration{Name: "Holder", Gates: "input in[]; output out[4];"}, prepareHolders),
	)
	if err != nil {
		b.Fatal(err)
	}
	for _, c := range []struct {
		name         string
		events, hits float64
		settings     []string
	}{
		{"pingpong", 50e6, 0, []string{"network=PingPong", "duration=50000s"}},
		{"signal", 50e6, 50e6, []string{"network=PingPong", "duration=50000s", "emits=true"}},
		{"phold_1k", 20e6, 0, []string{"network=Phold", "duration=2500s", "n=1000"}},
		{"phold_100k", 20e6, 0, []string{"network=Phold", "duration=25s", "n=100000"}},
		{"phold_100k_setup", 0, 0, []string{"network=Phold", "duration=0s", "n=100000"}},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				events, hits := runKernel(b, s, c.settings)
				if events < 0.998*c.events || events > 1.002*c.events || hits != c.hits {
					b.Fatalf("%v events and %v hits", events, hits)
				}
			}
			b.ReportMetric(c.events*float64(b.N)/b.Elapsed().Seconds(), "events/s")
		})
	}
}

func runKernel(b *testing.B, s *simulator.Simulator, settings []string) (events, hits float64) {
	source, err := s.Load([]ned.File{{Path: "testdata/kernel/kernel.yaml"}}, settings...)
	if err != nil {
		b.Fatal(err)
	}
	sc, err := source.Scenario(scenario.Choice{})
	if err != nil {
		b.Fatal(err)
	}
	var sim *kernel.Simulation
	sum := 0
	_, err = s.Run(b.Context(), sc, simulator.Options{Observe: func(network *kernel.Module) {
		sim = network.Simulation()
		hit.Subscribe(network, func(n int) { sum += n })
	}})
	if err != nil {
		b.Fatal(err)
	}
	return float64(sim.Events()), float64(sum)
}
