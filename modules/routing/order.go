package routing

import (
	"cmp"
	"iter"
	"slices"

	"github.com/passerby-sim/passerby/modules/world"
)

// order ranks two copies of one buffer; the lesser is sent, or dropped, first.
type order func(a, b *Copy) int

// orders are a router's sendQueue and dropPolicy, where they are not those that
// the buffer's entries alone decide.
type orders struct {
	send, drop order
	// lottery is set if the copy to drop is drawn.
	lottery world.Random
	// forwards counts the complete transfers of each copy, if an order asks.
	forwards map[key]int32
}

func (r *Base) chooseOrders() {
	send, drop := r.params.SendQueue, r.params.DropPolicy
	if (send == "random" || send == "fifo") && drop == "oldest" {
		return
	}
	o := &r.ensureOptions().orders
	o.send, o.drop = o.named(send), o.named(drop)
	if drop == "random" {
		o.lottery = r.module.NewRand("drop")
	}
}

// named is nil for the orders that need no ranking: random and fifo.
func (o *orders) named(name string) order {
	switch name {
	case "oldest":
		return byArrival
	case "newest":
		return reversed(byArrival)
	case "leastForwarded":
		return o.byForwards()
	case "mostForwarded":
		return reversed(o.byForwards())
	case "shortestLife":
		return byExpiry
	case "longestLife":
		return reversed(byExpiry)
	case "smallest":
		return bySize
	case "largest":
		return reversed(bySize)
	}
	return nil
}

func byArrival(a, b *Copy) int { return cmp.Compare(a.Received, b.Received) }
func byExpiry(a, b *Copy) int  { return cmp.Compare(a.Created+a.TTL, b.Created+b.TTL) }
func bySize(a, b *Copy) int    { return cmp.Compare(a.Size, b.Size) }

func (o *orders) byForwards() order {
	o.forwards = map[key]int32{}
	return func(a, b *Copy) int { return cmp.Compare(o.forwards[a.key], o.forwards[b.key]) }
}

func reversed(o order) order { return func(a, b *Copy) int { return o(b, a) } }

// rank applies an order, and lets the older copy win a tie.
func (o order) rank(a, b *Copy) int { return cmp.Or(o(a, b), byArrival(a, b)) }

func (o order) sort(offers []Offer) {
	slices.SortStableFunc(offers, func(a, b Offer) int { return o.rank(a.Copy, b.Copy) })
}

// sendOrder is nil if the queue is random.
func (r *Base) sendOrder() order {
	switch {
	case r.options != nil && r.options.send != nil:
		return r.options.send
	case r.params.SendQueue == "fifo":
		return byArrival
	}
	return nil
}

// CompareInQueue ranks two of the buffer's copies as sendQueue does. A random
// queue gives each copy an arbitrary rank that it keeps.
func (r *Base) CompareInQueue(a, b *Copy) int {
	if o := r.sendOrder(); o != nil {
		return o.rank(a, b)
	}
	return cmp.Compare(a.arbitraryRank(), b.arbitraryRank())
}

// arbitraryRank scrambles the message and the holder, with SplitMix64's mixer.
func (c *Copy) arbitraryRank() uint64 {
	x := uint64(c.key)<<32 | uint64(c.holder)
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Droppable goes through the copies that may be dropped: all but one being sent.
func (r *Base) Droppable() iter.Seq[*Copy] {
	return func(yield func(*Copy) bool) {
		spared := r.keyBeingSent()
		for _, e := range r.buffer.entries {
			if e.key != spared && !yield(e.copy) {
				return
			}
		}
	}
}

// Victim implements [Policy] by following dropPolicy.
func (r *Base) Victim() *Copy {
	if r.options != nil && r.params.DropPolicy != "oldest" {
		return r.VictimAmong(r.Droppable())
	}
	if at := r.buffer.oldest(r.keyBeingSent()); at >= 0 {
		return r.buffer.entries[at].copy
	}
	return nil
}

// VictimAmong is the candidate that dropPolicy drops first, or nil.
func (r *Base) VictimAmong(candidates iter.Seq[*Copy]) (victim *Copy) {
	if r.options != nil && r.options.lottery != nil {
		if all := slices.Collect(candidates); len(all) > 0 {
			return all[r.options.lottery.IntN(len(all))]
		}
		return nil
	}
	drop := order(byArrival)
	if r.options != nil && r.options.drop != nil {
		drop = r.options.drop
	}
	for c := range candidates {
		if victim == nil || drop.rank(c, victim) < 0 {
			victim = c
		}
	}
	return victim
}
