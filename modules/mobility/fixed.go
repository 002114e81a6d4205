package mobility

import (
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/ned"
)

// still is the base of models that never move.
type still struct{ Base }

func (*still) NextPath(float64, *Path) {}
func (*still) Rest(float64) float64    { return Forever() }

type stationaryParams struct {
	Params
	Position []float64 `unit:"m" default:"[0m, 0m]" len:"2,3" one:"nodeLocation,required" doc:"x, y and perhaps z"`
}

func newStationary(m *kernel.Module, p *stationaryParams, movers *Movers) (*still, error) {
	s := &still{}
	if err := s.Init(m, &p.Params, movers, s); err != nil {
		return nil, err
	}
	s.PlaceAt(geo.VecOf(p.Position))
	return s, nil
}

type waypointParams struct {
	Params
	X []float64 `unit:"m" doc:"x of each point; the host starts at the first"`
	Y []float64 `unit:"m" doc:"y of each point"`
	Z []float64 `unit:"m" default:"" doc:"z of each point, if not 0"`
}

// waypoints makes one trip from each point to the next.
type waypoints struct {
	Base
	params *waypointParams
	at     int
}

func newWaypoints(m *kernel.Module, p *waypointParams, movers *Movers) (*waypoints, error) {
	switch {
	case len(p.X) == 0:
		return nil, ned.Invalid("x", "expected at least one point")
	case len(p.Y) != len(p.X):
		return nil, ned.Invalid("y", "expected %d values, as x has", len(p.X))
	case len(p.Z) != len(p.X) && len(p.Z) != 0:
		return nil, ned.Invalid("z", "expected %d values, as x has", len(p.X))
	}
	w := &waypoints{params: p}
	if err := w.Init(m, &p.Params, movers, w); err != nil {
		return nil, err
	}
	w.PlaceAt(w.point())
	return w, nil
}

func (w *waypoints) point() geo.Vec {
	point := geo.Vec{X: w.params.X[w.at], Y: w.params.Y[w.at]}
	if len(w.params.Z) > 0 {
		point.Z = w.params.Z[w.at]
	}
	return point
}

func (w *waypoints) NextPath(_ float64, path *Path) {
	from := w.point()
	w.at++
	path.Speed, path.Waypoints = w.DrawSpeed(), append(path.Waypoints, from, w.point())
}

func (w *waypoints) Rest(now float64) float64 {
	if w.at == len(w.params.X)-1 {
		return Forever()
	}
	return w.Base.Rest(now)
}
