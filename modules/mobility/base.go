// Package mobility moves hosts.
//
// A model only decides where to go: it embeds [Base], places the host, and
// fills in a [Path] whenever it is asked. Following the path is not its concern,
// so it runs under every engine. Each change of motion is announced with
// [StateChanged]; between changes nothing is computed.
package mobility

import (
	"math"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
)

// State is a host's motion from now on.
type State struct {
	Host *world.Host
	geo.Motion
	// Heading is the unit vector of the way the host faces. It stays as it was
	// when the host stops.
	Heading geo.Vec
}

// StateChanged is emitted when a host appears and whenever its motion changes.
// The state is reused: copy what you keep.
var StateChanged = kernel.NewSignal[*State]("mobilityStateChanged")

// Destination is the waypoint that a host makes for.
type Destination struct {
	Host  *world.Host
	Point geo.Vec
	Speed float64
	// At is when the host sets out for it.
	At float64
}

// DestinationChanged is emitted for each waypoint, even one that is reached at once.
var DestinationChanged = kernel.NewSignal[Destination]("destinationChanged")

// Path is a trip. It starts wherever the host is.
type Path struct {
	Waypoints []geo.Vec
	Speed     float64
	// Speeds, if set, replaces Speed with one for the way to each waypoint. That
	// to the first may be infinite, which puts the host there at once.
	Speeds func(waypoint int) float64
}

// SpeedTo is the speed on the way to a waypoint.
func (p *Path) SpeedTo(waypoint int) float64 {
	if p.Speeds == nil {
		return p.Speed
	}
	return p.Speeds(waypoint)
}

// Jumps reports whether the host is put on the first waypoint.
func (p *Path) Jumps() bool {
	return p.Speeds != nil && len(p.Waypoints) > 0 && math.IsInf(p.Speeds(0), 1)
}

// Model is what a mobility type adds to [Base].
type Model interface {
	// NextPath fills in an empty path. Left empty, the host rests again.
	NextPath(now float64, path *Path)
	// Rest gives the time at which the host sets out after stopping at now.
	// Base has one, which draws from waitTime.
	Rest(now float64) float64
}

// Params are the parameters that all moving models have.
type Params struct {
	Speed    ned.Range `unit:"mps" default:"1mps" min:"0" max:"1e9" doc:"each trip's speed is drawn from this range"`
	WaitTime ned.Range `unit:"s" default:"0s" min:"0" doc:"the rest before each trip is drawn from this range"`
	world.Schedule
}

// Movers is the service that mobility models are built on.
type Movers struct {
	World *world.World
	// Follow makes what carries a host along its paths. An engine may replace it.
	Follow func(mover *Base, start geo.Vec, restUntil float64) Follower

	destinations *kernel.Emitter[Destination]
	company      company
}

// NewMovers is the fx constructor of the service.
func NewMovers(w *world.World) *Movers { return &Movers{World: w, Follow: newGlider} }

// Base is embedded by every mobility model.
type Base struct {
	// Random is the stream for all of the model's draws.
	Random world.Random

	state   State
	changed kernel.Emitter[*State]
	params  *Params
	movers  *Movers
	module  *kernel.Module
	model   Model
}

// Init is the first thing that a model's constructor calls, with the model.
func (b *Base) Init(m *kernel.Module, p *Params, movers *Movers, model Model) error {
	host, err := world.HostOf(m)
	if err != nil {
		return err
	}
	if movers.destinations == nil {
		movers.destinations = new(DestinationChanged.From(m))
	}
	*b = Base{
		Random: movers.World.Random(m, "movement", m.Simulation().Seed()),
		state:  State{Host: host, Heading: geo.Vec{X: 1}}, changed: StateChanged.From(m),
		params: p, movers: movers, module: m, model: model,
	}
	return p.Check()
}

// PlaceAt is the last thing that a constructor calls. It begins the first rest.
func (b *Base) PlaceAt(start geo.Vec) {
	now := b.movers.World.Now()
	b.state.Motion = geo.Standing(start, now)
	b.state.Host.Locator = b.movers.Follow(b, start, b.RestUntil(now))
}

// PlaceInCompany is PlaceAt for a model whose choices depend on other hosts.
// Such models are asked in order of time, and may [Base.Rouse] each other.
func (b *Base) PlaceInCompany(start geo.Vec) {
	b.PlaceAt(start)
	if g, glides := b.state.Host.Locator.(*glider); glides {
		b.movers.company.join(g)
	}
}

// Rouse ends the rest that the host is taking. Another host's model calls it,
// with the time that it was given.
func (b *Base) Rouse(now float64) { b.state.Host.Locator.(Follower).Rouse(now) }

// Start announces where the host is.
func (b *Base) Start() error {
	if b.state.Host.Locator == nil {
		return errNotPlaced
	}
	b.changed.Emit(&b.state)
	return nil
}

// DrawSpeed draws from the parameter speed.
func (b *Base) DrawSpeed() float64 { return world.Uniform(b.Random, b.params.Speed) }

// Rest implements [Model] by drawing from the parameter waitTime.
func (b *Base) Rest(now float64) float64 { return now + world.Uniform(b.Random, b.params.WaitTime) }

// DrawPoint draws a point anywhere in the world.
func (b *Base) DrawPoint() geo.Vec {
	size := b.movers.World.Size
	point := geo.Vec{X: b.Random.Float64() * size.X}
	point.Y = b.Random.Float64() * size.Y
	if size.Z > 0 {
		point.Z = b.Random.Float64() * size.Z
	}
	return point
}

// Forever is the end of a rest that has none.
func Forever() float64 { return math.Inf(1) }
