// Package social has routers that choose relays by whom those spend time with.
// A host with another kind of router can be a destination, but is not chosen.
package social

import (
	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/modules/routing"
	"github.com/passerby-sim/passerby/ned"
)

// Module offers the routers.
var Module = fx.Options(
	ned.Register(routing.Declare("BubbleRapRouter",
		"Copies a message to ever more central hosts, and then within its destination's community (BUBBLE Rap)."), newBubbleRap),
	ned.RegisterGroup(routing.Declare("SprayAndFocusRouter",
		"Spreads a fixed number of copies, which then move to hosts that saw the destination more recently."), prepareSprayAndFocus),
)

// forward makes, in the order of sendQueue, the offers that a router of type R
// wants to make to its like.
func forward[R routing.Policy](r *routing.Base, wanted func(c *routing.Copy, peer R) bool) {
	var offers []routing.Rated[struct{}]
	for _, n := range r.Neighbors() {
		peer, alike := n.Router.Policy().(R)
		if !alike {
			continue
		}
		for c := range r.NewTo(n) {
			if wanted(c, peer) {
				offers = append(offers, routing.Rated[struct{}]{Offer: routing.Offer{Copy: c, To: n}})
			}
		}
	}
	routing.OfferBest(r, offers, func(a, b routing.Rated[struct{}]) int { return r.CompareInQueue(a.Copy, b.Copy) })
}
