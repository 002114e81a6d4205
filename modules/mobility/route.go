package mobility

import (
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/roadmap"
	"github.com/passerby-sim/passerby/ned"
)

type routeParams struct {
	MapParams
	RouteFile      ned.File `doc:"WKT file with a line for each route, whose points are its stops; hosts take the routes in turn"`
	RouteType      string   `enum:"circular,pingpong" doc:"after the last stop, go on to the first or turn round"`
	RouteFirstStop int      `default:"-1" doc:"the stop to start at, counted from 0; if negative, a random one"`
}

type route struct {
	onMap
	stops     []roadmap.Node
	turnsBack bool
	next      int
	returning bool
}

func prepareRoute(p *routeParams, s MapServices) (ned.Factory[*route], error) {
	r, err := loadRoads(&p.MapParams, s)
	if err != nil {
		return nil, err
	}
	routes, err := r.ReadRoutes(p.RouteFile)
	if err != nil {
		return nil, ned.Invalid("routeFile", "%w", err)
	}
	return func(m *kernel.Module) (*route, error) {
		v := &route{stops: routes[0], turnsBack: p.RouteType == "pingpong", next: p.RouteFirstStop}
		routes = append(routes[1:], routes[0])
		return v, v.start(m, r, v)
	}, nil
}

func (v *route) start(m *kernel.Module, r *roads, model Model) error {
	if v.next >= len(v.stops) {
		return ned.Invalid("routeFirstStop", "a route has only %d stops", len(v.stops))
	}
	if err := v.init(m, r, model); err != nil {
		return err
	}
	if v.next < 0 {
		v.next = v.Random.IntN(len(v.stops) - 1)
	}
	v.at = v.nextStop()
	v.PlaceAt(r.Position(v.at))
	return nil
}

// nextStop serves the far end of a back-and-forth route twice, as the ONE does.
func (v *route) nextStop() roadmap.Node {
	stop, last := v.stops[v.next], len(v.stops)-1
	switch {
	case v.returning && v.next > 0:
		v.next--
	case v.next < last:
		v.next, v.returning = v.next+1, false
	case v.turnsBack:
		v.returning = true
	default:
		v.next = 0
	}
	return stop
}

func (v *route) NextPath(_ float64, path *Path) {
	path.Speed = v.DrawSpeed()
	v.goTo(v.nextStop(), path)
}
