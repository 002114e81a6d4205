package mobility

import (
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/roadmap"
	"github.com/passerby-sim/passerby/ned"
)

type passengerState uint8

const (
	onFoot passengerState = iota
	waiting
	riding
)

// Passenger is the part of a model that goes by bus. The model hands its calls of
// NextPath and Rest on to it, and must be placed with [Base.PlaceInCompany].
type Passenger struct {
	// At is where the present path ends.
	At roadmap.Node

	mover       *Base
	roads       *Roads
	line        *Line
	ticket      int32
	state       passengerState
	entry, exit roadmap.Node
	ride        Path
	// choose says what to do when a bus leaves; nil rides as far as the exit.
	choose func() passengerState
}

// NewPassenger makes a passenger of the line.
func (l *Line) NewPassenger(mover *Base, r *Roads) Passenger {
	return Passenger{mover: mover, roads: r, line: l, ticket: l.issueTicket()}
}

// SetOff begins a journey between the stops nearest to two places. It reports
// false if there are no buses, or if the way on foot would be no shorter.
func (p *Passenger) SetOff(from, to roadmap.Node) (byBus bool) {
	entry, toEntry := p.line.nearestStop(from)
	exit, fromExit := p.line.nearestStop(to)
	p.At, p.entry, p.exit = from, entry, exit
	return p.roads.Position(from).Distance(p.roads.Position(to)) >= toEntry+fromExit
}

// Alighted reports whether a journey that has begun is over.
func (p *Passenger) Alighted() bool { return p.state == onFoot }

// NextPath is the walk to the stop, or the ride to the next one.
func (p *Passenger) NextPath(_ float64, path *Path) {
	if p.state == riding {
		path.Speed, path.Waypoints = p.ride.Speed, append(path.Waypoints, p.ride.Waypoints...)
		return
	}
	path.Speed = p.mover.DrawSpeed()
	p.roads.Walk(p.At, p.entry, path)
	p.At = p.entry
}

// Rest lasts until a bus leaves.
func (p *Passenger) Rest(float64) float64 {
	p.state = waiting
	p.line.wait(p)
	return Forever()
}

func (p *Passenger) offer(next roadmap.Node, ride *Path) {
	switch {
	case p.choose != nil:
		p.state = p.choose()
	case p.At == p.exit:
		p.state = onFoot
	default:
		p.state = riding
	}
	if p.entry = p.At; p.state == riding {
		p.At, p.ride.Speed, p.ride.Waypoints = next, ride.Speed, append(p.ride.Waypoints[:0], ride.Waypoints...)
	}
}

type travellerParams struct {
	MapParams
	LineParams
	Probs            []float64 `default:"[0.9, 0.8, 0.7]" min:"0" max:"1" one:",required" doc:"the chance of riding on after no stop, one stop and so on; the last holds from then on"`
	ProbTakeOtherBus float64   `default:"0" min:"0" max:"1" doc:"the chance that one who does not ride on is at once ready for the next bus"`
}

// traveller rides for the sake of it.
type traveller struct {
	Base
	passenger Passenger
	params    *travellerParams
	ridden    int // stops in a row
}

func prepareTraveller(p *travellerParams, s TransitServices) (ned.Factory[*traveller], error) {
	r, err := LoadRoads(&p.MapParams, s.MapServices)
	if err != nil {
		return nil, err
	}
	line, err := s.Transit.LineFor(p.LineParams, r)
	switch {
	case err != nil:
		return nil, err
	case !line.Served():
		return nil, ned.Invalid("busControlSystemNr", "no earlier group of BusMovement serves line %d", p.BusControlSystemNr)
	case len(p.Probs) == 0:
		return nil, ned.Invalid("probs", "expected at least one probability")
	}
	return func(m *kernel.Module) (*traveller, error) {
		t := &traveller{params: p}
		if err := t.Init(m, &p.Params, s.Movers, t); err != nil {
			return nil, err
		}
		start := roadmap.Node(t.Random.IntN(r.Len() - 1))
		t.passenger = line.NewPassenger(&t.Base, r)
		t.passenger.choose = t.choose
		t.passenger.SetOff(start, start)
		t.PlaceInCompany(r.Position(start))
		return t, nil
	}, nil
}

func (t *traveller) choose() passengerState {
	if t.Random.Float64() < t.params.Probs[t.ridden] {
		t.ridden = min(t.ridden+1, len(t.params.Probs)-1)
		return riding
	}
	if t.ridden = 0; t.Random.Float64() > t.params.ProbTakeOtherBus {
		return onFoot
	}
	return waiting
}

func (t *traveller) NextPath(now float64, path *Path) { t.passenger.NextPath(now, path) }

func (t *traveller) Rest(now float64) float64 {
	if p := &t.passenger; p.state == onFoot && p.At != p.entry {
		return now
	}
	return t.passenger.Rest(now)
}
