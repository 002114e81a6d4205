// Package energy gives hosts batteries, which scans and transfers drain. A host
// whose battery is empty has its radios off.
//
// A battery knows its present load, and so when it will next cross a level that
// anyone cares about. It acts only then, and when its load changes.
package energy

import (
	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/channel"
	"github.com/passerby-sim/passerby/modules/routing"
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
)

// Module offers the Battery.
var Module = fx.Options(
	fx.Provide(newFleet),
	ned.Register(ned.Declaration{
		Name: "Battery", Like: "IBattery", Doc: "Pays for a host's scans and transfers, and turns its radios off when it is empty.",
		Signals: []kernel.AnySignal{Depleted},
	}, newBattery),
)

// Depleted is emitted by a battery that has run out, with the time.
var Depleted = kernel.NewSignal[float64]("batteryDepleted")

// Params are a battery's parameters. Energy is in any one unit.
type Params struct {
	InitialEnergy      []float64 `len:"1,2" min:"0" one:"initialEnergy" doc:"the energy at the start, or the ends of a range to draw it from"`
	ScanEnergy         float64   `default:"0" min:"0" one:"scanEnergy,required" doc:"cost of a scan, or of a second of scanning if there is no scanInterval"`
	ScanResponseEnergy float64   `default:"0" min:"0" one:"scanResponseEnergy,required" doc:"cost of a link that the other host makes"`
	TransmitEnergy     float64   `default:"0" min:"0" one:"transmitEnergy,required" doc:"cost of a second of sending or receiving"`
	Warmup             float64   `unit:"s" default:"0s" one:"energyWarmup,or=-1:Report.warmup" doc:"nothing costs energy before this time"`
	FirstNICOnly       bool      `param:"firstNicOnly" default:"false" one:"-" oneDefault:"true" doc:"only the first NIC's scans and transfers cost energy, as in the ONE"`
	SparesPassive      bool      `default:"false" one:"-" oneDefault:"true" doc:"a host with a PassiveRouter does without the battery, as in the ONE"`
	Stepped            bool      `default:"false" one:"-" oneTicks:"true" doc:"pay update by update with the ONE's rounding, and for at most a second of scanning in each; needs the tick engine"`
}

// fleet is the service that the batteries of a run share. It listens to nothing
// until there is one.
type fleet struct {
	world     *world.World
	routers   *routing.Network
	batteries []*battery // by address
	updates   updateLog
}

func newFleet(n *routing.Network) *fleet { return &fleet{world: n.World, routers: n} }

func (f *fleet) join(b *battery) {
	if f.batteries == nil {
		f.listen(b.host.Module.Parent())
	}
	for len(f.batteries) <= b.host.Address {
		f.batteries = append(f.batteries, nil)
	}
	f.batteries[b.host.Address] = b
}

func (f *fleet) batteryOf(host *world.Host) *battery {
	if host.Address >= len(f.batteries) {
		return nil
	}
	return f.batteries[host.Address]
}

func (f *fleet) listen(network *kernel.Module) {
	loadChanged := func(hosts ...*world.Host) {
		for _, host := range hosts {
			if b := f.batteryOf(host); b != nil && b.params.TransmitEnergy > 0 {
				b.alarm.Wake()
			}
		}
	}
	for _, signal := range []kernel.Signal[routing.Transfer]{routing.Started, routing.Relayed, routing.Aborted} {
		signal.Subscribe(network, func(t routing.Transfer) { loadChanged(t.Sender(), t.Holder()) })
	}
	channel.LinkDown.Subscribe(network, func(l *channel.Link) { loadChanged(l.First.Host, l.Second.Host) })
	channel.LinkUp.Subscribe(network, func(l *channel.Link) {
		if b := f.batteryOf(l.Second.Host); b != nil {
			b.answerScan()
		}
	})
	world.HostsUpdated.Subscribe(network, f.noteUpdate)
}
