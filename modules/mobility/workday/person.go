package workday

import (
	"math"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/modules/internal/jdk"
	"github.com/passerby-sim/passerby/modules/mobility"
	"github.com/passerby-sim/passerby/modules/roadmap"
)

// phase is what the present path, and the rest after it, are for.
type phase uint8

const (
	travelled phase = iota // all that is left is the walk to the goal
	driving
	onBus
	asleep
	awake
	atOfficeDoor
	working
	offWork
	atMeetingSpot
	awaitingParty
	out
)

type goal uint8

const (
	toHome goal = iota
	toOffice
	toParty
)

const (
	homeSize    = 100 // the side of the square in which a person sleeps, in metres
	indoorSpeed = 1
)

type person struct {
	mobility.Base
	habits
	district  *district
	module    *kernel.Module
	number    int
	passenger mobility.Passenger

	phase phase
	goal  goal
	// at is the last node on the person's way.
	at           roadmap.Node
	workingSince int64
	atDesk       bool
	party        *party
}

// Start has all groups to go by.
func (w *person) Start() error {
	if d := w.district; !w.hasCar && !d.line.Served() && !d.warned {
		d.warned = true
		w.module.Logger().Sugar().Warnf("no BusMovement has busControlSystemNr %d, so people without a car walk", d.BusControlSystemNr)
	}
	return w.Base.Start()
}

func (w *person) NextPath(now float64, path *mobility.Path) {
	switch w.phase {
	case onBus:
		if !w.passenger.Alighted() {
			w.passenger.NextPath(now, path)
			return
		}
		w.at = w.passenger.At
		w.arrive(path)
	case travelled, driving:
		w.arrive(path)
	case asleep:
		w.step(path, w.district.roads.Position(w.home), awake)
	case awake:
		w.travel(now, toOffice, path)
	case atOfficeDoor:
		w.workingSince = jdk.Round(now)
		w.work(now, path)
	case working:
		w.work(now, path)
	case offWork:
		next := toHome
		if w.Random.Float64() < w.district.ProbGoShoppingAfterWork {
			next = toParty
			w.joinParty()
		}
		w.travel(now, next, path)
	case atMeetingSpot:
		if w.phase = awaitingParty; w.meet(now) {
			w.goOut(path)
		}
	case awaitingParty:
		w.goOut(path)
	case out:
		w.travel(now, toHome, path)
	}
}

// Rest counts in whole seconds at home and at work.
func (w *person) Rest(now float64) float64 {
	d := w.district
	switch w.phase {
	case driving:
		return w.Base.Rest(now)
	case onBus:
		return w.passenger.Rest(now)
	case asleep:
		day := int64(d.DayLength)
		return now + float64(day-(jdk.Round(now)+day+w.early)%day)
	case atOfficeDoor, working, offWork:
		left := float64(int64(d.WorkDayLength) - (jdk.Round(now) - w.workingSince))
		return now + min(math.Trunc(d.drawOfficePause(w.Random)), left)
	case awaitingParty:
		return mobility.Forever()
	case out:
		return now + w.party.stay
	}
	return now
}

func (w *person) destination() roadmap.Node {
	switch w.goal {
	case toOffice:
		return w.office
	case toParty:
		return w.party.spot
	}
	return w.home
}

// travel leaves the path empty for one who goes all the way on foot.
func (w *person) travel(now float64, to goal, path *mobility.Path) {
	w.goal, w.phase = to, travelled
	if w.hasCar {
		w.phase, path.Speed = driving, w.DrawSpeed()
		w.district.roads.Drive(&w.Base, w.at, w.destination(), path)
		w.at = w.destination()
	} else if w.passenger.SetOff(w.at, w.destination()) {
		w.phase = onBus
		w.passenger.NextPath(now, path)
	}
}

// arrive is the walk to the goal.
func (w *person) arrive(path *mobility.Path) {
	path.Speed = w.DrawSpeed()
	w.district.roads.Walk(w.at, w.destination(), path)
	switch w.at = w.destination(); w.goal {
	case toHome:
		w.phase, path.Waypoints = asleep, append(path.Waypoints, w.district.drawNear(w.Random, w.home, homeSize))
	case toOffice:
		// Until work begins it counts from just before time zero, as in the ONE.
		// So there is a pause at the door only early on the first day.
		w.phase, w.workingSince = atOfficeDoor, -1
	case toParty:
		w.phase = atMeetingSpot
	}
}

// work goes back and forth between the desk and other places in the office.
func (w *person) work(now float64, path *mobility.Path) {
	d := w.district
	if jdk.Round(now)-w.workingSince >= int64(d.WorkDayLength) {
		w.step(path, d.roads.Position(w.office), offWork)
	} else if w.atDesk = !w.atDesk; w.atDesk {
		w.step(path, w.desk, working)
	} else {
		w.step(path, d.drawNear(w.Random, w.office, -d.OfficeSize), working)
	}
}

func (w *person) step(path *mobility.Path, to geo.Vec, next phase) {
	w.phase, path.Speed, path.Waypoints = next, indoorSpeed, append(path.Waypoints, to)
}
