package mobility

import (
	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/roadmap"
	"github.com/passerby-sim/passerby/ned"
)

// Module offers the mobility models.
var Module = fx.Options(
	fx.Provide(NewMovers, NewTransit, roadmap.NewLibrary),
	ned.Register(Declare("StationaryMovement", "Stays in one place."), newStationary),
	ned.RegisterGroup(Declare("RandomWaypoint", "Goes straight to one random point of the world after another."), prepareRandomWaypoint),
	ned.RegisterGroup(Declare("ClusterMovement", "Goes straight to one random point of a disc after another."), prepareCluster),
	ned.RegisterGroup(Declare("RandomWalk", "Makes short hops in random directions."), prepareRandomWalk),
	ned.RegisterGroup(Declare("RandomDirection", "Goes in a random direction as far as the edge of the world."), prepareRandomDirection),
	ned.RegisterGroup(Declare("ModifiedRandomDirection", "Goes a random part of the way to the edge of the world."), prepareModifiedDirection),
	ned.RegisterGroup(Declare("GridLocation", "Stands on a lattice with the rest of its group."), prepareGrid),
	ned.RegisterGroup(Declare("LinearFormation", "Stands in a line with the rest of its group."), prepareFormation),
	ned.RegisterGroup(Declare("LinearMovement", "Makes one trip along a line."), prepareLinear),
	ned.Register(Declare("WaypointMovement", "Visits the given points in order, then stays."), newWaypoints),
	ned.RegisterGroup(Declare("MapBasedMovement", "Takes random turns on a map."), prepareMapWalk),
	ned.RegisterGroup(Declare("ShortestPathMapBasedMovement", "Takes the shortest way to random places or points of interest on a map."), prepareShortestPath),
	ned.RegisterGroup(Declare("MapRouteMovement", "Serves the stops of a route on a map."), prepareRoute),
	ned.RegisterGroup(Declare("CarMovement", "The same as MapBasedMovement. For commuting by car, see WorkingDayMovement."), prepareMapWalk),
	ned.RegisterGroup(Declare("BusMovement", "Serves the stops of a route on a map, and takes passengers."), prepareBus),
	ned.RegisterGroup(Declare("BusTravellerMovement", "Walks to the nearest bus stop, then rides buses and gets off at random."), prepareTraveller),
)

// Declare is the declaration of a model that embeds [Base].
func Declare(name, doc string) ned.Declaration {
	return ned.Declaration{Name: name, Like: "IMobility", Doc: doc, Signals: []kernel.AnySignal{StateChanged, DestinationChanged}}
}
