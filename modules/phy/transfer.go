package phy

import (
	"math"
	"slices"

	"github.com/passerby-sim/passerby/modules/channel"
	"github.com/passerby-sim/passerby/modules/internal/prefetch"
	"github.com/passerby-sim/passerby/modules/world"
)

// Payload is what a transfer carries.
type Payload interface {
	Bytes() int64
}

// Transfer is a payload on its way over a contact.
type Transfer struct {
	Payload Payload
	// Via is the sender's end.
	Via *Contact
	// Complete says, once the transfer has ended, whether all of it arrived.
	Complete bool

	cancelled bool
	varies    bool
	sampled   bool
	size      float64
	// So much had been sent at a time, and goes on at a rate.
	sent, at, rate float64
	endsAt         float64
}

// Cancel aborts the transfer, unless it is found to be complete first.
func (t *Transfer) Cancel() {
	t.cancelled = true
	t.Via.radio.ends.Wake()
}

func (r *Radio) begin(t *Transfer) {
	peer := t.Via.reverse.radio
	t.Via.line.busy, r.sending = true, append(r.sending, t)
	t.varies = r.rates != nil || peer.rates != nil
	t.sampled, t.at = t.varies && r.params.WholeBytes, r.world.Now()
	if r.world.Crowded() {
		prefetch.Next(r.host.Footprint(world.Transfers), t.Via.line, t.Via.peer.Footprint(world.Routing))
	}
	t.advance()
	if t.varies {
		r.Rerate()
		peer.Rerate()
	}
}

func (r *Radio) updateRates(model Varying) {
	model.Refresh()
	for _, c := range r.contacts {
		if t := c.Transfer(); t != nil {
			r.rates.Retry(t.advance())
		}
	}
}

// advance accounts for the time since it was last called, takes the present
// rate, and returns when it should be called again.
func (t *Transfer) advance() (again float64) {
	near, far := t.Via, t.Via.reverse
	rate, until := near.radio.model.Rate(near)
	farRate, farUntil := far.radio.model.Rate(far)
	rate, now := min(rate, farRate), near.radio.world.Now()
	if t.sampled {
		// The ONE applies the rate of the moment to the time that has passed.
		t.rate = math.Trunc(rate)
		t.account(now)
		t.sent, t.endsAt, until = math.Trunc(t.sent), math.Inf(1), now
	} else {
		t.account(now)
		t.rate, t.endsAt = rate, now+(t.size-t.sent)/rate
	}
	if t.sent >= t.size {
		t.endsAt = now
	}
	t.askForEnd()
	return min(until, farUntil)
}

func (t *Transfer) account(now float64) {
	if now > t.at {
		t.sent, t.at = t.sent+float64(t.rate*(now-t.at)), now
	}
}

// endsEarly says that the ONE's rule applies: done when under a byte is left.
func (t *Transfer) endsEarly() bool { return t.Via.radio.params.WholeBytes && !t.varies }

func (t *Transfer) askForEnd() {
	switch ends := t.Via.radio.ends; {
	case t.done():
		ends.Wake()
	case t.endsEarly():
		ends.Retry(t.endsAt - 1.001/t.rate)
	default:
		ends.By(t.endsAt)
	}
}

func (t *Transfer) done() bool {
	clock := t.Via.radio.world
	// The negation holds for NaN too: in the ONE a rate of 0 takes no time.
	return clock.Reached(t.endsAt) || t.endsEarly() && !((t.endsAt-clock.Now())*t.rate >= 1)
}

func (t *Transfer) bytesLeft() int64 {
	switch {
	case t.done():
		return 0
	case math.IsInf(t.endsAt, 1):
		return int64(t.size - t.sent)
	}
	return int64((t.endsAt - t.Via.radio.world.Now()) * t.rate)
}

// linkLost has the sender end the transfer in its next turn. Under ticks that
// may be an update later, and as in the ONE it counts if it is done by then.
func (t *Transfer) linkLost() { t.Via.radio.ends.Wake() }

func (r *Radio) endTransfers() {
	for i := 0; i < len(r.sending); {
		t := r.sending[i]
		if r.world.Crowded() {
			t.Via.peer.Footprint(world.Routing).Fetch()
		}
		peer := t.Via.reverse.radio
		done := t.done()
		if !done && !t.cancelled && t.Via.Up() {
			t.askForEnd()
			i++
			continue
		}
		r.sending = slices.Delete(r.sending, i, i+1)
		t.Complete, t.Via.line.busy = done && (t.Via.Up() || !peer.module.Deleted()), false
		if t.Complete {
			t.Via.line.carried += int64(t.size)
		}
		if t.varies {
			r.Rerate()
			peer.Rerate()
		}
		r.upper.HandOver(t)
		if line := t.Via.line; line.up {
			t.Via.out.HandOver(t)
		} else { // the far end still has to learn how it ended
			channel.SendDirect(peer.nic, t)
			line.release()
		}
	}
}
