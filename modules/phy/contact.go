package phy

import (
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/channel"
	"github.com/passerby-sim/passerby/modules/world"
)

// Contact is one end of a link, able to carry one transfer at a time in either
// direction. Its memory is reused once it is down and its transfer has ended.
type Contact struct {
	radio   *Radio
	peer    *world.Host
	out     *kernel.Gate
	reverse *Contact
	line    *line
}

// line is all that a link needs here, in one allocation.
type line struct {
	link     *channel.Link
	ends     [2]Contact
	transfer Transfer
	carried  int64 // by the transfers that are complete
	busy     bool
	up       bool // after that, link is no longer this line's
}

func newContacts(link *channel.Link, a, b *Radio) (atA, atB *Contact) {
	l := a.spare.Get()
	*l = line{link: link, up: true}
	l.ends = [2]Contact{{a, b.host, link.Gate(a.nic), &l.ends[1], l}, {b, a.host, link.Gate(b.nic), &l.ends[0], l}}
	return &l.ends[0], &l.ends[1]
}

// release gives up a line that has no further use.
func (l *line) release() {
	if !l.up && !l.busy {
		l.ends[0].radio.spare.Put(l)
	}
}

// Up reports whether the link still stands.
func (c *Contact) Up() bool { return c.line.up }

// Opened reports whether this end made the link, while it is up.
func (c *Contact) Opened() bool { return c.line.link.First == c.radio.nic }

// NIC is this end's NIC.
func (c *Contact) NIC() *channel.NicEntry { return c.radio.nic }

// Model is this end's PHY.
func (c *Contact) Model() Model { return c.radio.model }

// Peer is the host at the far end.
func (c *Contact) Peer() *world.Host { return c.peer }

// Reverse is the same link as the far end has it.
func (c *Contact) Reverse() *Contact { return c.reverse }

// Transfer is what the link carries, in either direction, or nil.
func (c *Contact) Transfer() *Transfer {
	if !c.line.busy {
		return nil
	}
	return &c.line.transfer
}

// Carried counts the bytes of the link's complete transfers in both directions,
// and of the one under way so far.
func (c *Contact) Carried() int64 {
	if t := c.Transfer(); t != nil {
		return c.line.carried + t.Payload.Bytes() - t.bytesLeft()
	}
	return c.line.carried
}

// NewTransfer prepares a transfer on an idle contact. Handing it to the PHY's
// gate starts it. It is valid until the contact's next one.
func (c *Contact) NewTransfer(payload Payload) *Transfer {
	c.line.transfer = Transfer{Payload: payload, Via: c, size: float64(payload.Bytes())}
	return &c.line.transfer
}
