// Package prophet has PRoPHET (Lindgren, Doria and Schelén; RFC 6693) and its
// variants. A host's predictability for a destination rises when they meet, or
// when it meets one who has met it, and decays with time. A message is copied to
// the neighbours whose predictability is higher.
//
// The variants work with each other. A host with another kind of router can be
// a destination, but is not used as a relay.
package prophet

import (
	"cmp"
	"math"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/routing"
	"github.com/passerby-sim/passerby/modules/routing/hosts"
)

// rules are what the variants differ in.
type rules struct {
	beta float64
	// decay is the rate, per second, at which predictabilities fall exponentially.
	decay float64
	// boost is the share of the way to 1 that a meeting adds.
	boost func(address int) float64
	// keepBest takes a transitive predictability if it is higher, rather than adding it.
	keepBest     bool
	forwardOnTie bool
	// stepwise, unless nil, is the fading over a time as the ONE rounds it. Tables
	// then age whenever it would read them, and rounding decides ties.
	stepwise func(seconds float64) float64
}

func decayOf(gamma, unit float64) float64 { return -math.Log(gamma) / unit }

// offer is rated by the neighbour's predictability.
type offer = routing.Rated[float64]

// group is the scratch space of a group's routers.
type group struct{ offers []offer }

type router struct {
	routing.Base
	rules
	*group
	// predictabilities are as of the time aged, which is that of the last meeting.
	// Reading them changes nothing, so it does not matter how often that is done.
	predictabilities hosts.Table[float64]
	aged             float64
}

func (g *group) newRouter(m *kernel.Module, p *routing.Params, n *routing.Network, variant rules) (*router, error) {
	r := &router{rules: variant, group: g}
	return r, r.Init(m, p, n, r)
}

// fading is what is left of the predictabilities at a time.
func (r *router) fading(at float64) float64 {
	if at <= r.aged {
		return 1
	}
	if r.stepwise != nil {
		return r.stepwise(at - r.aged)
	}
	return math.Exp(-r.decay * (at - r.aged))
}

func (r *router) age() {
	if fading := r.fading(r.Now()); fading != 1 {
		values := r.predictabilities.Values()
		for i := range values {
			values[i] *= fading
		}
	}
	r.aged = r.Now()
}

func (r *router) Met(n routing.Neighbor) {
	r.age()
	address := n.Router.Host().Address
	p := r.predictabilities.At(address)
	*p += float64((1 - *p) * r.boost(address))
	if peer, alike := n.Router.Policy().(*router); alike {
		r.learnFrom(peer, *p)
	}
	r.Changed()
}

func (r *router) learnFrom(peer *router, forPeer float64) {
	peer.age()
	beta, keepBest := r.beta, r.keepBest
	for mine, theirs := range r.predictabilities.Beside(&peer.predictabilities, 0) {
		if !keepBest {
			*mine += float64((1 - *mine) * forPeer * theirs * beta)
		} else if through := forPeer * theirs * beta; through > *mine {
			*mine = through
		}
	}
	*r.predictabilities.At(r.Host().Address) = 0
}

func (r *router) Forward() {
	r.offers = r.offers[:0]
	for _, n := range r.Neighbors() {
		if peer, alike := n.Router.Policy().(*router); alike && !peer.Busy() {
			r.addOffers(n, peer)
		}
	}
	routing.OfferBest(&r.Base, r.offers, func(a, b offer) int {
		if a.Rating != b.Rating {
			return cmp.Compare(b.Rating, a.Rating)
		}
		return r.CompareInQueue(a.Copy, b.Copy)
	})
}

func (r *router) addOffers(n routing.Neighbor, peer *router) {
	if r.stepwise != nil {
		r.ageWith(peer)
	}
	// Comparing at a fixed time keeps rounding from deciding a tie anew at every look.
	since := max(r.aged, peer.aged)
	myFading, theirFading, fadingNow := r.fading(since), peer.fading(since), peer.fading(r.Now())
	for c := range r.NewTo(n) {
		mine, _ := r.predictabilities.Get(c.To.Address)
		theirs, _ := peer.predictabilities.Get(c.To.Address)
		if r.outdone(peer, mine*myFading, theirs*theirFading, since) {
			r.offers = append(r.offers, offer{Offer: routing.Offer{Copy: c, To: n}, Rating: theirs * fadingNow})
		}
	}
}

// ageWith ages both tables in every update in which the peer lacks a message.
func (r *router) ageWith(peer *router) {
	for c := range r.Copies() {
		if !peer.Holds(c.Message) {
			r.age()
			peer.age()
			r.ForwardNextUpdate()
			return
		}
	}
}

// tie is the relative difference that is only rounding. Two hosts that heard of
// a destination from the same third often have equal predictabilities.
const tie = 1e-12

// outdone reports whether a peer is now the better carrier, given the two
// predictabilities as of an earlier time.
func (r *router) outdone(peer *router, mine, theirs, since float64) bool {
	if r.decay == peer.decay || mine == 0 || theirs == 0 {
		if theirs == mine || r.stepwise == nil && math.Abs(theirs-mine) <= tie*mine {
			return r.forwardOnTie
		}
		return theirs > mine
	}
	// The one that decays more slowly is ahead once the curves have crossed.
	crossing := since + math.Log(mine/theirs)/(r.decay-peer.decay)
	crossed, peerIsSlower := r.Reached(crossing), peer.decay < r.decay
	if peerIsSlower && !crossed {
		r.ForwardAt(crossing)
	}
	return crossed == peerIsSlower
}
