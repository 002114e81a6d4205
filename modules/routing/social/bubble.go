package social

import (
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/routing"
	"github.com/passerby-sim/passerby/modules/routing/hosts"
	"github.com/passerby-sim/passerby/modules/world"
)

type bubbleParams struct {
	routing.Params
	Community      string  `default:"" doc:"a label that the hosts of one community share; without it a host finds its community from its contacts"`
	Window         float64 `unit:"s" default:"6h" min:"1" doc:"centrality is the mean number of hosts met in each past window of this length"`
	FamiliarAfter  float64 `unit:"s" default:"700s" min:"0" doc:"the total time in contact that makes a host familiar, and a member of the community"`
	CliqueSize     int     `default:"3" min:"2" doc:"a host also joins the community if it is familiar with this many members, less one"`
	DeleteOnBubble bool    `default:"true" doc:"a host outside the destination's community gives up its copy once a member has one"`
}

// bubbleRap follows Hui, Crowcroft and Yoneki, "BUBBLE Rap: Social-based
// Forwarding in Delay Tolerant Networks" (2008), with its cumulative-window
// centrality, and labels or distributed k-clique communities.
type bubbleRap struct {
	routing.Base
	params        *bubbleParams
	network       *routing.Network
	acquaintances hosts.Table[acquaintance]
	community     community
	// befriending rings when a neighbour has been in contact for long enough.
	befriending world.Alarm
	ranks       ranks
}

func newBubbleRap(m *kernel.Module, p *bubbleParams, n *routing.Network) (*bubbleRap, error) {
	b := &bubbleRap{params: p, network: n}
	if err := b.Init(m, &p.Params, n, b); err != nil {
		return nil, err
	}
	b.befriending = b.Host().NewAlarm(m, world.Applications, func() {
		for _, neighbor := range b.Neighbors() {
			b.befriend(neighbor.Router)
		}
	})
	b.community.join(b.Host().Address, nil)
	return b, nil
}

func (b *bubbleRap) Met(n routing.Neighbor) {
	b.acquaintances.At(n.Router.Host().Address).meet(b.Now(), b.window())
	if peer, alike := n.Router.Policy().(*bubbleRap); alike && b.params.Community == "" &&
		b.community.consider(peer.Host().Address, &peer.community, b.params.CliqueSize) {
		b.Changed()
	}
	b.befriend(n.Router)
}

func (b *bubbleRap) Parted(n routing.Neighbor) {
	b.befriend(n.Router)
	b.acquaintances.At(n.Router.Host().Address).part(b.Now(), b.window())
}

// befriend makes a neighbour familiar if it is time, or else waits for that time.
func (b *bubbleRap) befriend(neighbor *routing.Base) {
	address := neighbor.Host().Address
	if b.params.Community != "" || b.community.isFamiliar(address) {
		return
	}
	a := b.acquaintances.At(address)
	if due := a.since + b.params.FamiliarAfter - a.together; !b.Reached(due) {
		b.befriending.By(due)
		return
	}
	theirs := &community{}
	if peer, alike := neighbor.Policy().(*bubbleRap); alike {
		theirs = &peer.community
	}
	b.community.befriend(address, theirs, b.params.CliqueSize)
	b.Changed()
}

// includes reports whether a host is in this one's community.
func (b *bubbleRap) includes(host *world.Host) bool {
	if b.params.Community == "" {
		return b.community.has(host.Address)
	}
	if r := b.network.RouterOf(host); r != nil {
		other, alike := r.Policy().(*bubbleRap)
		return alike && other.params.Community == b.params.Community
	}
	return false
}

func (b *bubbleRap) Forward() { forward(&b.Base, b.bubblesTo) }

func (b *bubbleRap) bubblesTo(c *routing.Copy, peer *bubbleRap) bool {
	inside := b.includes(c.To)
	if inside != peer.includes(c.To) {
		return !inside
	}
	mine, theirs := b.centrality(), peer.centrality()
	b.ForwardAt(min(mine.until, theirs.until))
	if inside {
		return theirs.local > mine.local
	}
	return theirs.global > mine.global
}

func (b *bubbleRap) Sent(c *routing.Copy) {
	receiver := c.Holder()
	peer, alike := b.network.RouterOf(receiver).Policy().(*bubbleRap)
	if b.params.DeleteOnBubble && !b.includes(c.To) && (receiver == c.To || alike && peer.includes(c.To)) {
		b.Remove(c.Message, false)
	}
}
