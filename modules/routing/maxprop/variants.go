package maxprop

import (
	"math"

	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/routing"
	"github.com/passerby-sim/passerby/modules/routing/hosts"
	"github.com/passerby-sim/passerby/ned"
)

// Module offers the routers.
var Module = fx.Options(
	ned.RegisterGroup(routing.Declare("MaxPropRouter",
		"Floods young messages and those with likely paths first, and spreads acknowledgements (MaxProp)."), prepareOriginal),
	ned.RegisterGroup(routing.Declare("MaxPropRouterWithEstimation",
		"MaxProp that fits alpha to how often the host meets others again."), prepareEstimating),
)

// SharedParams are the parameters of both routers.
type SharedParams struct {
	routing.Params
	DropByCost bool `default:"true" doc:"drop what would be sent last, in place of the dropPolicy oldest; any other dropPolicy applies as it is"`
}

// Params are those of MaxPropRouter.
type Params struct {
	SharedParams
	Alpha          float64 `default:"1" min:"0" doc:"the weight of a meeting against all earlier ones together"`
	ProbSetMaxSize int     `default:"0" doc:"keep likelihoods for at most this many hosts, the likeliest; below 1, for all"`
	SendOnce       bool    `default:"true" one:"-" doc:"never give a host the same message twice, even if it has dropped it"`
}

func prepareOriginal(p *Params, n *routing.Network) (ned.Factory[*router], error) {
	g := &group{params: &p.SharedParams, world: n.World}
	return func(m *kernel.Module) (*router, error) {
		return g.newRouter(m, n, rules{alpha: p.Alpha, limit: p.ProbSetMaxSize, sendOnce: p.SendOnce})
	}, nil
}

// EstimatingParams are those of MaxPropRouterWithEstimation.
type EstimatingParams struct {
	SharedParams
	TimeScale float64 `unit:"s" default:"6h" above:"0" one:"/MaxPropRouterWithEstimation.timeScale,required" doc:"the time in which likelihoods should settle; nothing is fitted while hosts meet again less often"`
	SendOnce  bool    `default:"true" one:"-" oneDefault:"false" doc:"never give a host the same message twice, even if it has dropped it"`
}

func prepareEstimating(p *EstimatingParams, n *routing.Network) (ned.Factory[*router], error) {
	g := &group{params: &p.SharedParams, world: n.World}
	return func(m *kernel.Module) (*router, error) {
		var inTime, inMeetings hosts.Gaps
		meetings := 0.0
		adapt := func(address int, alpha float64) float64 {
			meetings++
			inMeetings.Meet(address, meetings)
			if !inTime.Meet(address, n.World.Now()) || inTime.Mean == 0 || inTime.Mean > p.TimeScale {
				return alpha
			}
			return fitAlpha(alpha, inMeetings.Mean, math.Ceil(p.TimeScale/inTime.Mean))
		}
		return g.newRouter(m, n, rules{alpha: 1, adapt: adapt, sendOnce: p.SendOnce})
	}, nil
}
