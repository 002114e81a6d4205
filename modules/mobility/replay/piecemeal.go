package replay

import (
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/mobility"
)

// piecemeal follows samples as the ONE does, which reads a few more of them when
// a host wants a path near the end of those it has. Paths end where the reading
// has got to, and under ticks each end costs a part of a step.
type piecemeal struct {
	mobility.Base
	file    *samples
	preload int
	// track starts with the fix that the last path led to.
	track    []fix
	underWay []fix
	// setsOut is the end of the last stay that is known.
	setsOut float64
}

func newPiecemeal(m *kernel.Module, p *mobility.Params, movers *mobility.Movers, file *samples, track []fix, preload int) (*piecemeal, error) {
	w := &piecemeal{file: file, preload: preload, track: track, setsOut: track[0].time}
	if err := w.Init(m, p, movers, w); err != nil {
		return nil, err
	}
	w.PlaceAt(track[0].position())
	return w, nil
}

func (s *samples) interval() float64 { return s.times[1] - s.times[0] }

// nextReading is the time from which a wish for a path has more samples read.
func (s *samples) nextReading() float64 {
	switch s.known {
	case len(s.times):
		return mobility.Forever()
	case 1:
		return s.times[0]
	}
	return s.times[s.known-1] - 2*s.interval()
}

func (s *samples) readAhead(now float64, preload int) {
	if s.known = min(max(s.known, 2), len(s.times)); now >= s.nextReading() {
		s.known += min(preload, len(s.times)-s.known)
	}
}

func (w *piecemeal) knows(fix int) bool {
	return fix < len(w.track) && w.track[fix].time <= w.file.times[w.file.known-1]
}

func (w *piecemeal) movesTo(fix int) bool {
	return w.track[fix].position() != w.track[fix-1].position()
}

func (w *piecemeal) passStay() {
	for w.knows(1) && !w.movesTo(1) {
		w.setsOut, w.track = w.track[1].time, w.track[1:]
	}
}

func (w *piecemeal) NextPath(now float64, path *mobility.Path) {
	w.file.readAhead(now, w.preload)
	if w.passStay(); now < w.setsOut {
		return
	}
	last := 0
	for ; w.knows(last+1) && w.movesTo(last+1); last++ {
		path.Waypoints = append(path.Waypoints, w.track[last+1].position())
	}
	w.underWay, w.track, path.Speeds = w.track, w.track[last:], w.speedTo
}

func (w *piecemeal) speedTo(waypoint int) float64 {
	return w.underWay[waypoint+1].position().Distance(w.underWay[waypoint].position()) / w.file.interval()
}

func (w *piecemeal) Rest(float64) float64 {
	if w.passStay(); w.knows(1) {
		return w.setsOut
	}
	return max(w.setsOut, w.file.nextReading())
}
