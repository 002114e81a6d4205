package mobility

import (
	"errors"
	"math"

	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/modules/world"
)

// This file is Base as seen by whatever follows its paths: see [Movers].

// Follower carries a host along its paths.
type Follower interface {
	world.Locator
	// Rouse ends the present rest.
	Rouse(now float64)
}

var errNotPlaced = errors.New("the model's constructor did not call PlaceAt")

// NewAlarm makes the alarm that rings when hosts move.
func (b *Base) NewAlarm(ring func()) world.Alarm {
	return b.state.Host.NewAlarm(b.module, world.Moving, ring)
}

// Active says whether the host may move at a time, and until when that holds.
func (b *Base) Active(t float64) (active bool, until float64) { return b.params.Active(t, 0) }

// RestUntil asks the model how long to rest.
func (b *Base) RestUntil(now float64) float64 { return b.model.Rest(now) }

// Plan asks the model for the next path, reusing the memory of the last.
func (b *Base) Plan(now float64, path *Path) {
	*path = Path{Waypoints: path.Waypoints[:0]}
	b.model.NextPath(now, path)
	speed := path.Speed
	for i := 0; path.Speeds != nil && i < len(path.Waypoints) && possible(speed); i++ {
		if i > 0 || !path.Jumps() {
			speed = path.Speeds(i)
		}
	}
	if !possible(speed) {
		b.module.Failf("a path has the speed %v", speed)
		*path = Path{}
	}
}

func possible(speed float64) bool { return speed >= 0 && !math.IsInf(speed, 1) }

// SetOut emits [DestinationChanged] for the waypoints from first to last, as far
// as the path has them.
func (b *Base) SetOut(now float64, path *Path, first, last int) {
	if !b.movers.destinations.Heard() {
		return
	}
	for i := first; i <= min(last, len(path.Waypoints)-1); i++ {
		if speed := path.SpeedTo(i); !math.IsInf(speed, 1) {
			b.movers.destinations.From(b.module).Emit(Destination{b.state.Host, path.Waypoints[i], speed, now})
		}
	}
}

// Announce emits [StateChanged]. A zero heading keeps the last one.
func (b *Base) Announce(motion geo.Motion, heading geo.Vec) {
	if b.state.Motion = motion; heading != (geo.Vec{}) {
		b.state.Heading = heading
	}
	b.changed.Emit(&b.state)
}
