package channel

import (
	"math"

	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
)

// ManagerParams are the parameters that every connection manager has.
type ManagerParams struct {
	Name string `default:"default" one:"-" doc:"what connectionManagerName calls this manager"`
}

// SpaceParams are the parameters of managers that go by position.
type SpaceParams struct {
	ManagerParams
	MaxInterfDist float64 `unit:"m" default:"inf" above:"0" max:"inf" doc:"no link is longer than this, whatever the NICs' ranges"`
	UseTorus      bool    `default:"false" doc:"join the opposite edges of the world"`
}

// RangeRule gives the distance up to which two NICs are in range; if it is
// negative they never are. It must not depend on their order, nor exceed the
// longer of their ranges. It is asked again whenever either changes its motion.
type RangeRule func(a, b *NicEntry) float64

// ShorterRange is the usual rule: each must reach the other.
func ShorterRange(a, b *NicEntry) float64 {
	if a.params.Range < b.params.Range {
		return a.params.Range
	}
	return b.params.Range
}

// Space is the geometry of a connection manager.
type Space struct {
	clock   *world.Clock
	rule    RangeRule
	longest float64
	torus   geo.Vec // its size; zero on axes that do not wrap
	wraps   bool
}

// NewSpace makes a geometry with a rule for what is in range.
func NewSpace(p *SpaceParams, w *world.World, rule RangeRule) (*Space, error) {
	s := &Space{clock: &w.Clock, rule: rule, longest: p.MaxInterfDist, wraps: p.UseTorus}
	if p.UseTorus {
		if s.torus = w.Size; w.Size.X == 0 || w.Size.Y == 0 {
			return nil, ned.Invalid("useTorus", "a torus needs the network's worldSize")
		}
	}
	return s, nil
}

// Shortest is the displacement, or on a torus the shortest that is equivalent.
func (s *Space) Shortest(offset geo.Vec) geo.Vec {
	if !s.wraps {
		return offset
	}
	return offset.Sub(s.wholeTurns(offset))
}

func (s *Space) wholeTurns(offset geo.Vec) geo.Vec {
	turns := func(offset, size float64) float64 {
		if size == 0 {
			return 0
		}
		return math.Round(offset/size) * size
	}
	return geo.Vec{X: turns(offset.X, s.torus.X), Y: turns(offset.Y, s.torus.Y), Z: turns(offset.Z, s.torus.Z)}
}

// Forecast says when two NICs are in range, while neither changes its motion.
type Forecast struct {
	// They may be in range from enter to leave, and surely are from sureFrom to
	// sureUntil. The two differ only if a motion has slack.
	enter, leave        float64
	sureFrom, sureUntil float64
	// until is when a motion ends, and expires when a torus needs another forecast.
	until, expires float64
	reach          float64
}

// Forecast fills in f for two NICs, and reports whether they need watching:
// whether they are in range, or may be before a motion changes.
func (s *Space) Forecast(f *Forecast, a, b *NicEntry) bool {
	reach := min(s.rule(a, b), s.longest)
	if a.Host == b.Host {
		reach = math.Inf(-1) // a host does not meet itself
	}
	return s.forecast(f, &a.motion, &b.motion, reach)
}

func (s *Space) forecast(f *Forecast, ma, mb *geo.Motion, reach float64) bool {
	// The result must not depend on when it is asked for.
	t := ma.At
	if mb.At > t {
		t = mb.At
	}
	offset, velocity := mb.PositionAt(t).Sub(ma.PositionAt(t)), mb.Velocity.Sub(ma.Velocity)
	f.until, f.expires, f.reach = ma.Until, math.Inf(1), reach
	if mb.Until < f.until {
		f.until = mb.Until
	}
	if s.wraps {
		offset, f.expires = s.nearestImage(offset, velocity, t)
	}
	approach, slack := geo.Approaching(offset, velocity, t), ma.Slack+mb.Slack
	f.enter, f.leave = approach.Within(f.reach + slack)
	if f.sureFrom, f.sureUntil = f.enter, f.leave; slack > 0 && f.enter <= f.leave {
		f.sureFrom, f.sureUntil = approach.Within(f.reach - slack)
	}
	return s.Open(f)
}

// nearestImage picks the copy of a displacement that is the shortest from now on,
// and gives the time at which another takes over.
func (s *Space) nearestImage(offset, velocity geo.Vec, t float64) (_ geo.Vec, expires float64) {
	lookAhead := max(1e-6, 2*s.clock.Grain()) // settles a tie in favour of the image that is coming closer
	offset = offset.Sub(s.wholeTurns(offset.Add(velocity.Scale(s.clock.Placed() + lookAhead - t))))
	expires = math.Inf(1)
	at, speed := offset.Axes(), velocity.Axes()
	for axis, size := range s.torus.Axes() {
		if size > 0 && speed[axis] != 0 {
			expires = min(expires, t+(math.Copysign(size/2, speed[axis])-at[axis])/speed[axis])
		}
	}
	return offset, max(expires, s.clock.Placed()+lookAhead/2)
}

// Open reports whether a forecast still has anything to come.
func (s *Space) Open(f *Forecast) bool {
	// Hosts are moved in turn, so a motion may be about to be replaced.
	return !s.clock.Moved(f.leave) && (f.enter <= f.until || s.clock.Moved(f.enter)) || f.expires < f.until
}

// InRange decides for this moment. A path that only touches the range, for no
// length of time, is not in it.
func (s *Space) InRange(f *Forecast, a, b *NicEntry) bool {
	if s.clock.Moved(f.expires) {
		s.Forecast(f, a, b)
	}
	switch {
	case !s.clock.Moved(f.enter) || s.clock.Moved(f.leave):
		return false
	case s.sure(f):
		return true
	}
	return s.Shortest(a.Position().Sub(b.Position())).Length() <= f.reach
}

func (s *Space) sure(f *Forecast) bool {
	return s.clock.Moved(f.sureFrom) && !s.clock.Moved(f.sureUntil)
}

// NextLook is when a NIC next has to look at a peer, because their link, or the
// lack of one, may have to change. A NIC that scans must also look at each scan.
func (s *Space) NextLook(f *Forecast, nic, peer *NicEntry, linked bool) float64 {
	peerOn, peerUntil := peer.On()
	next := math.Inf(1)
	switch {
	case linked && (!s.sure(f) || !peerOn):
		return s.clock.Placed()
	case linked:
		// A link may be seen to fail before its far end has had its turn.
		next = min(s.unlessReplaced(f, f.sureUntil), peerUntil)
	case nic.params.ScanInterval == 0 && !s.clock.Moved(f.leave):
		if next = s.unlessReplaced(f, f.enter); !peerOn {
			next = max(next, peerUntil)
		}
	}
	if s.wraps {
		return min(next, s.unlessReplaced(f, f.expires))
	}
	return next
}

// unlessReplaced drops a time by which there will be a new forecast anyway.
func (s *Space) unlessReplaced(f *Forecast, t float64) float64 {
	if t > f.until && !s.clock.Moved(t) {
		return math.Inf(1)
	}
	return t
}

// CanOpen reports whether a NIC that is having its turn may link to a peer in range.
func CanOpen(nic, peer *NicEntry) bool {
	peerOn, _ := peer.On()
	return peerOn && nic.Scanning()
}
