package world

import (
	"math"

	"github.com/passerby-sim/passerby/kernel"
)

// Stage says what an alarm is for. Work that is due together runs in this order.
type Stage uint8

// The stages, and their number. Those before External belong to a host.
const (
	Moving Stage = iota
	// Interfaces break and make links, then update their rates.
	Interfaces
	Applications
	Transfers
	Routing
	// External is an event from outside the hosts, such as a new message. The
	// hosts react to each before the next one comes.
	External
	// Observing looks at the hosts once they have acted, and changes nothing.
	// Under ticks it comes only at the end of a tick, not after an external event.
	Observing
	Stages = iota
)

// Alarm is how a model asks to act. The engine decides when that is: exactly on
// time, or in the first update at or after it.
//
// An alarm may also ring when nothing is due. So on every ring the model checks
// the clock, does what is due, and asks again for what is not.
type Alarm interface {
	// By asks for a ring at time t, unless an earlier time is already set; the
	// later of the two is forgotten. For a time that has come it is Wake.
	By(t float64)
	// Wake asks for a ring as soon as possible, and leaves a set time as it is.
	Wake()
	// Retry is By, but a time that has come means the next update rather than
	// this instant. It suits a condition that is only known to come true soon.
	Retry(t float64)
}

// Engine decides when alarms ring, and keeps the world's clock.
type Engine interface {
	// NewAlarm makes an alarm for a module; host is nil from External on.
	// Alarms of one host and stage ring in order of creation.
	NewAlarm(owner *kernel.Module, host *Host, stage Stage, ring func()) Alarm
	// Updated reports whether the engine is going through the hosts one by one
	// and has finished with this one.
	Updated(host *Host) bool
	// PlaceAll is for speed alone: it says that the positions of most hosts are
	// about to be read.
	PlaceAll()
}

// Tick is emitted by the network once per tick, with the time, after all hosts
// have acted. It is for modules that want to poll, and works under both engines
// if they subscribe before the run starts.
var Tick = kernel.NewSignal[float64]("tick")

// HostsUpdated is emitted, with the time, by an engine that goes through the hosts
// one by one, after each such update. It is for models that copy the rounding of
// sums that the ONE takes update by update.
var HostsUpdated = kernel.NewSignal[float64]("hostsUpdated")

// Clock is the time that models read, in seconds.
type Clock struct {
	now, placed, resolution float64
}

// Now is the present time.
func (c *Clock) Now() float64 { return c.now }

// Horizon is the latest time that counts as having come. It is Now, plus what
// the engine cannot tell from Now.
func (c *Clock) Horizon() float64 { return c.now + c.resolution }

// Reached reports whether a time has come. Use it rather than comparing with
// Now: it is sure to hold when an alarm rings for that time.
func (c *Clock) Reached(t float64) bool { return t <= c.Horizon() }

// Placed is the time up to which hosts have moved. Under ticks they stand still
// between updates, so it can differ from Now.
func (c *Clock) Placed() float64 { return c.placed }

// Moved is Reached for the positions of hosts.
func (c *Clock) Moved(t float64) bool { return t <= c.placed+c.resolution }

// Grain is a short wait that is sure to move the clock on: a nanosecond, or in a
// run of weeks a few units in the last place.
func (c *Clock) Grain() float64 { return max(1e-9, math.Abs(c.placed)*0x1p-50) }

// Set is for engines.
func (c *Clock) Set(now, placed, resolution float64) { *c = Clock{now, placed, resolution} }
