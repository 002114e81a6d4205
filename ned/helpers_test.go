package ned_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"go.uber.org/fx"
	"go.uber.org/zap"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/ned"
)

// journal is what the modules of a run have seen.
type journal struct {
	arrivals []string
	draws    []float64
}

// packet has 1000 bits.
type packet struct{ from *kernel.Gate }

func (*packet) Bits() int64 { return 1000 }

// probe sends a packet through each connected output, and notes those that arrive.
type probe struct{ module *kernel.Module }

func gatesOf(m *kernel.Module) (gates []*kernel.Gate) {
	for id := 0; m.GateByID(id) != nil; id++ {
		gates = append(gates, m.GateByID(id))
	}
	return gates
}

func inNetwork(path string) string {
	_, rest, _ := strings.Cut(path, ".")
	return rest
}

func newProbe(m *kernel.Module, _ *struct{}, j *journal) (*probe, error) {
	for _, g := range gatesOf(m) {
		if g.Direction() == kernel.Input {
			kernel.Receive(g, func(p *packet) {
				arrival := inNetwork(p.from.Path()) + " > " + inNetwork(g.Path())
				if now := m.Simulation().Now(); now > 0 {
					arrival += " " + now.String()
				}
				j.arrivals = append(j.arrivals, arrival)
			})
		}
	}
	return &probe{m}, nil
}

func (p *probe) Start() error {
	for _, g := range gatesOf(p.module) {
		if g.Direction() == kernel.Output && g.End().Direction() == kernel.Input {
			g.Send(&packet{g})
		}
	}
	return nil
}

type diceParams struct {
	Value ned.Volatile `default:"0"`
	Draws int          `default:"1" min:"0"`
}

func newDice(m *kernel.Module, p *diceParams, j *journal) (*struct{}, error) {
	draw := p.Value.For(m)
	for range p.Draws {
		j.draws = append(j.draws, draw())
	}
	return nil, nil
}

type radioParams struct {
	Range float64 `unit:"m" min:"0"`
	Power float64 `unit:"mW" default:"20dBm"`
	Mode  string  `default:"half" enum:"half,full"`
}

func newRadio(_ *kernel.Module, p *radioParams, j *journal) (*struct{}, error) {
	if j.draws = append(j.draws, p.Range, p.Power); p.Range == 13 {
		return nil, ned.Invalid("range", "is unlucky")
	}
	return nil, nil
}

func inMemory(name, text string) ned.File {
	return ned.File{Path: name, FS: fstest.MapFS{name: {Data: []byte(text)}}}
}

const common = `
moduleinterface INode { gates: input in[]; output out[]; }
simple Node like INode { @class(Probe); gates: input in[]; output out[]; inout port[]; }
simple Other extends Node {}
simple Pipe { @class(Probe); gates: input in; output out; }

// Holds a radio
// of fixed power.
module Mast extends Pipe {
	double height @unit(m) = default(1km / 50); // above the ground
	int fixed = 1;
	submodules: radio: Radio { range = height; } guests[2]: <default("Node")> like INode;
}

simple Box { @class(Probe); int n = default(0); double t @unit(s) = default(0s); string s = default(""); }
`

var catalog = sync.OnceValue(func() (c *ned.Catalog) {
	app := fx.New(fx.NopLogger, fx.Provide(ned.NewCatalog), fx.Populate(&c),
		ned.RegisterNED(inMemory("common.ned", common)),
		ned.Register(ned.Declaration{Name: "Probe"}, newProbe),
		ned.Register(ned.Declaration{Name: "Plug", Like: "INode", Gates: "inout spare @loose;"}, newProbe),
		ned.Register(ned.Declaration{Name: "Dice"}, newDice),
		ned.Register(ned.Declaration{Name: "Radio"}, newRadio))
	if app.Err() != nil {
		panic(app.Err())
	}
	return c
})

// design is the network Net of files named a.ned, b.ned and so on, whose texts
// a line of dashes separates.
func design(text string) *ned.Design {
	d := &ned.Design{Network: &ned.Setting{Text: "Net"}, Seed: 1}
	for i, part := range strings.Split(text, "\n---\n") {
		d.Files = append(d.Files, inMemory(fmt.Sprintf("%c.ned", 'a'+i), part))
	}
	return d
}

// network is a design that has been built.
type network struct {
	journal
	plan *ned.Plan
	sim  *kernel.Simulation
}

func build(d *ned.Design) (n *network, err error) {
	n = &network{sim: kernel.New(d.Seed, zap.NewNop())}
	if n.plan, err = catalog().Plan(d); err != nil {
		return nil, err
	}
	builder, bindings := ned.NewBuilder(n.plan)
	if err := fx.New(fx.NopLogger, fx.Supply(&n.journal), bindings).Err(); err != nil {
		return nil, err
	}
	return n, builder.Build(n.sim, nil)
}

func run(d *ned.Design) (*network, error) {
	n, err := build(d)
	if err == nil {
		_, err = n.sim.Run()
	}
	return n, err
}

func mustRun(t testing.TB, d *ned.Design) *network {
	t.Helper()
	n, err := run(d)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

// modules has a line for each module below the network that holds no others:
// its path, its type, and the values that are neither 0 nor empty.
func (n *network) modules() (lines []string) {
	var visit func(*kernel.Module)
	visit = func(m *kernel.Module) {
		plan := n.plan.Of(m)
		words := []string{inNetwork(m.Path()), plan.Type}
		for _, v := range plan.Values {
			if !slices.Contains([]string{"0", "0s", `""`}, v.Text) {
				words = append(words, v.Name+"="+v.Text)
			}
		}
		if m.Children() == nil && m.Parent() != nil {
			lines = append(lines, strings.Join(words, " "))
		}
		for _, child := range m.Children() {
			visit(child)
		}
	}
	visit(n.sim.Root())
	return lines
}

// sameLines compares with a list that has "; " between its lines, in any order.
func sameLines(t *testing.T, got []string, want string) {
	t.Helper()
	wanted := strings.Split(want, "; ")
	slices.Sort(wanted)
	if got = slices.Sorted(slices.Values(got)); !slices.Equal(got, wanted) {
		t.Errorf("\n got %s\nwant %s", strings.Join(got, "; "), strings.Join(wanted, "; "))
	}
}
