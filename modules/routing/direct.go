package routing

import "github.com/passerby-sim/passerby/kernel"

// directDelivery adds nothing: the base hands messages to their destinations.
type directDelivery struct{ Base }

func newDirectDelivery(m *kernel.Module, p *Params, n *Network) (*directDelivery, error) {
	d := &directDelivery{}
	return d, d.Init(m, p, n, d)
}

func (*directDelivery) Forward() {}
