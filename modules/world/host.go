package world

import (
	"cmp"
	"errors"
	"math"
	"strconv"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/modules/internal/prefetch"
)

// HostParams are a host's own parameters.
type HostParams struct {
	NamePrefix string `default:"" one:"groupID,required" doc:"comes before the address in the host's name; by default the group's name"`
}

// Host is the model of a host's compound module.
type Host struct {
	footprints [2]prefetch.Footprint

	// Address numbers the hosts from 0 in order of creation.
	Address int
	// Name is what reports call the host.
	Name   string
	Module *kernel.Module
	// Locator is set by the host's mobility.
	Locator Locator
	// Radios are added by the host's NICs, in order.
	Radios []Radio
	// Battery is nil for a host that needs no energy.
	Battery Battery

	world *World
}

// Locator knows exactly where something is.
type Locator interface {
	Position() geo.Vec
}

// Radio can be switched off.
type Radio interface {
	// On also gives the first time at which the answer may be another.
	On() (on bool, until float64)
}

// Battery is a host's store of energy.
type Battery interface {
	// Level is the energy that is left.
	Level() float64
	// Empty reports whether it has run out, and turned the host's radios off.
	Empty() bool
	// Watch says now, and at each change, whether the level is below a mark (-1),
	// at it (0) or above it (1).
	Watch(mark float64, moved func(side int))
}

func newHost(m *kernel.Module, p *HostParams, w *World) (*Host, error) {
	if w.engine == nil {
		return nil, ErrNoEngine
	}
	h := &Host{Address: len(w.hosts), Module: m, world: w}
	h.Name = cmp.Or(p.NamePrefix, m.Name()) + strconv.Itoa(h.Address)
	w.hosts = append(w.hosts, h)
	return h, nil
}

// HostOf finds the host that a module is part of.
func HostOf(m *kernel.Module) (*Host, error) {
	host, found := kernel.Enclosing[*Host](m)
	if !found {
		return nil, errors.New("this module must be inside a Host")
	}
	return host, nil
}

// String is the host's name.
func (h *Host) String() string { return h.Name }

// Position is where the host is.
func (h *Host) Position() geo.Vec { return h.Locator.Position() }

// NewAlarm makes an alarm for one of the host's modules.
func (h *Host) NewAlarm(owner *kernel.Module, stage Stage, ring func()) Alarm {
	alarm := h.world.engine.NewAlarm(owner, h, stage, ring)
	h.noteAlarm(owner, stage, alarm, ring)
	return alarm
}

// RadioOn reports whether any radio is on and, if none is, when one may be.
func (h *Host) RadioOn() (on bool, from float64) {
	from = math.Inf(1)
	for _, radio := range h.Radios {
		on, until := radio.On()
		if on {
			return true, 0
		}
		from = min(from, until)
	}
	return false, from
}
