package channel

import (
	"cmp"
	"math"
	"slices"

	"github.com/passerby-sim/passerby/modules/internal/prefetch"
	"github.com/passerby-sim/passerby/modules/world"
)

// pair is two stations that are linked, or may be before a motion changes.
type pair struct {
	Forecast
	ends  [2]*station
	slots [2]int32 // in each end's watches
	link  *Link
	hosts [2]*world.Host
}

// watch is a pair as one of its stations has it.
type watch struct {
	pair *pair
	due  float64 // when that station has to look at it
}

func (p *pair) other(s *station) *station {
	if p.ends[0] == s {
		return p.ends[1]
	}
	return p.ends[0]
}

func (s *station) watch(peer *station, f *Forecast, link *Link) {
	g := s.grid
	p := g.spare.Get()
	*p = pair{*f, [2]*station{s, peer}, [2]int32{int32(len(s.watches)), int32(len(peer.watches))}, link, [2]*world.Host{s.nic.Host, peer.nic.Host}}
	s.watches, peer.watches = append(s.watches, watch{pair: p}), append(peer.watches, watch{pair: p})
	g.askForLooks(p)
}

func (g *Grid) askForLooks(p *pair) {
	for side, s := range p.ends {
		due := g.space.NextLook(&p.Forecast, s.nic, p.ends[1-side].nic, p.link != nil)
		s.watches[p.slots[side]].due = due
		s.nic.alarm.By(due)
		if len(s.watches) == 1 && g.world.Crowded() {
			prefetch.Next(p.hosts[side].Footprint(world.Interfaces), p, &s.watches[0])
		}
	}
}

func (s *station) forgetPairs() {
	for len(s.watches) > 0 {
		s.grid.forget(s.watches[len(s.watches)-1].pair)
	}
}

func (g *Grid) forget(p *pair) {
	for side, s := range p.ends {
		last := len(s.watches) - 1
		if moved := s.watches[last]; moved.pair != p {
			s.watches[p.slots[side]] = moved
			if moved.pair.ends[0] == s {
				moved.pair.slots[0] = p.slots[side]
			} else {
				moved.pair.slots[1] = p.slots[side]
			}
		}
		s.watches = s.watches[:last]
	}
	p.link = nil
	g.spare.Put(p)
}

// updateLinks breaks links oldest first, and then makes new ones.
func (s *station) updateLinks() {
	g := s.grid
	changes := s.findChanges(g.changes[:0])
	if g.changes = changes; len(changes) > 1 {
		slices.SortFunc(changes, s.compareChanges)
	}
	for _, p := range changes {
		if p.link != nil {
			Disconnect(s.nic, p.link)
			p.link = nil
		} else {
			p.link = Connect(s.nic, p.other(s).nic)
		}
		if p.link == nil && !g.space.Open(&p.Forecast) {
			g.forget(p)
		} else {
			g.askForLooks(p)
		}
	}
}

func (s *station) findChanges(changes []*pair) []*pair {
	g, next := s.grid, math.Inf(1)
	var first *pair
	scans := s.nic.params.ScanInterval > 0 && s.nic.Scanning()
	// From the end, because forgetting a pair moves the last one into its place.
	for i := range slices.Backward(s.watches) {
		w := &s.watches[i]
		if p := w.pair; scans || g.world.Reached(w.due) {
			prefetch.Object(p)
			peer := p.other(s)
			g.prefetchEnds(p)
			switch inRange := g.space.InRange(&p.Forecast, s.nic, peer.nic); {
			case p.link == nil && (!g.space.Open(&p.Forecast) || !g.cells.adjacent(s.cell, peer.cell)):
				g.forget(p)
				continue
			case p.link == nil && inRange && CanOpen(s.nic, peer.nic), p.link != nil && (!inRange || g.seenToBeOff(peer, s)):
				changes = append(changes, p)
				continue
			}
			w.due = g.space.NextLook(&p.Forecast, s.nic, peer.nic, p.link != nil)
		}
		if w.due < next {
			next, first = w.due, w.pair
		}
	}
	s.nic.alarm.By(next)
	if first != nil && g.world.Crowded() {
		prefetch.Next(s.nic.Host.Footprint(world.Interfaces), first, &s.watches[0])
	}
	return changes
}

func (s *station) compareChanges(p, q *pair) int {
	age := func(p *pair) uint64 {
		if p.link == nil {
			return math.MaxUint64
		}
		return p.link.serial
	}
	a, b := p.other(s), q.other(s)
	return cmp.Or(cmp.Compare(age(p), age(q)), cmp.Compare(a.cell.z, b.cell.z), cmp.Compare(a.cell.y, b.cell.y),
		cmp.Compare(a.cell.x, b.cell.x), cmp.Compare(a.arrival, b.arrival))
}

// prefetchEnds gets ready for a link to change, which reaches the routers too.
func (g *Grid) prefetchEnds(p *pair) {
	if g.world.Crowded() {
		prefetch.Object(p.link)
		prefetch.Object(p.ends[0])
		prefetch.Object(p.ends[1])
		world.Prefetch(p.hosts[:]...)
	}
}
