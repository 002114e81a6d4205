package geo

import "math"

// Motion is movement in a straight line at constant speed.
type Motion struct {
	// Position is where the point is at the time At.
	Position Vec
	Velocity Vec
	At       float64
	// Until is a time by which the next motion will have been announced. It may
	// be infinite, and the next motion may come sooner.
	Until float64
	// Slack bounds how far the true position may lie from the computed one. It
	// is zero unless rounding errors build up step by step, and never applies
	// along an axis on which the point stands still.
	Slack float64
}

// Standing is the motion of a point that stays where it is.
func Standing(position Vec, at float64) Motion {
	return Motion{Position: position, At: at, Until: math.Inf(1)}
}

// PositionAt is the position at a time.
func (m *Motion) PositionAt(t float64) Vec { return m.Position.Add(m.Velocity.Scale(t - m.At)) }

// Approach is the path of one point as seen from another.
type Approach struct {
	nearestAt    float64
	missSquared  float64
	speedSquared float64
}

// Approaching describes a point that has this offset and relative velocity at
// time t.
func Approaching(offset, velocity Vec, t float64) Approach {
	a := Approach{nearestAt: t, speedSquared: velocity.Dot(velocity)}
	if a.speedSquared > 0 {
		// Going through the nearest point avoids the cancellation that the
		// quadratic formula suffers on grazing paths.
		wait := -offset.Dot(velocity) / a.speedSquared
		a.nearestAt, offset = t+wait, offset.Add(velocity.Scale(wait))
	}
	a.missSquared = offset.Dot(offset)
	return a
}

// Within is the interval from enter to leave in which the distance is at most
// the radius. If there is none, enter is +Inf and leave is -Inf.
func (a Approach) Within(radius float64) (enter, leave float64) {
	inf := math.Inf(1)
	if a.speedSquared == 0 {
		if math.Sqrt(a.missSquared) <= radius {
			return -inf, inf
		}
		return inf, -inf
	}
	halfChordSquared := float64(radius*radius) - a.missSquared
	if radius < 0 || halfChordSquared < 0 {
		return inf, -inf
	}
	half := math.Sqrt(halfChordSquared / a.speedSquared)
	return a.nearestAt - half, a.nearestAt + half
}
