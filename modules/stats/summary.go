// Package stats turns signals into figures.
package stats

import (
	"math"

	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/channel"
	"github.com/passerby-sim/passerby/modules/results"
	"github.com/passerby-sim/passerby/modules/routing"
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
)

// Module offers the observers that every standard network has.
var Module = fx.Options(
	ned.Register(ned.Declaration{Name: "Summary", Doc: "Records the figures that a run's summary shows, over the whole run."}, newSummary),
	ned.Register(ned.Declaration{Name: "DebugLog", Doc: "Logs links and messages at the level debug."}, newDebugLog),
)

// The names of the summary's figures.
const (
	Hosts         = "hosts"
	Contacts      = "contacts"
	Created       = "messages created"
	Delivered     = "messages delivered"
	DeliveryRatio = "delivery ratio"
	Latency       = "mean latency"
	Hops          = "mean hops"
	Relayed       = "transfers completed"
	Aborted       = "transfers aborted"
	Overhead      = "overhead ratio"
	Dropped       = "copies dropped"
)

type summaryServices struct {
	fx.In
	World    *world.World
	Recorder *results.Recorder
}

type summary struct {
	summaryServices
	module                                                                 *kernel.Module
	contacts, created, delivered, relayed, aborted, dropped, latency, hops float64
}

func newSummary(m *kernel.Module, _ *struct{}, services summaryServices) (*summary, error) {
	s, network := &summary{summaryServices: services, module: m}, m.Parent()
	channel.LinkUp.Subscribe(network, func(*channel.Link) { s.contacts++ })
	routing.Created.Subscribe(network, func(*routing.Copy) { s.created++ })
	routing.Relayed.Subscribe(network, func(routing.Transfer) { s.relayed++ })
	routing.Aborted.Subscribe(network, func(routing.Transfer) { s.aborted++ })
	routing.Delivered.Subscribe(network, func(t routing.Transfer) {
		s.delivered++
		s.latency += t.Received - t.Created
		s.hops += float64(t.Hops())
	})
	routing.Removed.Subscribe(network, func(r routing.Removal) {
		if r.Dropped {
			s.dropped++
		}
	})
	return s, nil
}

func (s *summary) Finish() error {
	record := func(name string, value float64, unit string) { s.Recorder.Scalar(s.module, name, value, unit) }
	overhead := math.NaN()
	if s.delivered > 0 {
		overhead = (s.relayed - s.delivered) / s.delivered
	}
	record(Hosts, float64(len(s.World.Hosts())), "")
	record(Contacts, s.contacts, "")
	record(Created, s.created, "")
	record(Delivered, s.delivered, "")
	record(DeliveryRatio, s.delivered/s.created, "")
	record(Latency, s.latency/s.delivered, "s")
	record(Hops, s.hops/s.delivered, "")
	record(Relayed, s.relayed, "")
	record(Aborted, s.aborted, "")
	record(Overhead, overhead, "")
	record(Dropped, s.dropped, "")
	return nil
}
