package channel

import (
	"slices"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/world"
)

// Link joins two NICs for the length of one contact. Its memory is reused once
// everyone has been told that it is down.
type Link struct {
	// First made the link or, once it is down, broke it.
	First, Second *NicEntry
	// Since is when it came up.
	Since float64

	serial uint64
	ports  *[2]*port // nil if both ends send directly
}

// Signals of a link, emitted by the ChannelAccess of its First NIC before any PHY
// or router knows.
var (
	LinkUp   = kernel.NewSignal[*Link]("linkUp")
	LinkDown = kernel.NewSignal[*Link]("linkDown")
)

// Duration is how long the link has been up. On [LinkDown] that is the length of
// the contact.
func (l *Link) Duration() float64 { return l.First.all.World.Now() - l.Since }

// Hosts gives the hosts at its ends, by address.
func (l *Link) Hosts() (lower, higher *world.Host) {
	if l.First.Host.Address > l.Second.Host.Address {
		return l.Second.Host, l.First.Host
	}
	return l.First.Host, l.Second.Host
}

// Counterpart is the ChannelAccess of the Second NIC. It makes statistics count a
// link for both its ends.
func (l *Link) Counterpart() *kernel.Module { return l.Second.module }

// Other is the NIC at the far end.
func (l *Link) Other(near *NicEntry) *NicEntry {
	if l.First == near {
		return l.Second
	}
	return l.First
}

// Connect is for a manager to link two NICs that have no link.
func Connect(first, second *NicEntry) *Link {
	first.all.links++
	l := first.all.spare.Get()
	*l = Link{First: first, Second: second, Since: first.all.World.Now(), serial: first.all.links}
	first.links, second.links = append(first.links, l), append(second.links, l)
	if !first.params.SendDirect || !second.params.SendDirect {
		l.plugIn()
	}
	first.up.Emit(l)
	first.listener.LinkUp(l)
	second.listener.LinkUp(l)
	return l
}

// Disconnect is for a manager to break a link, as noticed by one of its ends.
func Disconnect(first *NicEntry, l *Link) {
	l.First, l.Second = first, l.Other(first)
	for _, end := range [...]*NicEntry{l.First, l.Second} {
		at := slices.Index(end.links, l)
		end.links = slices.Delete(end.links, at, at+1)
	}
	if l.ports != nil {
		l.unplug()
	}
	first.down.Emit(l)
	first.listener.LinkDown(l)
	l.Second.listener.LinkDown(l)
	first.all.spare.Put(l)
}

// Force makes or breaks a link from outside, wherever the NICs are. It does
// nothing if the link is already that way. Their managers may undo it.
func Force(first, second *NicEntry, up bool) {
	switch link := first.LinkTo(second); {
	case first == second || up == (link != nil):
		return
	case up:
		Connect(first, second)
	default:
		Disconnect(first, link)
	}
	for _, end := range [...]*NicEntry{first, second} {
		end.registration.Changed()
		if on, _ := end.On(); !on && up {
			end.alarm.Wake()
		}
	}
}

// Gate is where one end hands over what is for the PHY at the other, for as long
// as the link is up.
func (l *Link) Gate(from *NicEntry) *kernel.Gate {
	if from.params.SendDirect {
		return l.Other(from).radioIn
	}
	return l.portOf(from).out
}

// SendDirect hands a message to a NIC's PHY with no link, unless it is deleted.
func SendDirect(to *NicEntry, message kernel.Message) {
	if !to.module.Deleted() {
		to.radioIn.HandOver(message)
	}
}
