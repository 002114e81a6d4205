package mobility

import (
	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/modules/world"
)

// glider follows paths in continuous time. Its track depends on the model
// alone, not on when the engine looks at it.
type glider struct {
	mover *Base
	alarm world.Alarm
	path  Path
	next  int // the waypoint ahead; len(path.Waypoints) while resting

	motion  geo.Motion
	heading geo.Vec
	// arrives says that the motion ends on the waypoint, not short of it.
	arrives bool
	// roused says that another host has ended the rest.
	roused bool
	// idlePaths counts the paths in a row that took no time.
	idlePaths int16
	// seat is the place in the company's heap, counted from 1; 0 outside it.
	seat      int32
	plannedAt float64
}

// A model may have nowhere to go and no rest to take. After so many tries it is
// given a pause, or time would stand still.
const (
	maxIdlePaths = 100
	idlePause    = 1.0
)

func newGlider(mover *Base, start geo.Vec, restUntil float64) Follower {
	now := mover.movers.World.Now()
	g := &glider{mover: mover, motion: geo.Standing(start, now), plannedAt: now}
	g.motion.Until = restUntil
	g.alarm = mover.NewAlarm(g.ring)
	g.alarm.By(restUntil)
	return g
}

// Position implements [world.Locator].
func (g *glider) Position() geo.Vec {
	return g.motion.PositionAt(min(g.mover.movers.World.Placed(), g.motion.Until))
}

func (g *glider) ring() {
	clock := &g.mover.movers.World.Clock
	if g.seat > 0 {
		g.mover.movers.company.catchUp(clock)
	} else if clock.Moved(g.motion.Until) {
		for clock.Moved(g.motion.Until) {
			g.advance()
		}
		g.mover.Announce(g.motion, g.heading)
	}
	g.alarm.By(g.motion.Until)
}

// Rouse implements [Follower].
func (g *glider) Rouse(now float64) {
	g.motion.Until, g.roused = now, true
	if g.seat > 0 {
		g.mover.movers.company.reorder(g)
	}
	g.alarm.By(now)
}

// advance replaces the motion with the one that starts where it ends.
func (g *glider) advance() {
	now, position := g.motion.Until, g.motion.PositionAt(g.motion.Until)
	if g.roused = false; g.arrives {
		position, g.arrives = g.path.Waypoints[g.next], false
		if g.next++; g.next == len(g.path.Waypoints) {
			g.rest(position, now)
			return
		}
	}
	g.motion = geo.Standing(position, now)
	active, until := g.mover.Active(now)
	if g.motion.Until = until; !active {
		return
	}
	if g.next == len(g.path.Waypoints) {
		g.plan(now)
		if len(g.path.Waypoints) == 0 {
			g.rest(position, now)
			return
		}
		if g.path.Jumps() {
			position, g.motion.Position = g.path.Waypoints[0], g.path.Waypoints[0]
		}
	}
	g.mover.SetOut(now, &g.path, g.next, g.next)
	way := g.path.Waypoints[g.next].Sub(position)
	arrival := now
	if length := way.Length(); length > 0 {
		speed := g.path.SpeedTo(g.next)
		g.heading = way.Scale(1 / length)
		g.motion.Velocity, arrival = g.heading.Scale(speed), now+length/speed
	}
	g.motion.Until, g.arrives = min(arrival, until), arrival <= until
}

func (g *glider) plan(now float64) {
	if g.idlePaths = min(g.idlePaths+1, maxIdlePaths); now > g.plannedAt+1e-6 {
		g.idlePaths, g.plannedAt = 0, now
	}
	g.mover.Plan(now, &g.path)
	g.next = 0
}

func (g *glider) rest(position geo.Vec, now float64) {
	g.motion = geo.Standing(position, now)
	g.motion.Until = max(g.mover.RestUntil(now), now)
	if g.idlePaths >= maxIdlePaths {
		g.motion.Until += idlePause
	}
}
