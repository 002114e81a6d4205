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
	ned.Register(Declare("DirectDeliveryRouter", "Gives messages only to their destinations."), newDirectDelivery),
	ned.Register(Declare("FirstContactRouter", "Passes its only copy to the first neighbour that has not had it."), newFirstContact),
	ned.Register(Declare("SprayAndWaitRouter", "Spreads a fixed number of copies, which then wait for the destination."), newSprayAndWait),
	ned.Register(Declare("LifeRouter", "Floods, but takes and keeps a message only while the right number of neighbours hold it."), newLife),
	ned.Register(Declare("WaveRouter", "Floods, but refuses for a while the messages that it has had."), newWave),
	ned.Register(Declare("EpidemicOracleRouter", "Floods in no time, and removes delivered messages everywhere at once."), newOracle),
	ned.Register(Declare("PassiveRouter", "Takes all that it is sent, whatever its buffer's size, and sends nothing."), newPassive),
	ned.RegisterGroup(ned.Declaration{
		Name: "TransferPolicy", Like: "ITransferPolicy", Doc: "Limits what a host's router sends and takes, by address, hops and energy.",
	}, prepareRules),
)

// Declare is the declaration of a router that embeds [Base].
func Declare(name, doc string) ned.Declaration {
	return ned.Declaration{
		Name: name, Like: "IRouter", Doc: doc,
		Signals: []kernel.AnySignal{Created, Started, Aborted, Relayed, Delivered, Removed, BufferChanged},
	}
}
