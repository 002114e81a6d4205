package periodic

import (
	"math"

	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/modules/mobility"
)

// stepper moves a host as the ONE does: by speed times tick in every step, with
// rounding errors that build up along a path.
//
// Doing so would cost most of a run. Instead it computes the position in closed
// form, with a bound on the error, and rings only at waypoints. The steps are
// replayed only when something needs the exact position, which is rare: a
// decision must fall within the bound, well under a millimetre.
type stepper struct {
	engine *Engine
	mover  *mobility.Base
	alarm  *alarm

	path      mobility.Path
	restUntil float64
	rungIn    int64 // the last step in which the alarm rang
	resting   bool
	walking   bool // false while resting or inactive

	exact    walk
	estimate leg
}

// walk is the true state after a number of steps.
type walk struct {
	position geo.Vec
	next     int // the waypoint ahead
	steps    int64
}

// leg is the estimated state: so far along the way to a waypoint at a time.
type leg struct {
	from          geo.Vec
	next          int
	length, along float64
	at, slack     float64
}

func (e *Engine) newStepper(mover *mobility.Base, start geo.Vec, restUntil float64) mobility.Follower {
	s := &stepper{engine: e, mover: mover, exact: walk{position: start}, resting: true, restUntil: restUntil}
	s.alarm = mover.NewAlarm(s.ring).(*alarm)
	s.alarm.By(restUntil)
	return s
}

// Position implements [world.Locator].
func (s *stepper) Position() geo.Vec {
	if e := s.engine; e.moving && s.rungIn != e.moves {
		s.replay(e.moves - 1) // the host may be about to stop
	} else {
		s.replay(e.moves)
	}
	return s.exact.position
}

// Rouse implements [mobility.Follower].
func (s *stepper) Rouse(now float64) {
	s.restUntil = now
	s.engine.moveSoon(s.alarm)
}

// replay spends a whole step at the speed with which it begins, as the ONE does.
func (s *stepper) replay(steps int64) {
	w, waypoints := &s.exact, s.path.Waypoints
	for s.walking && w.steps < steps && w.next < len(waypoints) {
		w.steps++
		budget := float64(s.engine.stepLength(w.steps) * s.path.SpeedTo(w.next))
		for w.next < len(waypoints) {
			distance := w.position.Distance(waypoints[w.next])
			if budget < distance {
				w.position = w.position.Toward(waypoints[w.next], budget/distance)
				break
			}
			w.position, budget = waypoints[w.next], budget-distance
			w.next++
		}
	}
}

// ring runs while hosts move. Like the ONE, it judges rests and active times by
// the clock from before the step.
func (s *stepper) ring() {
	e := s.engine
	now := e.world.Now()
	s.rungIn = e.moves
	active, until := s.mover.Active(now)
	s.alarm.By(until)
	switch ahead := s.estimate.next; {
	case !active:
		s.replay(e.moves - 1)
		s.halt()
	case s.resting && now < s.restUntil:
		s.halt()
		s.alarm.By(s.restUntil)
	case s.walking && !e.params.WakeAll && s.advanceEstimate():
		s.announce(ahead)
	default:
		s.stepExactly(ahead)
	}
}

func (s *stepper) halt() {
	if s.walking || s.engine.params.WakeAll {
		s.walking = false
		s.mover.Announce(geo.Standing(s.exact.position, s.engine.target), geo.Vec{})
	}
}

func (s *stepper) stepExactly(ahead int) {
	e := s.engine
	if s.resting {
		s.mover.Plan(e.world.Now(), &s.path)
		s.resting, s.exact.next, ahead = false, 0, -1
		if s.path.Jumps() {
			s.exact.position, s.exact.next = s.path.Waypoints[0], 1
		}
	}
	if !s.walking {
		s.walking, s.exact.steps = true, e.moves-1
	}
	s.replay(e.moves)
	s.estimate = leg{at: e.target}
	s.beginLeg(s.exact.position, s.exact.next)
	s.announce(ahead)
}

func (s *stepper) arrived() bool { return s.estimate.next == len(s.path.Waypoints) }

// beginLeg widens the slack by all that can go wrong on the way to a waypoint.
// A step errs by a few units in the last place of the coordinates, and the
// clock by one of its own.
func (s *stepper) beginLeg(from geo.Vec, next int) {
	const epsilon, floor = 0x1p-52, 1e-9
	l, w := &s.estimate, s.engine.world
	if l.from, l.next = from, next; s.arrived() {
		return
	}
	l.length = from.Distance(s.path.Waypoints[next])
	speed, duration := s.path.SpeedTo(next), 2*w.Tick
	if l.length > 0 {
		duration += min(l.length/speed, w.Duration-l.at)
	}
	size := math.Abs(from.X) + math.Abs(from.Y) + math.Abs(from.Z) + l.length
	l.slack += floor + duration/w.Tick*epsilon*(8*size+2*speed*(math.Abs(l.at)+duration))
}

// advanceEstimate reports false if the slack leaves open whether a waypoint has
// been reached.
func (s *stepper) advanceEstimate() bool {
	l := &s.estimate
	l.along += s.path.SpeedTo(l.next) * (s.engine.target - l.at)
	l.at = s.engine.target
	for !s.arrived() && l.along >= l.length-l.slack {
		if l.along <= l.length+l.slack {
			return false
		}
		l.along -= l.length
		s.beginLeg(s.path.Waypoints[l.next], l.next+1)
	}
	return true
}

// announce is given the waypoint that was ahead before the step.
func (s *stepper) announce(ahead int) {
	e, l := s.engine, &s.estimate
	s.mover.SetOut(e.world.Now(), &s.path, ahead+1, l.next)
	switch {
	case s.arrived(): // exactly, since what is left of the step is lost
		s.exact.position, s.resting, s.restUntil = l.from, true, s.mover.RestUntil(e.world.Now())
		s.halt()
		s.alarm.By(s.restUntil)
	case s.path.SpeedTo(l.next) == 0:
		s.halt()
	default:
		speed := s.path.SpeedTo(l.next)
		var heading geo.Vec
		if l.length > 0 { // a step that falls just short may be rounded onto the waypoint
			heading = s.path.Waypoints[l.next].Sub(l.from).Scale(1 / l.length)
		}
		motion := geo.Motion{
			Position: l.from.Add(heading.Scale(l.along)), Velocity: heading.Scale(speed),
			At: l.at, Until: l.at + max(l.length-l.along-l.slack, 0)/speed, Slack: l.slack,
		}
		s.alarm.By(motion.Until)
		s.mover.Announce(motion, heading)
	}
}
