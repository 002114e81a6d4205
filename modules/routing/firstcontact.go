package routing

import "github.com/passerby-sim/passerby/kernel"

type firstContactParams struct {
	Params
	DropsBeforeRefusing bool `default:"false" one:"-" oneDefault:"true" doc:"make room even for a message that is refused because it has been here, as the ONE does"`
}

// firstContact passes its only copy on, as in Jain, Fall and Patra, "Routing in
// a delay tolerant network" (2004).
type firstContact struct {
	Base
	dropsBeforeRefusing bool
}

func newFirstContact(m *kernel.Module, p *firstContactParams, n *Network) (*firstContact, error) {
	f := &firstContact{dropsBeforeRefusing: p.DropsBeforeRefusing}
	return f, f.Init(m, &p.Params, n, f)
}

func (f *firstContact) Forward()     { f.OfferAll(nil) }
func (f *firstContact) Sent(c *Copy) { f.Remove(c.Message, false) }

func (f *firstContact) Accepts(offered *Copy) bool {
	for c := offered; c != nil; c = c.Previous {
		if c.holder == f.address {
			if f.dropsBeforeRefusing && !f.knows(c.key) {
				f.makeRoom(c.Size)
			}
			return false
		}
	}
	return true
}
