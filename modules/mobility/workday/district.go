package workday

import (
	"cmp"
	"math"

	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/modules/internal/jdk"
	"github.com/passerby-sim/passerby/modules/mobility"
	"github.com/passerby-sim/passerby/modules/roadmap"
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
)

// town is what all groups of a run share.
type town struct {
	venues map[int]*venues
	// people numbers the hosts, which spreads them over the meeting spots.
	people int
	normal jdk.Normal
}

func newTown() *town { return &town{venues: map[int]*venues{}} }

type services struct {
	fx.In
	mobility.TransitServices
	Town *town
}

// district is what one group shares.
type district struct {
	*params
	world          *world.World
	town           *town
	roads          *mobility.Roads
	line           *mobility.Line
	venues         *venues
	homes, offices []roadmap.Node // nil without a file
	corner         geo.Vec
	settled        bool
	warned         bool
}

func prepare(p *params, s services) (ned.Factory[*person], error) {
	if err := p.check(); err != nil {
		return nil, err
	}
	roads, err := mobility.LoadRoads(&p.MapParams, s.MapServices)
	if err != nil {
		return nil, err
	}
	d := &district{params: p, world: s.Movers.World, town: s.Town, roads: roads, corner: cmp.Or(s.Movers.World.Size, roads.Size)}
	if d.line, err = s.Transit.LineFor(p.LineParams, roads); err != nil {
		return nil, err
	}
	if d.homes, err = d.readPlaces("homeLocationsFile", p.HomeLocationsFile); err != nil {
		return nil, err
	}
	if d.offices, err = d.readPlaces("officeLocationsFile", p.OfficeLocationsFile); err != nil {
		return nil, err
	}
	d.town.people++ // the ONE counts the group's prototype
	return func(m *kernel.Module) (*person, error) {
		w := &person{district: d, number: d.town.people}
		if err := w.Init(m, &p.Params, s.Movers, w); err != nil {
			return nil, err
		}
		if !d.settled && d.world.SharesStreams() {
			d.drawHabits(w.Random) // and the prototype draws
		}
		d.town.people, d.settled = d.town.people+1, true
		w.habits, w.passenger, w.module = d.drawHabits(w.Random), d.line.NewPassenger(&w.Base, roads), m
		w.at = w.home
		w.PlaceInCompany(roads.Position(w.home))
		return w, nil
	}, d.openVenues()
}

func (d *district) readPlaces(param string, file ned.File) ([]roadmap.Node, error) {
	if file.Path == "" {
		return nil, nil
	}
	nodes, err := d.roads.ReadPlaces(file, roadmap.AllLayers)
	if err != nil {
		return nil, ned.Invalid(param, "%w", err)
	}
	return nodes, nil
}

// nodesPer is how many nodes there are for each of so many places.
func (d *district) nodesPer(places int) int { return max(d.roads.Len()/places, 1) }

// habits are drawn once for each person.
type habits struct {
	home, office roadmap.Node
	desk         geo.Vec
	// early is how long before the start of a day the person gets up.
	early  int64
	hasCar bool
}

func (d *district) drawHabits(random world.Random) (h habits) {
	if d.offices != nil {
		h.office = d.offices[random.IntN(len(d.offices))]
	} else {
		h.office = roadmap.Node(random.IntN(d.roads.Len()-1) / d.nodesPer(d.NrOfOffices))
	}
	h.desk = d.drawNear(random, h.office, -d.OfficeSize)
	if d.homes != nil {
		h.home = d.homes[random.IntN(len(d.homes))]
	} else {
		h.home = roadmap.Node(random.IntN(d.roads.Len() - 1))
	}
	h.early = d.drawEarliness(random)
	h.hasCar = random.Float64() < d.OwnCarProb
	return h
}

// drawNear draws from a square around a node, within the world. The sign of the
// side is the direction in which the ONE measures it.
func (d *district) drawNear(random world.Random, node roadmap.Node, side float64) geo.Vec {
	point := d.roads.Position(node).Add(geo.Vec{X: random.Float64() - 0.5, Y: random.Float64() - 0.5}.Scale(side))
	return geo.Vec{X: min(max(point.X, 0), d.corner.X), Y: min(max(point.Y, 0), d.corner.Y)}
}

func (d *district) drawEarliness(random world.Random) int64 {
	half := d.DayLength / 2
	switch {
	case d.TimeDiffSTD == 0:
		return 0
	case math.IsInf(d.TimeDiffSTD, 1):
		return int64(random.IntN(d.DayLength) - half)
	}
	normal := &d.town.normal
	if !d.world.SharesStreams() {
		normal = new(jdk.Normal)
	}
	return int64(min(max(normal.Draw(random.Float64)*d.TimeDiffSTD, -float64(half)), float64(half)))
}

// drawOfficePause draws from a Pareto distribution that is cut off.
func (d *district) drawOfficePause(random world.Random) float64 {
	shortest, longest, shape := d.OfficeMinWaitTime, d.OfficeMaxWaitTime, d.OfficeWaitTimeParetoCoeff
	if math.IsInf(shortest, 1) {
		return shortest
	}
	// Redrawing, as the ONE does, has no end if the two limits are close.
	const maxRedraws = 1000
	for range maxRedraws {
		if pause := shortest * math.Pow(1-random.Float64(), -1/shape); pause <= longest {
			return pause
		}
	}
	return shortest * math.Pow(1-float64(random.Float64()*(1-math.Pow(shortest/longest, shape))), -1/shape)
}
