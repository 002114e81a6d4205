package ned

import (
	"fmt"
	"slices"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/ned/internal/expr"
	"github.com/passerby-sim/passerby/ned/internal/syntax"
)

// wiring runs the connections section of a compound module.
type wiring struct {
	in       *instance
	within   *nedType // whose section is running
	inside   *ports   // the module's own gates
	links    []link
	loops    map[*syntax.Guard]*loopVariable
	channels []*kernel.Channel    // the first is nil, for plain connections
	constant map[channelUse]int32 // those that are the same in every round
}

// link is a one-way connection whose gates have no IDs yet, since "++" may
// still grow a vector.
type link struct {
	from, to socket
	channel  int32 // in wiring.channels
}

// socket is a gate. It holds no pointers, which spares the garbage collector
// the links of a large network.
type socket struct {
	family  int32 // among the module's families; ownGate for the module itself
	element int32
	decl    int32
	index   int32
	halves  halves
}

// plug is a socket with what it refers to.
type plug struct {
	socket
	owner *family // nil for the module itself
	ports *ports
}

func (in *instance) connect() (*wiring, error) {
	w := &wiring{
		in: in, inside: new(newPorts(in)), loops: map[*syntax.Guard]*loopVariable{},
		channels: []*kernel.Channel{nil}, constant: map[channelUse]int32{},
	}
	mayStayLoose := in.typ.decl.Kind == "simple"
	for _, w.within = range in.typ.lineage {
		mayStayLoose = mayStayLoose || w.within.decl.Unconnected
		if err := w.runAll(w.within.decl.Connections, nil); err != nil {
			return nil, err
		}
	}
	if mayStayLoose {
		return w, nil
	}
	return w, w.checkConnected()
}

func (w *wiring) runAll(items []*syntax.Wiring, loops *loopVariable) error {
	for _, item := range items {
		guards := item.Before
		if item.After != nil {
			guards = slices.Concat(guards, item.After)
		}
		if err := w.run(item, guards, loops); err != nil {
			return err
		}
	}
	return nil
}

func (w *wiring) run(item *syntax.Wiring, guards []*syntax.Guard, loops *loopVariable) error {
	s := scope{w.in, w.in, loops}
	if len(guards) == 0 {
		if item.Connection == nil {
			return w.runAll(item.Block, loops)
		}
		if err := w.join(item.Connection, s); err != nil {
			return w.within.source.origin(item.Connection.Pos).Errorf("%w", err)
		}
		return nil
	}
	guard := guards[0]
	if guard.Condition != nil {
		wanted, err := s.boolean(guard.Condition)
		if err != nil {
			return w.within.source.origin(guard.Condition.Pos).Errorf("%w", err)
		}
		if !wanted {
			return nil
		}
		return w.run(item, guards[1:], loops)
	}
	first, last, err := w.bounds(guard, s)
	if err != nil {
		return w.within.source.origin(guard.From.Pos).Errorf("%w", err)
	}
	v := w.loops[guard] // the same one each time, since compiled indices point at it
	if v == nil {
		v = &loopVariable{name: guard.Variable, outer: loops, indices: map[*syntax.Expr]expr.Index{}}
		w.loops[guard] = v
	}
	for v.value = first; v.value <= last && err == nil; v.value++ {
		err = w.run(item, guards[1:], v)
	}
	return err
}

func (w *wiring) bounds(loop *syntax.Guard, s scope) (first, last int, err error) {
	if first, err = s.index(loop.From); err != nil {
		return 0, 0, err
	}
	if last, err = s.index(loop.To); err != nil {
		return 0, 0, err
	}
	rounds := max(float64(last)-float64(first)+1, 0)
	if rounds+float64(w.in.planner.wirings) > MaxConnections || last > 1<<62 {
		return 0, 0, fmt.Errorf("connection loops run more than %d times", MaxConnections)
	}
	w.in.planner.wirings += int(rounds)
	return first, last, nil
}

func (w *wiring) join(c *syntax.Connection, s scope) error {
	if c.Channel != nil && c.SecondArrow != c.Arrow {
		return fmt.Errorf("the arrows %s and %s around a channel must be the same", c.Arrow, c.SecondArrow)
	}
	left, err := w.plug(c.Left, s)
	if err != nil {
		return err
	}
	right, err := w.plug(c.Right, s)
	if err != nil {
		return err
	}
	if c.Arrow != "<--" {
		err = w.link(left, right, c, false, s)
	}
	if err == nil && c.Arrow != "-->" {
		err = w.link(right, left, c, true, s)
	}
	return err
}

