package channel

import "github.com/passerby-sim/passerby/kernel"

// port is a pair of gate paths between a PHY and the border of its host, for
// NICs that do not send directly. A link connects two ports; afterwards they
// are kept for the next link.
type port struct {
	owner           *NicEntry
	out             *kernel.Gate // of the PHY
	hostOut, hostIn *kernel.Gate
	nextSpare       *port
}

var (
	linkIn  = &kernel.GateSpec{Name: "linkIn", Direction: kernel.Input, Vector: true}
	linkOut = &kernel.GateSpec{Name: "linkOut", Direction: kernel.Output, Vector: true}
)

func (n *NicEntry) takePort() *port {
	if p := n.spare; p != nil {
		n.spare = p.nextSpare
		return p
	}
	receiver := n.radioIn
	m := receiver.Module()
	gates := m.AddGates(linkIn, linkOut)
	gates[0].ReceiveLike(receiver)
	p := &port{owner: n, out: gates[1], hostIn: gates[0], hostOut: gates[1]}
	for m != n.Host.Module {
		m = m.Parent()
		gates = m.AddGates(linkIn, linkOut)
		n.connect(gates[0], p.hostIn)
		n.connect(p.hostOut, gates[1])
		p.hostIn, p.hostOut = gates[0], gates[1]
	}
	return p
}

func (n *NicEntry) connect(from, to *kernel.Gate) {
	if err := from.Connect(to, nil); err != nil {
		n.module.Failf("%w", err)
	}
}

func (l *Link) plugIn() {
	a, b := l.First.takePort(), l.Second.takePort()
	l.First.connect(a.hostOut, b.hostIn)
	l.First.connect(b.hostOut, a.hostIn)
	l.ports = &[2]*port{a, b}
}

func (l *Link) unplug() {
	for _, p := range l.ports {
		p.hostOut.Disconnect()
		p.nextSpare, p.owner.spare = p.owner.spare, p
	}
	l.ports = nil
}

func (l *Link) portOf(end *NicEntry) *port {
	if l.ports[0].owner == end {
		return l.ports[0]
	}
	return l.ports[1]
}
