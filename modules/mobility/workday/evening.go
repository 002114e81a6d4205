package workday

import (
	"github.com/passerby-sim/passerby/modules/mobility"
	"github.com/passerby-sim/passerby/modules/roadmap"
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
)

// venues are the meeting spots of some groups, each with the party that is forming.
type venues struct {
	on      *roadmap.Map
	spots   []roadmap.Node
	forming []*party
}

// party is people who meet at a spot, and take a walk once all are there.
type party struct {
	spot         roadmap.Node
	size, joined int
	present      []*person

	walk mobility.Path
	end  roadmap.Node
	stay float64
}

func (d *district) openVenues() error {
	spots, err := d.readPlaces("meetingSpotsFile", d.MeetingSpotsFile)
	if err != nil {
		return err
	}
	if spots == nil {
		for node := 0; node < d.roads.Len(); node += d.nodesPer(d.NrOfMeetingSpots) {
			spots = append(spots, roadmap.Node(node))
		}
	}
	if d.venues = d.town.venues[d.ShoppingControlSystemNr]; d.venues == nil {
		d.venues = &venues{on: d.roads.Map}
		d.town.venues[d.ShoppingControlSystemNr] = d.venues
	}
	if d.venues.on != d.roads.Map {
		return ned.Invalid("maps", "all groups with shoppingControlSystemNr %d need the same list of maps", d.ShoppingControlSystemNr)
	}
	d.venues.spots, d.venues.forming = spots, make([]*party, len(spots))
	return nil
}

// joinParty takes a place in the next party at the person's own meeting spot.
func (w *person) joinParty() {
	d := w.district
	venue := w.number % len(d.venues.spots)
	if w.party = d.venues.forming[venue]; w.party == nil {
		size := world.Uniform(w.Random, ned.Range{Min: float64(d.MinGroupSize), Max: float64(d.MaxGroupSize)})
		w.party = &party{spot: d.venues.spots[venue], size: max(int(size), 1)}
	}
	d.venues.forming[venue] = w.party
	if w.party.joined++; w.party.joined == w.party.size {
		d.venues.forming[venue] = nil
	}
}

// meet reports whether the party is complete. The last to come chooses the walk.
func (w *person) meet(now float64) bool {
	p, d := w.party, w.district
	if len(p.present)+1 < p.size {
		p.present = append(p.present, w)
		return false
	}
	p.end = d.roads.Wander(&w.Base, p.spot, &p.walk)
	p.stay = world.Uniform(w.Random, ned.Range{Min: d.MinAfterShoppingStopTime, Max: d.MaxAfterShoppingStopTime})
	for _, other := range p.present {
		other.Rouse(now)
	}
	return true
}

func (w *person) goOut(path *mobility.Path) {
	path.Speed, path.Waypoints = w.party.walk.Speed, append(path.Waypoints, w.party.walk.Waypoints...)
	w.at, w.phase = w.party.end, out
}
