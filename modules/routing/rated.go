package routing

import (
	"iter"
	"slices"

	"github.com/passerby-sim/passerby/modules/world"
)

// NewTo goes through the copies that a neighbour neither holds nor has had
// delivered. There are none while it is busy.
func (r *Base) NewTo(n Neighbor) iter.Seq[*Copy] {
	return func(yield func(*Copy) bool) {
		peer := n.Router
		if peer.Busy() || r.buffer.keys.within(&peer.buffer.keys, &peer.delivered) {
			return
		}
		for _, e := range r.buffer.entries {
			if !peer.knows(e.key) && !yield(e.copy) {
				return
			}
		}
	}
}

// Rated is an offer with what a router thinks of it.
type Rated[R any] struct {
	Offer
	Rating R
}

// OfferBest makes the lesser offers first, and equal ones in the order given,
// until one is taken. It may reorder the list.
func OfferBest[R any](r *Base, offers []Rated[R], compare func(a, b Rated[R]) int) (started bool) {
	if len(offers) == 0 {
		return false
	}
	offer := func(o Rated[R]) bool { return r.Offer(o.Copy, o.To) }
	// The best is nearly always taken, which spares sorting the rest.
	if offer(slices.MinFunc(offers, compare)) {
		return true
	}
	slices.SortStableFunc(offers, compare)
	return slices.ContainsFunc(offers[1:], offer)
}

// ForwardAt has the router asked to forward at a time to come. Call it from
// every Forward whose answer the passing of time alone will change.
func (r *Base) ForwardAt(t float64) { r.alarm.By(t) }

// ForwardNextUpdate has the router asked to forward in the engine's next update.
func (r *Base) ForwardNextUpdate() { r.alarm.Retry(r.Now()) }

// Reached reports whether a time has come. It holds when [Base.ForwardAt] takes effect.
func (r *Base) Reached(t float64) bool { return r.network.World.Reached(t) }

// Visited reports whether a host is on the copy's path.
func (c *Copy) Visited(host *world.Host) bool {
	for ; c != nil; c = c.Previous {
		if int(c.holder) == host.Address {
			return true
		}
	}
	return false
}
