package channel

import (
	"cmp"
	"math"
	"slices"
)

// station is a NIC in a grid.
type station struct {
	cell  cell
	filed bool
	next  *station // in the bucket
	nic   *NicEntry
	mark  uint64

	grid    *Grid
	pairs   []*pair
	leaves  float64 // the first time at which the cell may be another
	arrival uint64
	index   int32 // in grid.stations
}

// pair is two stations that are linked, or may be before a motion changes.
type pair struct {
	Forecast
	ends  [2]*station
	slots [2]int32 // in each end's pairs
	link  *Link
}

func (p *pair) other(s *station) *station {
	if p.ends[0] == s {
		return p.ends[1]
	}
	return p.ends[0]
}

// Changed implements [Registration].
func (s *station) Changed() {
	g := s.grid
	if g.laidOutFor == 0 || g.params.Once {
		return // its first look is to come, or its only one
	}
	s.rewatch()
	if s.filed {
		// In doubt it stays for no time, and the look settles it.
		m, now := &s.nic.motion, g.world.Placed()
		in, stays, _ := g.cells.locate(m.PositionAt(now), m.Velocity, m.Slack)
		if s.leaves = now + stays; in != s.cell {
			s.leaves = now
		}
		s.askForCellLook()
	}
}

// rewatch forecasts all of the station's pairs afresh.
func (s *station) rewatch() {
	s.forgetPairs()
	for _, link := range s.nic.links {
		if peer, ok := link.Other(s.nic).registration.(*station); ok && peer.grid == s.grid {
			var f Forecast
			s.grid.space.Forecast(&f, s.nic, peer.nic)
			s.watch(peer, &f, link)
		}
	}
	s.survey(nil)
}

func (s *station) askForCellLook() {
	if s.leaves <= s.nic.motion.Until || s.grid.world.Moved(s.leaves) {
		s.nic.alarm.By(s.leaves)
	}
}

// survey starts watching the stations nearby that may come into range.
func (s *station) survey(surveyed *cell) {
	g := s.grid
	g.marks++
	s.mark = g.marks
	for _, p := range s.pairs {
		p.other(s).mark = g.marks
	}
	g.cells.near(s.cell, surveyed, s.consider)
	if g.waiting > 0 && s.filed && g.cells.adjacent(s.cell, cell{}) {
		for _, peer := range g.unfiled {
			if !peer.filed {
				s.consider(peer)
			}
		}
	}
}

func (s *station) consider(peer *station) {
	var f Forecast
	if g := s.grid; peer.mark != g.marks && g.space.Forecast(&f, s.nic, peer.nic) {
		s.watch(peer, &f, nil)
	}
}

func (s *station) watch(peer *station, f *Forecast, link *Link) {
	g := s.grid
	var p *pair
	if last := len(g.spare) - 1; last >= 0 {
		p, g.spare = g.spare[last], g.spare[:last]
	} else {
		p = new(pair)
	}
	*p = pair{*f, [2]*station{s, peer}, [2]int32{int32(len(s.pairs)), int32(len(peer.pairs))}, link}
	s.pairs, peer.pairs = append(s.pairs, p), append(peer.pairs, p)
	g.space.AskForLooks(f, s.nic, peer.nic, link != nil)
}

func (s *station) forgetPairs() {
	for len(s.pairs) > 0 {
		s.grid.forget(s.pairs[len(s.pairs)-1])
	}
}

func (g *Grid) forget(p *pair) {
	for side, s := range p.ends {
		last := len(s.pairs) - 1
		moved := s.pairs[last]
		if moved.ends[0] == s {
			moved.slots[0] = p.slots[side]
		} else {
			moved.slots[1] = p.slots[side]
		}
		s.pairs[p.slots[side]] = moved
		s.pairs = s.pairs[:last]
	}
	p.link = nil
	g.spare = append(g.spare, p)
}

// Look implements [Registration].
func (s *station) Look() {
	g := s.grid
	if g.frozen(s) {
		return
	}
	if g.stale {
		g.layOut()
	}
	if !s.filed || g.world.Moved(s.leaves) {
		s.refile()
	}
	s.askForCellLook()
	if len(s.pairs) > 0 {
		s.updateLinks()
	}
}

func (s *station) refile() {
	g, before, wasFiled := s.grid, s.cell, s.filed
	var in cell
	if in, s.leaves = g.locate(s.nic); wasFiled && in == before {
		return
	}
	g.file(s, in)
	if wasFiled {
		s.survey(&before)
		return
	}
	s.rewatch()
}

// updateLinks breaks links oldest first, and then makes new ones.
func (s *station) updateLinks() {
	g := s.grid
	changes := g.changes[:0]
	for _, p := range slices.Backward(s.pairs) {
		peer := p.other(s)
		switch inRange := g.space.InRange(&p.Forecast, s.nic, peer.nic); {
		case p.link != nil && (!inRange || g.seenToBeOff(peer, s)):
			changes = append(changes, p)
		case p.link == nil && (!g.space.Open(&p.Forecast) || !g.cells.adjacent(s.cell, peer.cell)):
			g.forget(p)
		case p.link == nil && inRange && CanOpen(s.nic, peer.nic):
			changes = append(changes, p)
		default:
			s.nic.alarm.By(g.space.nextLook(&p.Forecast, s.nic, peer.nic, p.link != nil))
		}
	}
	if g.changes = changes; len(changes) > 1 {
		slices.SortFunc(changes, s.compareChanges)
	}
	for _, p := range changes {
		peer := p.other(s)
		if p.link != nil {
			Disconnect(s.nic, p.link)
			p.link = nil
		} else {
			p.link = Connect(s.nic, peer.nic)
		}
		g.space.AskForLooks(&p.Forecast, s.nic, peer.nic, p.link != nil)
	}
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

// Leave implements [Registration].
func (s *station) Leave() {
	g := s.grid
	s.forgetPairs()
	if s.filed {
		g.cells.remove(s)
	} else {
		g.leaveUnfiled(s)
	}
	last := len(g.stations) - 1
	g.stations[s.index], g.stations[last].index = g.stations[last], s.index
	g.stations = slices.Delete(g.stations, last, last+1)
}
