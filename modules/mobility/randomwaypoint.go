package mobility

import (
	"errors"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/geo"
)

type randomWaypoint struct {
	Base
	last geo.Vec
}

var errNoWorldSize = errors.New("this model needs the network's worldSize, such as [1km, 1km]")

func newRandomWaypoint(m *kernel.Module, p *Params, movers *Movers) (*randomWaypoint, error) {
	if movers.World.Size == (geo.Vec{}) {
		return nil, errNoWorldSize
	}
	w := &randomWaypoint{}
	if err := w.Init(m, p, movers, w); err != nil {
		return nil, err
	}
	w.last = w.DrawPoint()
	w.PlaceAt(w.last)
	return w, nil
}

func (w *randomWaypoint) NextPath(_ float64, path *Path) {
	from := w.last
	path.Speed = w.DrawSpeed()
	w.last = w.DrawPoint()
	path.Waypoints = append(path.Waypoints, from, w.last)
}

// DrawPoint draws a point anywhere in the world.
func (b *Base) DrawPoint() geo.Vec {
	size := b.movers.World.Size
	point := geo.Vec{X: b.Random.Float64() * size.X}
	point.Y = b.Random.Float64() * size.Y
	if size.Z > 0 {
		point.Z = b.Random.Float64() * size.Z
	}
	return point
}
