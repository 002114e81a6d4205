package mobility

import (
	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/modules/roadmap"
	"github.com/passerby-sim/passerby/ned"
)

// MapParams are the parameters of all models that move on a map.
type MapParams struct {
	Params
	Maps   []ned.File `one:"/MapBasedMovement.mapFile,count=MapBasedMovement.nrofMapFiles" doc:"WKT files of lines, which together make one connected map"`
	OkMaps []int      `default:"" min:"1" doc:"which of those files, counted from 1, the host may use; by default all"`
}

// MapServices are what models on a map need from their run.
type MapServices struct {
	fx.In
	Movers *Movers
	Maps   *roadmap.Library
}

// Roads is the part of a map that a group of hosts may use.
type Roads struct {
	*roadmap.Map
	allowed          roadmap.Layers
	finder, anywhere *roadmap.Finder
	params           *MapParams
	movers           *Movers
	warned           bool
}

// LoadRoads reads the map of a group.
func LoadRoads(p *MapParams, s MapServices) (*Roads, error) {
	m, err := s.Maps.Load(p.Maps)
	if err != nil {
		return nil, ned.Invalid("maps", "%w", err)
	}
	if size := s.Movers.World.Size; size != (geo.Vec{}) && (m.Size.X > size.X || m.Size.Y > size.Y) {
		return nil, ned.Invalid("maps", "the map needs a worldSize of at least %.0f x %.0f m, and it is %g x %g m",
			m.Size.X+0.5, m.Size.Y+0.5, size.X, size.Y)
	}
	r := &Roads{Map: m, allowed: roadmap.AllLayers, params: p, movers: s.Movers}
	if len(p.OkMaps) > 0 {
		r.allowed = 0
	}
	for _, file := range p.OkMaps {
		if file > len(p.Maps) {
			return nil, ned.Invalid("okMaps", "there is no map file %d, only %d", file, len(p.Maps))
		}
		r.allowed |= roadmap.Layer(file - 1)
	}
	if !m.HasAny(r.allowed) {
		return nil, ned.Invalid("okMaps", "these map files hold no lines")
	}
	r.finder, r.anywhere = s.Maps.Finder(m, r.allowed), s.Maps.Finder(m, roadmap.AllLayers)
	return r, nil
}

// onMap is the base of models that go from node to node.
type onMap struct {
	Base
	roads *Roads
	at    roadmap.Node
}

func (o *onMap) init(m *kernel.Module, r *Roads, model Model) error {
	o.roads = r
	return o.Init(m, &r.params.Params, r.movers, model)
}

func (o *onMap) drawNode() roadmap.Node {
	for {
		if node := roadmap.Node(o.Random.IntN(o.roads.Len())); o.roads.In(node, o.roads.allowed) {
			return node
		}
	}
}

// placeAtRandom starts somewhere between a node and one of its neighbours. The
// first path leads back to that node.
func (o *onMap) placeAtRandom() {
	fraction := o.Random.Float64()
	o.at = o.drawNode()
	neighbors := o.roads.Neighbors(o.at)
	toward := neighbors[o.Random.IntN(len(neighbors))]
	o.PlaceAt(o.roads.Position(o.at).Toward(o.roads.Position(toward), fraction))
}

// goTo fills in the shortest way to a node.
func (o *onMap) goTo(destination roadmap.Node, path *Path) {
	o.roads.Drive(&o.Base, o.at, destination, path)
	o.at = destination
}

// Drive fills in the shortest way that okMaps allows. If there is none, the path
// stays empty and the next one begins with a straight line, as in the ONE.
func (r *Roads) Drive(mover *Base, from, to roadmap.Node, path *Path) {
	path.Waypoints = r.finder.AppendPath(path.Waypoints, from, to)
	if len(path.Waypoints) == 0 && !r.warned {
		r.warned = true
		mover.module.Logger().Sugar().Warnf("okMaps leaves no way from %s to %s; hosts cross such gaps in a straight line",
			r.Describe(from), r.Describe(to))
	}
}

// Walk fills in the shortest way on the whole map, whatever okMaps says.
func (r *Roads) Walk(from, to roadmap.Node, path *Path) {
	path.Waypoints = r.anywhere.AppendPath(path.Waypoints, from, to)
}
