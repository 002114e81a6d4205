package routing

import (
	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/ned"
)

// Module offers the routers.
var Module = fx.Options(
	fx.Provide(NewNetwork),
	ned.Register(Declare("EpidemicRouter", "Gives every neighbour every message that it lacks."), newEpidemic),
)

// Declare is the declaration of a router that embeds [Base].
func Declare(name, doc string) ned.Declaration {
	return ned.Declaration{
		Name: name, Like: "IRouter", Doc: doc,
		Signals: []kernel.AnySignal{Created, Started, Aborted, Relayed, Delivered, Removed, BufferChanged},
	}
}
