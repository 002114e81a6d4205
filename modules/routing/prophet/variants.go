package prophet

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
	ned.RegisterGroup(routing.Declare("ProphetRouter",
		"Copies a message to neighbours that are more likely to meet its destination (PRoPHET)."), prepareOriginal),
	ned.RegisterGroup(routing.Declare("ProphetV2Router",
		"PRoPHET in which meetings in quick succession count for less, and hearsay does not add up."), prepareV2),
	ned.RegisterGroup(routing.Declare("ProphetRouterWithEstimation",
		"PRoPHET that fits its constants to how often the host meets others again."), prepareEstimating),
)

// Params are those of ProphetRouter.
type Params struct {
	routing.Params
	TimeUnit float64 `unit:"s" default:"30s" above:"0" one:"/ProphetRouter.secondsInTimeUnit,required" doc:"the time in which predictabilities fall by the factor gamma"`
	Gamma    float64 `default:"0.98" above:"0" max:"1" doc:"what is left of a predictability after a time unit"`
	Beta     float64 `default:"0.25" min:"0" max:"1" doc:"the weight of a neighbour's predictabilities"`
	PInit    float64 `default:"0.75" min:"0" max:"1" one:"-" doc:"the share of the way to 1 that a meeting adds"`
}

func prepareOriginal(p *Params, n *routing.Network) (ned.Factory[*router], error) {
	g, original := &group{}, rules{beta: p.Beta, decay: decayOf(p.Gamma, p.TimeUnit), boost: func(int) float64 { return p.PInit }}
	return func(m *kernel.Module) (*router, error) { return g.newRouter(m, &p.Params, n, original) }, nil
}

// V2Params are those of ProphetV2Router.
type V2Params struct {
	routing.Params
	TimeUnit        float64 `unit:"s" default:"30s" above:"0" one:"/ProphetV2Router.secondsInTimeUnit,required" doc:"the time in which predictabilities fall by the factor gamma"`
	Gamma           float64 `default:"0.999885791" above:"0" max:"1" doc:"what is left of a predictability after a time unit"`
	Beta            float64 `default:"0.9" min:"0" max:"1" doc:"the weight of a neighbour's predictabilities"`
	PEncounterMax   float64 `default:"0.5" min:"0" max:"1" one:"-" doc:"the largest share of the way to 1 that a meeting adds"`
	TypicalInterval float64 `unit:"s" default:"1800s" above:"0" one:"-" doc:"a meeting sooner than this after the last with the same host adds less, in proportion"`
	ForwardOnTie    bool    `default:"false" one:"-" oneDefault:"true" doc:"also copy to a neighbour that is only as likely, which floods messages for unknown destinations"`
	AgeEveryUpdate  bool    `default:"false" one:"-" oneTicks:"true" doc:"age in every update of an idle contact, as the ONE does; its rounding then decides between equal predictabilities"`
	ForgetTimeZero  bool    `default:"false" one:"-" oneDefault:"true" doc:"a meeting at time 0 does not lessen the next"`
}

func prepareV2(p *V2Params, n *routing.Network) (ned.Factory[*router], error) {
	g, v2 := &group{}, rules{beta: p.Beta, decay: decayOf(p.Gamma, p.TimeUnit), keepBest: true, forwardOnTie: p.ForwardOnTie}
	if logGamma := math.Log(p.Gamma); p.AgeEveryUpdate {
		// Near 1 this rounds correctly, as Java's pow does and Go's does not.
		v2.stepwise = func(seconds float64) float64 {
			exponent := seconds / p.TimeUnit * logGamma
			if exponent < -math.Ln2 {
				return math.Exp(exponent)
			}
			return 1 + math.Expm1(exponent)
		}
	}
	return func(m *kernel.Module) (*router, error) {
		var lastMet hosts.Table[float64]
		own := v2
		own.boost = func(address int) float64 {
			last, again := lastMet.Get(address)
			now := n.World.Now()
			if *lastMet.At(address) = now; !again || last == 0 && p.ForgetTimeZero {
				return p.PEncounterMax
			}
			return p.PEncounterMax * min((now-last)/p.TypicalInterval, 1)
		}
		return g.newRouter(m, &p.Params, n, own)
	}, nil
}

// EstimatingParams are those of ProphetRouterWithEstimation.
type EstimatingParams struct {
	routing.Params
	TimeScale  float64 `unit:"s" default:"6h" above:"0" one:"/ProphetRouterWithEstimation.timeScale,required" doc:"the time in which predictabilities should settle; nothing is fitted while hosts meet again less often"`
	TargetPavg float64 `default:"0.2" above:"0" max:"1" doc:"the mean predictability wanted for a host that is met as often as the average"`
	Beta       float64 `default:"0.25" min:"0" max:"1" doc:"the weight of a neighbour's predictabilities"`
	Gamma      float64 `default:"0.98" above:"0" max:"1" one:"-" doc:"what is left of a predictability after a second, until the first fit"`
	PInit      float64 `default:"0.75" min:"0" max:"1" one:"-" doc:"the share of the way to 1 that a meeting adds, until the first fit"`
}

func prepareEstimating(p *EstimatingParams, n *routing.Network) (ned.Factory[*router], error) {
	g, fits := &group{}, fits{target: p.TargetPavg, known: map[float64]fit{}}
	return func(m *kernel.Module) (*router, error) {
		r, err := g.newRouter(m, &p.Params, n, rules{beta: p.Beta, decay: decayOf(p.Gamma, 1)})
		gaps, pInit := hosts.Gaps{}, p.PInit
		r.boost = func(address int) float64 {
			if gaps.Meet(address, r.Now()) && gaps.Mean > 0 && gaps.Mean <= p.TimeScale {
				f := fits.within(math.Ceil(p.TimeScale / gaps.Mean))
				r.decay, pInit = f.decayPerGap/gaps.Mean, f.pInit
			}
			return pInit
		}
		return r, err
	}, nil
}
