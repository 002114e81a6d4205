package channel

import (
	"github.com/passerby-sim/passerby/modules/geo"
)

// station is a NIC in a grid. What others read of it comes first.
type station struct {
	cell   cell
	filed  bool
	left   bool
	next   *station // in the bucket
	mark   uint64
	motion geo.Motion // the NIC's, repeated here to spare a cache miss
	nic    *NicEntry

	grid    *Grid
	leaves  float64 // the first time at which the cell may be another
	arrival uint64
	watches []watch
	few     [2]watch // spares most stations a separate list
}

// Changed implements [Registration].
func (s *station) Changed() {
	g := s.grid
	if s.motion = s.nic.motion; g.laidOutFor == 0 || g.params.Once {
		return // its first look is to come, or its only one
	}
	s.rewatch()
	if s.filed {
		// In doubt it stays for no time, and the look settles it.
		m, now := &s.motion, g.world.Placed()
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
	if s.leaves <= s.motion.Until || s.grid.world.Moved(s.leaves) {
		s.nic.alarm.By(s.leaves)
	}
}

// survey starts watching the stations nearby that may come into range.
func (s *station) survey(surveyed *cell) {
	g := s.grid
	g.marks++
	s.mark = g.marks
	for _, w := range s.watches {
		w.pair.other(s).mark = g.marks
	}
	g.nearby = g.cells.appendNear(g.nearby[:0], s.cell, surveyed)
	if g.waiting > 0 && s.filed && g.cells.adjacent(s.cell, cell{}) {
		for _, peer := range g.unfiled {
			if !peer.filed {
				g.nearby = append(g.nearby, peer)
			}
		}
	}
	var f Forecast
	for _, peer := range g.nearby {
		// Most pass each other at a distance, which their stations alone can tell.
		if peer.mark != g.marks && g.space.forecast(&f, &s.motion, &peer.motion, g.longestRange) &&
			g.space.Forecast(&f, s.nic, peer.nic) {
			s.watch(peer, &f, nil)
		}
	}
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
	if len(s.watches) > 0 {
		s.updateLinks()
	}
}

func (s *station) refile() {
	g, before, wasFiled := s.grid, s.cell, s.filed
	var in cell
	if in, s.leaves = g.locate(s); wasFiled && in == before {
		return
	}
	g.file(s, in)
	if wasFiled {
		s.survey(&before)
		return
	}
	s.rewatch()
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
	s.left = true
	if g.left++; g.left > len(g.stations)/2 {
		g.dropLeft()
	}
}
