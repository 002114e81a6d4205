package routing

import "slices"

// Offer is a copy that could go to a neighbour.
type Offer struct {
	Copy *Copy
	To   Neighbor
}

// OfferFirst makes the offers in order, until one is taken.
func (r *Base) OfferFirst(offers []Offer) (started bool) {
	return slices.ContainsFunc(offers, func(o Offer) bool { return r.Offer(o.Copy, o.To) })
}

// OfferAll offers the neighbours, one after another, the copies that pass a
// filter, in the order of sendQueue, until one is taken. The filter may be nil.
func (r *Base) OfferAll(filter func(*Copy) bool) (started bool) {
	queue, filtered := r.buffer.entries, filter == nil
	for _, n := range r.neighbors {
		if n.Router.Busy() || !n.Router.forgetful && r.buffer.keys.within(&n.Router.buffer.keys, &n.Router.delivered) {
			continue
		}
		if !filtered {
			queue, filtered = r.network.entries[:0], true
			for _, e := range r.buffer.entries {
				if filter(e.copy) {
					queue = append(queue, e)
				}
			}
			r.network.entries = queue
		}
		if r.offerQueue(queue, n) {
			return true
		}
	}
	return false
}

func (r *Base) offerQueue(queue []entry, to Neighbor) bool {
	peer := to.Router
	if r.sendOrder() == nil {
		for _, at := range r.network.shuffled(len(queue)) {
			if e := &queue[at]; !peer.knows(e.key) && r.Offer(e.copy, to) {
				return true
			}
		}
		return false
	}
	// The first is nearly always taken, which spares sorting the rest.
	first := r.firstInQueue(queue, peer)
	if first == nil || r.Offer(first.copy, to) {
		return first != nil
	}
	// What the peer has is listed too, since it may drop that for an offer in vain.
	offers := r.network.offers[:0]
	for _, e := range queue {
		offers = append(offers, Offer{e.copy, to})
	}
	r.network.offers = offers
	r.sendOrder().sort(offers)
	return r.OfferFirst(offers[slices.Index(offers, Offer{first.copy, to})+1:])
}

// firstInQueue finds the first of the entries that a peer lacks, or nil.
func (r *Base) firstInQueue(queue []entry, peer *Base) (first *entry) {
	if r.params.SendQueue == "fifo" {
		for i := range queue {
			if e := &queue[i]; (first == nil || e.arrival < first.arrival) && !peer.knows(e.key) {
				first = e
			}
		}
		return first
	}
	for i := range queue {
		if e := &queue[i]; !peer.knows(e.key) && (first == nil || r.options.send.rank(e.copy, first.copy) < 0) {
			first = e
		}
	}
	return first
}

func (r *Base) offerInQueueOrder(offers []Offer) bool {
	if o := r.sendOrder(); o != nil {
		o.sort(offers)
		return r.OfferFirst(offers)
	}
	return slices.ContainsFunc(r.network.shuffled(len(offers)), func(at int32) bool {
		return r.Offer(offers[at].Copy, offers[at].To)
	})
}

// exchangeDeliverables first offers neighbours the messages addressed to them,
// and then asks them for those addressed to this host.
func (r *Base) exchangeDeliverables() (started bool) {
	if slices.ContainsFunc(r.neighbors, func(n Neighbor) bool { return r.hasNewsFor(n.Router) }) {
		// Offers that are sure to fail are listed too: they shift the shuffle.
		offers := r.network.offers[:0]
		for _, e := range r.buffer.entries {
			for _, n := range r.neighbors {
				if e.copy.To == n.Router.host {
					offers = append(offers, Offer{e.copy, n})
				}
			}
		}
		if r.network.offers = offers; r.offerInQueueOrder(offers) {
			return true
		}
	}
	return slices.ContainsFunc(r.neighbors, func(n Neighbor) bool {
		return !n.Router.Busy() && !n.Router.passive && n.Router.hasNewsFor(r) && n.Router.deliverTo(Neighbor{r, n.Contact.Reverse()})
	})
}

// hasNewsFor reports whether offering a host its own messages can have any effect.
func (r *Base) hasNewsFor(peer *Base) bool {
	return !peer.Busy() && (r.buffer.keys.intersects(&peer.awaited) ||
		r.params.DeleteDelivered && r.buffer.keys.intersects(&peer.delivered))
}

func (r *Base) deliverTo(n Neighbor) bool {
	offers := r.network.offers[:0]
	for _, e := range r.buffer.entries {
		if e.copy.To == n.Router.host {
			offers = append(offers, Offer{e.copy, n})
		}
	}
	r.network.offers = offers
	return r.OfferFirst(offers)
}
