package routing

import (
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/internal/prefetch"
	"github.com/passerby-sim/passerby/modules/phy"
	"github.com/passerby-sim/passerby/modules/world"
)

// responsePrefix comes before a message's ID in that of the response to it.
const responsePrefix = "R_"

// Offer starts sending a copy to a neighbour, unless either is busy or the
// neighbour refuses it. A refusal costs next to nothing.
func (r *Base) Offer(c *Copy, to Neighbor) (started bool) {
	peer := to.Router
	if r.sending != nil || peer.Busy() || !r.maySend(c, peer) {
		return false
	}
	if peer.knows(c.key) {
		if r.params.DeleteDelivered && c.To == peer.host && peer.policy.Accepts(c) {
			r.Remove(c.Message, false)
		}
		return false
	}
	if !peer.admits(c) {
		return false
	}
	sent := c.copyFor(peer)
	r.sending, r.receiver = to.Contact.NewTransfer(sent), peer
	if !peer.passive {
		peer.receiving++
	}
	r.network.started.From(peer.module).Emit(Transfer{Copy: sent})
	r.gateTo(to.Contact).HandOver(r.sending)
	return true
}

func (c *Copy) copyFor(receiver *Base) *Copy {
	return &Copy{Message: c.Message, holder: receiver.address, Previous: c, Tickets: c.Tickets}
}

func (r *Base) maySend(c *Copy, to *Base) bool {
	return r.options == nil || r.options.rules == nil || r.options.rules.send.allows(c, r.host, to.host)
}

func (o *options) mayReceive(c *Copy, host *world.Host) bool {
	return (o.battery == nil || !o.battery.Empty()) && (o.rules == nil || o.rules.receive.allows(c, host, host))
}

// admits judges a copy that an idle router does not have, and makes room for it.
func (r *Base) admits(c *Copy) bool {
	switch {
	case r.passive:
		return true
	case c.To != r.host && r.expired(c.Message), r.options != nil && !r.options.mayReceive(c, r.host):
		return false
	}
	held := r.Len()
	if r.policy.Accepts(c) && r.makeRoom(c.Size) {
		return true
	}
	if r.Len() < held { // it dropped some, in vain
		r.Changed()
	}
	return false
}

func (r *Base) gateTo(c *phy.Contact) *kernel.Gate {
	if len(r.nics) == 1 {
		return r.nics[0]
	}
	return r.nics[c.NIC().Index]
}

func copyIn(t *phy.Transfer) *Copy { return t.Payload.(*Copy) }

func (r *Base) sendingEnded(t *phy.Transfer) {
	c := copyIn(t)
	prefetch.Object(c)
	r.prefetchBuffer()
	if r.partner != nil {
		r.partner.Changed()
	}
	r.sending, r.partner = nil, r.receiver
	r.partner.prefetchBuffer()
	if t.Complete {
		if r.options != nil && r.options.forwards != nil && r.Holds(c.Message) {
			r.options.forwards[c.key]++
		}
		r.policy.Sent(c)
	} else {
		r.network.aborted.From(r.partner.module).Emit(Transfer{Copy: c})
	}
	r.alarm.Wake()
}

// receivingEnded wakes nobody: the sender does, once it has had its turn.
func (r *Base) receivingEnded(t *phy.Transfer) {
	if t.Via.Up() && !r.passive { // or else the end of the contact has freed the host
		r.receiving--
	}
	if t.Complete {
		r.arrive(copyIn(t))
	}
}

func (r *Base) arrive(c *Copy) {
	c.Received = r.network.World.Now()
	r.policy.Received(c)
	if c.To == r.host {
		r.deliver(c)
	} else {
		r.store(c)
		r.network.relayed.From(r.module).Emit(Transfer{Copy: c})
	}
	r.policy.Got(c)
}

func (r *Base) deliver(c *Copy) {
	arrival := Transfer{Copy: c, First: !r.delivered.has(c.key)}
	r.delivered.add(c.key)
	if !r.forgetful {
		r.awaited.remove(c.key)
	}
	for _, app := range r.apps {
		app.HandOver(c)
	}
	r.network.relayed.From(r.module).Emit(arrival)
	if arrival.First {
		r.network.delivered.From(r.module).Emit(arrival)
	}
	if c.ResponseSize > 0 && !r.passive {
		r.Create(&Message{ID: responsePrefix + c.ID, To: c.From, Size: c.ResponseSize, Request: c.Message})
	}
}
