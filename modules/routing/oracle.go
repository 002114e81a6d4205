package routing

import (
	"slices"

	"github.com/passerby-sim/passerby/kernel"
)

type oracleParams struct {
	Params
	KeepsExpired bool `default:"false" one:"-" oneDefault:"true" doc:"keep expired messages for their destinations, as the ONE does"`
}

// oracle floods in no time, and knows at once what has been delivered. It gives
// the least delay that the contacts allow.
type oracle struct{ Base }

func newOracle(m *kernel.Module, p *oracleParams, n *Network) (*oracle, error) {
	o := &oracle{}
	err := o.Init(m, &p.Params, n, o)
	o.manner = manner{silent: true, keepsExpired: p.KeepsExpired}
	return o, err
}

func (*oracle) Forward() {}

func (o *oracle) Met(n Neighbor) {
	peer := n.Router
	if peer.buffer.keys.within(&o.buffer.keys, &o.delivered) {
		return
	}
	for _, e := range slices.Clone(peer.buffer.entries) {
		if !o.knows(e.key) {
			peer.sendAtOnce(e.copy, &o.Base)
		}
	}
}

func (o *oracle) Got(c *Copy) {
	if c.To == o.host && c.Previous != nil {
		o.forgetEverywhere(c.Message)
		return
	}
	for _, n := range o.neighbors {
		o.sendAtOnce(c, n.Router)
	}
}

func (o *oracle) forgetEverywhere(m *Message) {
	for _, r := range o.network.routers {
		if r == nil || !r.Holds(m) || r.module.Deleted() {
			continue
		}
		if _, told := r.policy.(*oracle); told {
			r.Remove(m, false)
		}
	}
}

// sendAtOnce does nothing for a copy that a flood has meanwhile delivered.
func (r *Base) sendAtOnce(c *Copy, to *Base) {
	if r.Holds(c.Message) && r.maySend(c, to) {
		if t, accepted := r.BeginWithoutLink(c, to); accepted {
			t.Complete()
		}
	}
}
