package routing

import (
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/channel"
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
)

type lifeParams struct {
	Params
	Holders ned.Range `default:"[0, 2]" min:"0" one:"nmcount,required" doc:"a message is taken, and kept, only while so many neighbours hold it; both ends count"`
}

// life lets messages live and die like the cells of Conway's game.
type life struct {
	Base
	holders ned.Range
}

func newLife(m *kernel.Module, p *lifeParams, n *Network) (*life, error) {
	l := &life{holders: p.Holders}
	if err := l.Init(m, &p.Params, n, l); err != nil {
		return nil, err
	}
	if !n.hasLife {
		n.hasLife = true
		stirLife(l.host.Module.Parent(), n)
	}
	return l, nil
}

// stirLife tells these routers what others can ignore: that a neighbour has
// gone, or that a busy one has got or lost a message.
func stirLife(network *kernel.Module, n *Network) {
	stir := func(r *Base) {
		if _, alive := r.policy.(*life); alive {
			r.Changed()
		}
	}
	BufferChanged.Subscribe(network, func(o Occupancy) {
		for _, neighbor := range n.RouterOf(o.Host).neighbors {
			stir(neighbor.Router)
		}
	})
	channel.LinkDown.Subscribe(network, func(link *channel.Link) {
		for _, host := range [...]*world.Host{link.First.Host, link.Second.Host} {
			if r := n.RouterOf(host); r != nil {
				stir(r)
			}
		}
	})
}

func (l *life) Met(Neighbor) { l.Changed() }

func (l *life) Accepts(c *Copy) bool { return l.thrives(c.key) }

func (l *life) thrives(k key) bool {
	holders := 0.0
	for _, n := range l.neighbors {
		if n.Router.buffer.keys.has(k) {
			holders++
		}
	}
	return holders >= l.holders.Min && holders <= l.holders.Max
}

func (l *life) Forward() {
	l.OfferAll(nil)
	if l.holders.Min == 0 && l.holders.Max >= float64(len(l.neighbors)) {
		return
	}
	for at := 0; at < len(l.buffer.entries); {
		if l.thrives(l.buffer.entries[at].key) {
			at++
		} else {
			l.removeAt(at, true)
			l.Changed()
		}
	}
}
