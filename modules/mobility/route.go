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

// routes are those of a group.
type routes struct {
	roads  *Roads
	params *routeParams
	stops  [][]roadmap.Node
	served int
}

func loadRoutes(p *routeParams, s MapServices) (*routes, error) {
	r, err := LoadRoads(&p.MapParams, s)
	if err != nil {
		return nil, err
	}
	stops, err := r.ReadRoutes(p.RouteFile)
	if err != nil {
		return nil, ned.Invalid("routeFile", "%w", err)
	}
	return &routes{roads: r, params: p, stops: stops}, nil
}

func prepareRoute(p *routeParams, s MapServices) (ned.Factory[*route], error) {
	all, err := loadRoutes(p, s)
	return func(m *kernel.Module) (*route, error) {
		v := &route{}
		if err := v.takeNext(m, all, v); err != nil {
			return nil, err
		}
		v.PlaceAt(v.roads.Position(v.at))
		return v, nil
	}, err
}

// takeNext puts the vehicle at its first stop on the group's next route.
func (v *route) takeNext(m *kernel.Module, all *routes, model Model) error {
	v.stops, v.turnsBack, v.next = all.stops[all.served%len(all.stops)], all.params.RouteType == "pingpong", all.params.RouteFirstStop
	if all.served++; v.next >= len(v.stops) {
		return ned.Invalid("routeFirstStop", "a route has only %d stops", len(v.stops))
	}
	if err := v.init(m, all.roads, model); err != nil {
		return err
	}
	if v.next < 0 {
		v.next = v.Random.IntN(len(v.stops) - 1)
	}
	v.at = v.nextStop()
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
