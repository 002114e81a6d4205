package ned

import (
	"fmt"
	"reflect"

	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/kernel"
)

// Builder creates the modules of one run, and is one of its services.
type Builder struct {
	plan      *Plan
	preparers map[*Type]func(reflect.Value) (Factory[kernel.Model], error)
	factories map[*Plan]Factory[kernel.Model]
	sizes     map[vector]int // of those that have grown
}

// NewBuilder returns a builder for a network, and the option that hands it the
// services of its types. Build once a container has been made with that option.
func NewBuilder(network *Plan) (*Builder, fx.Option) {
	b := &Builder{
		plan:      network,
		sizes:     map[vector]int{},
		preparers: map[*Type]func(reflect.Value) (Factory[kernel.Model], error){},
		factories: map[*Plan]Factory[kernel.Model]{},
	}
	bindings := []fx.Option{fx.Supply(b)}
	for p := range network.Distinct() {
		if _, bound := b.preparers[p.behaviour]; !bound && p.behaviour != nil {
			b.preparers[p.behaviour] = nil
			bindings = append(bindings, p.behaviour.bind(b))
		}
	}
	return b, fx.Options(bindings...)
}

// Build creates the network in a simulation and starts it. In between it calls
// observe, unless that is nil.
func (b *Builder) Build(sim *kernel.Simulation, observe func(network *kernel.Module)) error {
	network := sim.NewRoot(b.plan.name)
	network.AddGates(b.plan.gates...)
	if err := b.fill(network, b.plan); err != nil {
		return err
	}
	if observe != nil {
		observe(network)
	}
	return b.plan.explainStart(network.Start())
}

// AddLike adds and starts a module while running, such as a vehicle that enters.
// It is a new element of the vector that an original module is in, with the same
// plan and nothing connected to it. The original may have been deleted.
func (b *Builder) AddLike(original *kernel.Module) (*kernel.Module, error) {
	plan, parent := b.plan.Of(original), original.Parent()
	if plan == nil || original.Index() == kernel.Scalar {
		return nil, fmt.Errorf("%s is no element of a vector that the network began with", original.Path())
	}
	key := vector{parent, original.Name()}
	if b.sizes[key] == 0 {
		for _, part := range b.plan.Of(parent).Parts {
			if part.Name == key.name {
				b.sizes[key] = part.First + part.Count
			}
		}
	}
	m := parent.NewChild(key.name, b.sizes[key])
	b.sizes[key]++
	m.AddGates(plan.gates...)
	if err := b.fill(m, plan); err != nil {
		return nil, err
	}
	return m, m.Start()
}

type vector struct {
	parent *kernel.Module
	name   string
}

// fill gives a module that has its gates its model and everything inside it.
func (b *Builder) fill(m *kernel.Module, plan *Plan) error {
	if plan.behaviour != nil {
		if err := b.construct(m, plan); err != nil {
			return plan.explain(m, err)
		}
	}
	for _, part := range plan.Parts {
		for i := range part.Count {
			m.NewChild(part.Name, part.First+i).AddGates(part.Plan.gates...)
		}
	}
	children := m.Children()
	gateAt := func(t terminal) *kernel.Gate {
		if t.child == ownGate {
			return m.GateByID(int(t.gate))
		}
		return children[t.child].GateByID(int(t.gate))
	}
	for _, w := range plan.wires {
		channel := w.channel
		if channel != nil && channel.DataRate > 0 {
			channel = new(*channel) // each is busy on its own
		}
		if err := gateAt(w.from).Connect(gateAt(w.to), channel); err != nil {
			return plan.origin.Errorf("%w", err)
		}
	}
	for _, part := range plan.Parts {
		for _, child := range children[:part.Count] {
			if err := b.fill(child, part.Plan); err != nil {
				return err
			}
		}
		children = children[part.Count:]
	}
	return nil
}

func (b *Builder) construct(m *kernel.Module, plan *Plan) (err error) {
	m.Simulation().Enter(m)
	factory := b.factories[plan]
	if factory == nil {
		if factory, err = b.preparers[plan.behaviour](plan.params); err != nil {
			return err
		}
		b.factories[plan] = factory
	}
	model, err := factory(m)
	if err == nil {
		m.SetModel(model)
	}
	return err
}
