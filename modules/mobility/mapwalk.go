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
	r, err := loadRoads(p, s)
	return func(m *kernel.Module) (*mapWalk, error) {
		w := &mapWalk{}
		if err := w.init(m, r, w); err != nil {
			return nil, err
		}
		w.placeAtRandom()
		return w, nil
	}, err
}

func (w *mapWalk) NextPath(_ float64, path *Path) {
	path.Speed = w.DrawSpeed()
	path.Waypoints = append(path.Waypoints, w.roads.Position(w.at))
	previous := w.at
	choices := make([]roadmap.Node, 0, 8)
	for range minWalk + w.Random.IntN(maxWalk-minWalk) {
		choices = choices[:0]
		for _, neighbor := range w.roads.Neighbors(w.at) {
			if neighbor != previous && w.roads.In(neighbor, w.roads.allowed) {
				choices = append(choices, neighbor)
			}
		}
		next := previous
		if len(choices) > 0 {
			next = choices[w.Random.IntN(len(choices))]
		}
		previous, w.at = w.at, next
		path.Waypoints = append(path.Waypoints, w.roads.Position(next))
	}
}
