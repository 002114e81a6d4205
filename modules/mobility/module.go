package mobility

import (
	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/roadmap"
	"github.com/passerby-sim/passerby/ned"
)

// Module offers the mobility models.
var Module = fx.Options(
	fx.Provide(NewMovers, roadmap.NewLibrary),
	ned.Register(Declare("StationaryMovement", "Stays in one place."), newStationary),
	ned.Register(Declare("RandomWaypoint", "Goes straight to one random point of the world after another."), newRandomWaypoint),
	ned.Register(Declare("WaypointMovement", "Visits the given points in order, then stays."), newWaypoints),
	ned.RegisterGroup(Declare("MapBasedMovement", "Takes random turns on a map."), prepareMapWalk),
	ned.RegisterGroup(Declare("ShortestPathMapBasedMovement", "Takes the shortest way to random places or points of interest on a map."), prepareShortestPath),
	ned.RegisterGroup(Declare("MapRouteMovement", "Serves the stops of a route on a map."), prepareRoute),
)

// Declare is the declaration of a model that embeds [Base].
func Declare(name, doc string) ned.Declaration {
	return ned.Declaration{Name: name, Like: "IMobility", Doc: doc, Signals: []kernel.AnySignal{StateChanged}}
}
