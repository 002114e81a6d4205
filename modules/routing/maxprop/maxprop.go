// Package maxprop has MaxProp (Burgess, Gallagher, Jensen and Levine, 2006). It
// floods, but sends first and drops last the messages that have made few hops,
// and then those whose destinations are cheapest to reach through likely
// meetings. Acknowledgements of delivery spread too, and clear the buffers.
//
// A host with another kind of router is offered messages, but tells nothing.
package maxprop

import (
	"slices"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/routing"
	"github.com/passerby-sim/passerby/modules/routing/hosts"
	"github.com/passerby-sim/passerby/modules/world"
)

// rules are what the variants differ in.
type rules struct {
	alpha float64
	// adapt, unless nil, gives the alpha for a meeting.
	adapt func(address int, alpha float64) float64
	// limit is the most hosts to keep a likelihood for, or 0 for all.
	limit    int
	sendOnce bool
}

// group is what the routers of a group share. Most is scratch space.
type group struct {
	params *SharedParams
	world  *world.World
	search search
	offers []offer
	acked  []*routing.Copy
	// bytesByHops is for the threshold.
	bytesByHops []int64
}

type router struct {
	routing.Base
	rules
	*group
	// heard has the newest known likelihoods of each host, this one included.
	heard hosts.Table[*likelihoods]
	costs []costsFrom
	acks  acks
	// sent has the keys, in ascending order, of the messages given to each host.
	sent          hosts.Table[[]int32]
	opportunities opportunities
}

func (g *group) newRouter(m *kernel.Module, n *routing.Network, variant rules) (*router, error) {
	r := &router{rules: variant, group: g}
	return r, r.Init(m, &g.params.Params, n, r)
}

// Met does the work of both ends at the one that opened the contact.
func (r *router) Met(n routing.Neighbor) {
	peer, alike := n.Router.Policy().(*router)
	if !alike {
		r.countMeeting(n.Router)
		return
	}
	if !n.Contact.Opened() {
		return
	}
	r.acks.learn(&peer.acks)
	peer.acks.learn(&r.acks)
	r.removeAcked()
	peer.removeAcked()
	r.countMeeting(&peer.Base)
	peer.countMeeting(&r.Base)
	r.learnFrom(peer)
	peer.learnFrom(r)
}

func (r *router) countMeeting(peer *routing.Base) {
	address := peer.Host().Address
	if r.adapt != nil {
		r.alpha = r.adapt(address, r.alpha)
	}
	own := r.heard.At(r.Host().Address)
	*own = (*own).after(address, r.Now(), r.alpha, r.limit)
	r.costs = r.costs[:0]
}

func (r *router) learnFrom(peer *router) {
	for mine, theirs := range r.heard.Beside(&peer.heard, nil) {
		if *mine != theirs && (*mine == nil || theirs.at > (*mine).at) {
			*mine = theirs
		}
	}
	// Its own are newest even if it has had another meeting at this instant.
	address := peer.Host().Address
	*r.heard.At(address), _ = peer.heard.Get(address)
}

func (r *router) removeAcked() {
	r.acked = r.acked[:0]
	for c := range r.Droppable() {
		if r.acks.has(c.Key()) {
			r.acked = append(r.acked, c)
		}
	}
	r.acks.sort(r.acked)
	for _, c := range r.acked {
		r.Remove(c.Message, false)
	}
}

func (r *router) Parted(n routing.Neighbor) { r.opportunities.add(n.Contact.Carried()) }

func (r *router) Received(c *routing.Copy) {
	if c.To == r.Host() {
		r.acks.add(c.Key())
	}
}

func (r *router) Sent(c *routing.Copy) {
	receiver := c.Holder()
	if c.To == receiver {
		r.acks.add(c.Key())
		r.Remove(c.Message, false)
	}
	if r.sendOnce {
		keys := r.sent.At(receiver.Address)
		if at, found := slices.BinarySearch(*keys, int32(c.Key())); !found {
			*keys = slices.Insert(*keys, at, int32(c.Key()))
		}
	}
}

func (r *router) Forward() {
	r.offers = r.offers[:0]
	for _, n := range r.Neighbors() {
		peer := n.Router.Host()
		sent, _ := r.sent.Get(peer.Address)
		for c := range r.NewTo(n) {
			if _, again := slices.BinarySearch(sent, int32(c.Key())); !again && !c.Visited(peer) {
				r.offers = append(r.offers, offer{Offer: routing.Offer{Copy: c, To: n}})
			}
		}
	}
	if len(r.offers) > 1 {
		threshold := r.threshold()
		for i := range r.offers {
			o := &r.offers[i]
			o.Rating = r.priorityOf(o.Copy, o.To.Router, threshold)
		}
	}
	routing.OfferBest(&r.Base, r.offers, r.compare)
}

func (r *router) Victim() *routing.Copy {
	if !r.params.DropByCost || r.params.DropPolicy != "oldest" {
		return r.Base.Victim()
	}
	var last offer
	threshold := r.threshold()
	for c := range r.Droppable() {
		next := offer{Offer: routing.Offer{Copy: c}, Rating: r.priorityOf(c, &r.Base, threshold)}
		if last.Copy == nil || r.compare(next, last) >= 0 {
			last = next
		}
	}
	return last.Copy
}
