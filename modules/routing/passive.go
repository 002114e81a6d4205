package routing

import "github.com/passerby-sim/passerby/kernel"

type passiveParams struct {
	Params
	KeepsExpired      bool `default:"false" one:"-" oneDefault:"true" doc:"never drop expired messages, as the ONE does"`
	AcceptsDuplicates bool `default:"false" one:"-" oneDefault:"true" doc:"take a message again and again, as the ONE does"`
}

// passive takes whatever it is sent, from any number of hosts at once.
type passive struct{ Base }

func newPassive(m *kernel.Module, p *passiveParams, n *Network) (*passive, error) {
	r := &passive{}
	err := r.Init(m, &p.Params, n, r)
	r.manner = manner{silent: true, passive: true, keepsExpired: p.KeepsExpired, forgetful: p.AcceptsDuplicates}
	return r, err
}

func (*passive) Forward()      {}
func (*passive) Victim() *Copy { return nil }

// Passive reports whether the router only takes what it is sent.
func (r *Base) Passive() bool { return r.passive }
