package world

import (
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/internal/prefetch"
)

// This file is about speed alone: it knows which memory a host's turns use, so
// that engines and models can have it loaded ahead of time.

// crowd is the number of hosts from which they no longer fit in the cache.
const crowd = 600

// Crowded reports whether the hosts are so many that prefetching pays.
func (w *World) Crowded() bool { return len(w.hosts) >= crowd }

// Footprint is the memory that the host uses to find links or, for the later
// stages, to use them.
func (h *Host) Footprint(stage Stage) *prefetch.Footprint {
	if stage <= Interfaces {
		return &h.footprints[0]
	}
	return &h.footprints[1]
}

// Prefetch starts loading all that some hosts use.
func Prefetch(hosts ...*Host) {
	for _, h := range hosts {
		prefetch.Object(&h.footprints)
	}
	for _, h := range hosts {
		h.footprints[0].Fetch()
		h.footprints[1].Fetch()
	}
}

func (h *Host) noteAlarm(owner *kernel.Module, stage Stage, alarm Alarm, ring func()) {
	if stage == Moving {
		return // too rare to matter
	}
	f := h.Footprint(stage)
	f.Add(alarm)
	f.AddFunc(ring)
	for id := 0; owner.GateByID(id) != nil; id++ {
		if gate := owner.GateByID(id); gate.Direction() == kernel.Output {
			f.AddStart(gate)
		}
	}
}