// link takes the halves that a message leaves and enters by. Seen from inside,
// a module's own input is where messages come from.
func (w *wiring) link(from, to plug, c *syntax.Connection, backward bool, s scope) error {
	for _, end := range []*plug{&from, &to} {
		needed := inHalf
		if (end == &from) == (end.owner != nil) {
			needed = outHalf
		}
		decl := end.ports.typ.gates[end.decl]
		taken := &end.ports.vectors[end.decl].taken[end.index]
		switch {
		case (c.Arrow == "<-->") != (end.halves == bothHalves):
			return fmt.Errorf("gate %s does not fit %s: whole inout gates take <-->, all others --> or <--", decl.Name, c.Arrow)
		case end.halves&needed == 0:
			return fmt.Errorf("gate %s points the wrong way", decl.Name)
		case *taken&needed != 0:
			return fmt.Errorf("gate %s is already connected", decl.Name)
		}
		*taken |= needed
		end.halves = needed
	}
	channel, err := w.channel(channelUse{c.Channel, backward}, from, s)
	if len(w.links) == cap(w.links) {
		w.links = slices.Grow(w.links, len(w.links)) // append grows a long list by too little
	}
	w.links = append(w.links, link{from.socket, to.socket, channel})
	return err
}

func (w *wiring) plug(e *syntax.Endpoint, s scope) (plug, error) {
	p, port := plug{socket: socket{family: ownGate}, ports: w.inside}, e.First
	if e.Second != nil {
		f, element, err := w.in.element(e.First.Name, e.First.Index, s.index)
		if err != nil {
			return p, err
		}
		if f.runOf(element).typ == nil {
			return p, fmt.Errorf("submodule %s is left out, so it cannot be connected", f.name)
		}
		p, port = plug{socket{family: f.position, element: int32(element)}, f, f.portsOf(element)}, e.Second
	}
	at := p.ports.typ.gate(port.Name)
	if at < 0 {
		return p, fmt.Errorf("%s has no gate %s%s", p.ports.typ.name, port.Name, Suggest(port.Name, p.ports.typ.gateNames()))
	}
	decl, vector := p.ports.typ.gates[at], &p.ports.vectors[at]
	p.decl, p.halves = int32(at), decl.directions()
	switch {
	case port.Half != "" && p.halves != bothHalves:
		return p, fmt.Errorf("gate %s is not inout, so it has no $%s", port.Name, port.Half)
	case port.Half == "i":
		p.halves = inHalf
	case port.Half == "o":
		p.halves = outHalf
	}
	index, err := 0, error(nil)
	switch {
	case decl.Vector && !port.Next && port.Index == nil:
		err = fmt.Errorf("gate %s is a vector and needs an index or ++", port.Name)
	case !decl.Vector && (port.Next || port.Index != nil):
		err = fmt.Errorf("gate %s is no vector", port.Name)
	case port.Next:
		if index = vector.firstFree(p.halves); index == len(vector.taken) && p.owner != nil {
			vector.taken = append(vector.taken, 0)
		}
	case port.Index != nil:
		index, err = s.index(port.Index)
	}
	if err == nil && (index < 0 || index >= len(vector.taken)) {
		err = fmt.Errorf("gate %s[%d] does not exist: the vector has %d elements", port.Name, index, len(vector.taken))
	}
	p.index = int32(index)
	return p, err
}

func (w *wiring) checkConnected() error {
	const cure = "connect it, or write \"connections allowunconnected:\""
	if gate := w.inside.firstLoose(nil); gate != "" {
		return w.in.typ.origin().Errorf("gate %s of %s is not connected inside; %s", gate, w.in.typ.name, cure)
	}
	for _, f := range w.in.families {
		for i := 0; i < f.count; i++ {
			run := f.runOf(i)
			if run.typ == nil || len(run.gateSizes) == 0 {
				i = max(min(run.sameUntil, f.count)-1, i)
				continue
			}
			if gate := f.portsOf(i).firstLoose(run.bodyGates()); gate != "" {
				element := instance{parent: w.in, name: f.name, index: kernel.Scalar}
				if f.isVector() {
					element.index = i
				}
				return f.origin.Errorf("gate %s.%s is not connected; %s", element.path(), gate, cure)
			}
		}
	}
	return nil
}

// wires numbers the links' gates, once the plan has all its parts.
func (w *wiring) wires(plan *Plan) []wire {
	if w.links == nil {
		return nil
	}
	positions := make([][]int32, len(w.in.families)) // among the children, by family and element
	position := int32(0)
	for _, part := range plan.Parts {
		f := w.in.family(part.Name)
		if f.ports != nil && positions[f.position] == nil {
			positions[f.position] = make([]int32, f.count)
		}
		for i := 0; i < part.Count && f.ports != nil; i++ {
			positions[f.position][max(part.First, 0)+i] = position + int32(i)
		}
		position += int32(part.Count)
	}
	terminalOf := func(s socket) terminal {
		if s.family == ownGate {
			return terminal{ownGate, w.inside.id(s)}
		}
		return terminal{positions[s.family][s.element], w.in.families[s.family].ports[s.element].id(s)}
	}
	wires := make([]wire, len(w.links))
	for i, l := range w.links {
		wires[i] = wire{terminalOf(l.from), terminalOf(l.to), w.channels[l.channel]}
	}
	return wires
}
