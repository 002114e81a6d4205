package routing

import "github.com/passerby-sim/passerby/kernel"

// epidemic is Vahdat and Becker's flooding.
type epidemic struct{ Base }

func newEpidemic(m *kernel.Module, p *Params, n *Network) (*epidemic, error) {
	e := &epidemic{}
	return e, e.Init(m, p, n, e)
}

func (e *epidemic) Forward() { e.OfferAll(nil) }
