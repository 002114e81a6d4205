package phy

import (
	"math"

	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/ned"
)

// Module offers the PHYs.
var Module = fx.Options(
	fx.Provide(NewMedium),
	ned.Register(Declare("SimpleBroadcastInterface", "Sends at a constant rate."), newConstant),
	ned.Register(Declare("DistanceCapacityInterface", "Sends at a rate that depends on distance."), newByDistance),
	ned.Register(Declare("InterferenceLimitedInterface", "Shares its rate with the transfers around it."), newInterfering),
)

// Declare is the declaration of a model that embeds [Radio].
func Declare(name, doc string) ned.Declaration {
	return ned.Declaration{Name: name, Like: "IPhy", Doc: doc}
}

type speedParams struct {
	Params
	TransmitSpeed float64 `unit:"Bps" min:"0" max:"inf" one:"transmitSpeed" doc:"data rate; at inf a transfer takes no time"`
}

type constant struct {
	Radio
	speed float64
}

func newConstant(m *kernel.Module, p *speedParams, medium *Medium) (*constant, error) {
	c := &constant{speed: p.TransmitSpeed}
	return c, c.Init(m, &p.Params, medium, c)
}

func (c *constant) Rate(*Contact) (rate, until float64) { return c.speed, math.Inf(1) }
