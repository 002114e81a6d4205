package replay

import (
	"math"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/modules/mobility"
)

// minLegTime keeps speeds finite. A shorter leg is a jump.
const minLegTime = 1e-9

// timetable makes a host's trips. Each has at least one fix, and begins with a
// jump to the first at its time.
type timetable struct {
	mobility.Base
	// passesPauses goes straight on where a trip stays at a point.
	passesPauses bool
	trips        [][]fix
	underWay     []fix
}

func newTimetable(m *kernel.Module, p *mobility.Params, movers *mobility.Movers, trips [][]fix, passesPauses bool) (*timetable, error) {
	t := &timetable{trips: trips, passesPauses: passesPauses}
	if err := t.Init(m, p, movers, t); err != nil {
		return nil, err
	}
	var start geo.Vec
	if len(trips) > 0 {
		start = trips[0][0].position()
	}
	t.PlaceAt(start)
	return t, nil
}

// NextPath goes as far as the trip's next pause or jump.
func (t *timetable) NextPath(_ float64, path *mobility.Path) {
	trip, end := t.trips[0], 1
	for end < len(trip) && trip[end].time-trip[end-1].time >= minLegTime && (t.passesPauses || trip[end].position() != trip[end-1].position()) {
		end++
	}
	if t.underWay, t.trips[0] = trip[:end], trip[end:]; end == len(trip) {
		t.trips = t.trips[1:]
	}
	for _, f := range t.underWay {
		path.Waypoints = append(path.Waypoints, f.position())
	}
	path.Speeds = t.speedTo
}

func (t *timetable) speedTo(waypoint int) float64 {
	if waypoint == 0 {
		return math.Inf(1)
	}
	from, to := t.underWay[waypoint-1], t.underWay[waypoint]
	return to.position().Distance(from.position()) / (to.time - from.time)
}

func (t *timetable) Rest(float64) float64 {
	if len(t.trips) == 0 {
		return mobility.Forever()
	}
	return t.trips[0][0].time
}
