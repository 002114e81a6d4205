package routing

import (
	"slices"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/internal/jdk"
	"github.com/passerby-sim/passerby/modules/world"
)

// Network is the service that the routers of a run share.
type Network struct {
	World *world.World

	signals

	routers []*Base // by address
	keys    map[string]key
	bufferStock
	// expiring says that some router gives its messages a TTL.
	expiring bool
	hasLife  bool

	shuffles []shuffle // by length
	// Scratch space. A router is done with it before another gets to act.
	entries []entry
	offers  []Offer
}

// NewNetwork is the fx constructor of the service.
func NewNetwork(w *world.World) *Network {
	return &Network{World: w, keys: map[string]key{}, bufferStock: bufferStock{outgrown: map[int][][]entry{}}}
}

// signals are shared by all routers, which each emit them from their own module.
type signals struct {
	created                              kernel.Emitter[*Copy]
	started, aborted, relayed, delivered kernel.Emitter[Transfer]
	removed                              kernel.Emitter[Removal]
	occupancy                            kernel.Emitter[Occupancy]
}

// RouterOf is a host's router, or nil if it has none that embeds [Base].
func (n *Network) RouterOf(host *world.Host) *Base {
	if host.Address >= len(n.routers) {
		return nil
	}
	return n.routers[host.Address]
}

func (n *Network) join(r *Base) {
	if m := r.module; n.routers == nil {
		n.signals = signals{
			Created.From(m), Started.From(m), Aborted.From(m), Relayed.From(m), Delivered.From(m), Removed.From(m), BufferChanged.From(m),
		}
	}
	for len(n.routers) <= r.host.Address {
		n.routers = append(n.routers, nil)
	}
	n.routers[r.host.Address] = r
}

// Used reports whether a message with an ID has been created.
func (n *Network) Used(id string) bool {
	_, used := n.keys[id]
	return used
}

func (n *Network) identify(m *Message) {
	k, known := n.keys[m.ID]
	if !known {
		k = key(len(n.keys))
		n.keys[m.ID], n.spreads = k, append(n.spreads, jdk.Spread(jdk.StringHash(m.ID)))
	}
	m.key, m.network = k, n
}

type shuffle struct {
	second int64
	order  []int32
}

// maxCachedShuffle bounds the memory of the cache, which is quadratic in it.
const maxCachedShuffle = 2048

// shuffled is the RANDOM order for a list. The ONE seeds every shuffle with the
// rounded time, so within a second it only depends on the length.
func (n *Network) shuffled(length int) []int32 {
	slot := min(length, maxCachedShuffle)
	for len(n.shuffles) <= slot {
		n.shuffles = append(n.shuffles, shuffle{})
	}
	s, second := &n.shuffles[slot], jdk.Round(n.World.Now())
	if s.second != second || len(s.order) != length {
		s.second, s.order = second, slices.Grow(s.order[:0], length)[:length]
		jdk.Permutation(second, s.order)
	}
	return s.order
}
