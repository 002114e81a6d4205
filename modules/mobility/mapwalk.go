package mobility

import (
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/roadmap"
	"github.com/passerby-sim/passerby/ned"
)

// A walk has at least minWalk edges, and fewer than maxWalk.
const minWalk, maxWalk = 10, 100

// mapWalk turns at random, and back only at a dead end.
type mapWalk struct{ onMap }

func prepareMapWalk(p *MapParams, s MapServices) (ned.Factory[*mapWalk], error) {
	r, err := LoadRoads(p, s)
	return func(m *kernel.Module) (*mapWalk, error) {
		w := &mapWalk{}
		if err := w.init(m, r, w); err != nil {
			return nil, err
		}
		w.placeAtRandom()
		return w, nil
	}, err
}

func (w *mapWalk) NextPath(_ float64, path *Path) { w.at = w.roads.Wander(&w.Base, w.at, path) }

// Wander fills in a walk with random turns, and gives its end.
func (r *Roads) Wander(mover *Base, at roadmap.Node, path *Path) roadmap.Node {
	path.Speed = mover.DrawSpeed()
	path.Waypoints = append(path.Waypoints, r.Position(at))
	previous := at
	choices := make([]roadmap.Node, 0, 8)
	for range minWalk + mover.Random.IntN(maxWalk-minWalk) {
		choices = choices[:0]
		for _, neighbor := range r.Neighbors(at) {
			if neighbor != previous && r.In(neighbor, r.allowed) {
				choices = append(choices, neighbor)
			}
		}
		next := previous
		if len(choices) > 0 {
			next = choices[mover.Random.IntN(len(choices))]
		}
		previous, at = at, next
		path.Waypoints = append(path.Waypoints, r.Position(next))
	}
	return at
}
