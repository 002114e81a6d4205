package kernel

import (
	"fmt"
	"slices"
)

// Direction says which way messages pass a gate, seen from its module.
type Direction uint8

// An Inout gate is a pair of halves, named with "$i" and "$o".
const (
	Input Direction = iota
	Output
	Inout
)

// GateSpec declares a gate or a vector of gates. All modules of a type can
// share one.
type GateSpec struct {
	Name      string
	Direction Direction
	Vector    bool
}

// Halves returns the one-way gates that a declaration stands for.
func (s GateSpec) Halves() []*GateSpec {
	if s.Direction != Inout {
		return []*GateSpec{&s}
	}
	return []*GateSpec{{s.Name + "$i", Input, s.Vector}, {s.Name + "$o", Output, s.Vector}}
}

// Gate is a one-way port of a module. Connected gates form a path, which may
// cross the borders of compound modules.
type Gate struct {
	// receiver is the gate's own or, once resolved, that at the end of its path.
	receiver receiver
	// The module at the end of the path, and all its channels as one; nil until
	// first used. With these a send reads no memory but this gate's.
	addressee *Module
	via       *Channel
	sim       *Simulation

	owner    *Module
	spec     *GateSpec
	next     *Gate
	previous *Gate
	channel  *Channel // on the connection to next
	id       int32
	index    int32
}

// AddGates gives the module one gate for each one-way spec (see
// [GateSpec.Halves]) and returns them. Repeating a vector's spec, now or while
// running, extends the vector.
func (m *Module) AddGates(specs ...*GateSpec) []*Gate {
	gates := make([]Gate, len(specs))
	first := len(m.gates)
	m.gates = slices.Grow(m.gates, len(specs))
	for i, spec := range specs {
		gates[i] = Gate{sim: m.sim, owner: m, spec: spec, id: int32(first + i), index: Scalar}
		if spec.Vector {
			gates[i].index = int32(m.vectorSize(spec.Name))
		}
		m.gates = append(m.gates, &gates[i])
	}
	return m.gates[first:]
}

func (m *Module) vectorSize(name string) int {
	for _, g := range slices.Backward(m.gates) {
		if g.spec.Name == name {
			return int(g.index) + 1
		}
	}
	return 0
}

// Gate finds a gate by name, such as "in" or "port$o". It is nil if the module
// has no such gate; for a vector it is the first element.
func (m *Module) Gate(name string) *Gate {
	for _, g := range m.gates {
		if g.spec.Name == name {
			return g
		}
	}
	return nil
}

// HasGate reports whether Gate would find the name.
func (m *Module) HasGate(name string) bool { return m.Gate(name) != nil }

// GateVector returns the elements of a gate vector in order.
func (m *Module) GateVector(name string) []*Gate {
	var vector []*Gate
	for _, g := range m.gates {
		if g.spec.Name == name {
			vector = append(vector, g)
		}
	}
	return vector
}

// GateByID finds a gate by its [Gate.ID], or returns nil.
func (m *Module) GateByID(id int) *Gate {
	if id < 0 || id >= len(m.gates) {
		return nil
	}
	return m.gates[id]
}

// ID numbers the gate within its module. It never changes.
func (g *Gate) ID() int { return int(g.id) }

// Name is the gate's name without its index.
func (g *Gate) Name() string { return g.spec.Name }

// Index is the gate's place in its vector, or [Scalar].
func (g *Gate) Index() int { return int(g.index) }

// Direction is Input or Output.
func (g *Gate) Direction() Direction { return g.spec.Direction }

// Module is the gate's owner.
func (g *Gate) Module() *Module { return g.owner }

// Next is the gate that this one is connected to, or nil.
func (g *Gate) Next() *Gate { return g.next }

// Path names the gate from the root, as in "Network.car[3].port$o[1]".
func (g *Gate) Path() string {
	return string(appendIndexed(append(g.owner.appendPath(nil), '.'), g.spec.Name, int(g.index)))
}

// Connect leads g to another gate. The channel may be nil.
func (g *Gate) Connect(to *Gate, channel *Channel) error {
	switch {
	case g.next != nil:
		return fmt.Errorf("gate %s is already connected to %s", g.Path(), g.next.Path())
	case to.previous != nil:
		return fmt.Errorf("gate %s is already connected from %s", to.Path(), to.previous.Path())
	}
	for step := to; step != nil; step = step.next {
		if step == g {
			return fmt.Errorf("connecting %s to %s would close a loop", g.Path(), to.Path())
		}
	}
	g.next, g.channel, to.previous = to, channel, g
	g.forgetPaths()
	return nil
}

// Disconnect removes the connection that leaves g, if there is one. Messages
// already sent still arrive.
func (g *Gate) Disconnect() {
	if g.next != nil {
		g.forgetPaths()
		g.next.previous = nil
		g.next, g.channel = nil, nil
	}
}

func (g *Gate) isolate() {
	g.Disconnect()
	if g.previous != nil {
		g.previous.Disconnect()
	}
}

func (g *Gate) forgetPaths() {
	for step := g; step != nil; step = step.previous {
		if step.next != nil {
			step.receiver = nil // it was the end's
		}
		step.addressee, step.via = nil, nil
	}
}

// End is the last gate of the path that runs through g.
func (g *Gate) End() *Gate {
	for g.next != nil {
		g = g.next
	}
	return g
}

func (g *Gate) resolve() {
	end := g
	for ; end.next != nil; end = end.next {
		g.via = g.via.followedBy(end.channel)
	}
	g.receiver, g.addressee = end.receiver, end.owner
}
