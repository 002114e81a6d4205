package mobility

import (
	"cmp"
	"math"
	"slices"

	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/internal/jdk"
	"github.com/passerby-sim/passerby/modules/roadmap"
	"github.com/passerby-sim/passerby/ned"
)

// LineParams say which buses a host has to do with.
type LineParams struct {
	BusControlSystemNr int `default:"1" one:",required" doc:"the number of the bus line, whose stops are the first route of its last group of buses"`
}

// TransitServices are what buses and passengers need from their run.
type TransitServices struct {
	fx.In
	MapServices
	Transit *Transit
}

// Transit is the service that brings buses and passengers together.
type Transit struct {
	lines      map[int]*Line
	passengers int32
}

// NewTransit is the fx constructor of the service.
func NewTransit() *Transit { return &Transit{lines: map[int]*Line{}} }

// Line is the stops that some buses serve, and those who wait there.
type Line struct {
	transit *Transit
	on      *roadmap.Map
	stops   []roadmap.Node
	waiting map[roadmap.Node][]*Passenger
	// Passengers board in the order of the ONE's hash map of their tickets.
	table   jdk.HashMapTable
	tickets int
}

func (t *Transit) line(p LineParams, r *Roads) (*Line, error) {
	l := t.lines[p.BusControlSystemNr]
	if l == nil {
		l = &Line{transit: t, on: r.Map, waiting: map[roadmap.Node][]*Passenger{}}
		t.lines[p.BusControlSystemNr] = l
	}
	if l.on != r.Map {
		return nil, ned.Invalid("maps", "all who share bus line %d need the same list of maps", p.BusControlSystemNr)
	}
	return l, nil
}

// LineFor finds the line of a group of passengers.
func (t *Transit) LineFor(p LineParams, r *Roads) (*Line, error) {
	l, err := t.line(p, r)
	if err == nil {
		l.issueTicket() // in the ONE the group's prototype has one
	}
	return l, err
}

// Served reports whether the line has buses.
func (l *Line) Served() bool { return l.stops != nil }

func (l *Line) issueTicket() int32 {
	l.tickets++
	l.table.Inserted(l.tickets, 1)
	l.transit.passengers++
	return l.transit.passengers - 1
}

func (l *Line) nearestStop(to roadmap.Node) (nearest roadmap.Node, distance float64) {
	distance = math.Inf(1)
	for _, stop := range l.stops {
		if d := l.on.Position(stop).Distance(l.on.Position(to)); d < distance {
			nearest, distance = stop, d
		}
	}
	return nearest, distance
}

func (l *Line) wait(p *Passenger) {
	at, _ := slices.BinarySearchFunc(l.waiting[p.At], p, func(a, b *Passenger) int {
		return cmp.Or(cmp.Compare(l.table.Bucket(jdk.Spread(a.ticket)), l.table.Bucket(jdk.Spread(b.ticket))), cmp.Compare(a.ticket, b.ticket))
	})
	l.waiting[p.At] = slices.Insert(l.waiting[p.At], at, p)
}

// depart offers a ride to all who wait at a stop.
func (l *Line) depart(now float64, from, to roadmap.Node, ride *Path) {
	staying := l.waiting[from][:0]
	for _, p := range l.waiting[from] {
		if p.offer(to, ride); p.state == waiting {
			staying = append(staying, p)
		} else {
			p.mover.Rouse(now)
		}
	}
	l.waiting[from] = staying
}

type busParams struct {
	routeParams
	LineParams
}

type bus struct {
	route
	line *Line
	// inService is false for the first trip, which takes no passengers.
	inService bool
}

func prepareBus(p *busParams, s TransitServices) (ned.Factory[*bus], error) {
	all, err := loadRoutes(&p.routeParams, s.MapServices)
	if err != nil {
		return nil, err
	}
	line, err := s.Transit.line(p.LineParams, all.roads)
	if err != nil {
		return nil, err
	}
	line.stops = all.stops[0]
	return func(m *kernel.Module) (*bus, error) {
		b := &bus{line: line}
		if err := b.takeNext(m, all, b); err != nil {
			return nil, err
		}
		b.PlaceInCompany(b.roads.Position(b.at))
		return b, nil
	}, nil
}

func (b *bus) NextPath(now float64, path *Path) {
	from := b.at
	if b.route.NextPath(now, path); b.inService {
		b.line.depart(now, from, b.at, path)
	}
	b.inService = true
}
