// Package app has applications, which sit on a host's router. An application
// hands a *routing.Message down through its gate "router", and is handed every
// *routing.Copy that is delivered to its host.
package app

import (
	"math"
	"strconv"

	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/internal/jdk"
	"github.com/passerby-sim/passerby/modules/report"
	"github.com/passerby-sim/passerby/modules/routing"
	"github.com/passerby-sim/passerby/modules/traffic"
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
)

// Module offers PingApplication and its report.
var Module = fx.Options(
	ned.Register(ned.Declaration{
		Name: "PingApplication", Like: "IApplication", Doc: "Pings random hosts at an interval, and answers pings with pongs.",
		Signals: []kernel.AnySignal{PingSent, PingReceived, PongSent, PongReceived},
	}, newPinger),
	report.Register("PingAppReporter", "How many pings and pongs were sent and received.", newPingReport),
)

// The signals of PingApplication.
var (
	PingSent     = kernel.NewSignal[*routing.Message]("pingSent")
	PingReceived = kernel.NewSignal[*routing.Message]("pingReceived")
	PongSent     = kernel.NewSignal[*routing.Message]("pongSent")
	PongReceived = kernel.NewSignal[*routing.Message]("pongReceived")
)

type pingParams struct {
	Passive          bool    `default:"false" one:"passive" doc:"only answer"`
	Interval         float64 `unit:"s" default:"500s" min:"1e-3" one:"interval" doc:"time between pings"`
	Offset           float64 `unit:"s" default:"0s" one:"offset" doc:"the first ping comes one interval after this time"`
	DestinationRange []int   `default:"" len:"0,2" min:"0" one:"destinationRange" oneDefault:"[0, 1]" doc:"the first address to ping, and the one after the last; by default all hosts"`
	PingSize         int64   `unit:"B" default:"1B" min:"0" max:"1e15" one:"pingSize" doc:"size of a ping"`
	PongSize         int64   `unit:"B" default:"1B" min:"0" max:"1e15" one:"pongSize" doc:"size of a pong"`
	Seed             int64   `default:"0" one:"seed" doc:"with the network's javaStreams, seeds the draw of destinations, alike in every host"`
	PingsItself      bool    `default:"false" one:"-" oneDefault:"true" doc:"a host may draw itself as the destination, as in the ONE"`
}

// kind is the content of a message, and the start of its ID.
type kind string

const (
	ping kind = "ping"
	pong kind = "pong"
)

type pinger struct {
	params  *pingParams
	module  *kernel.Module
	network *routing.Network
	host    *world.Host
	router  *kernel.Gate
	random  world.Random
	alarm   world.Alarm

	destinations traffic.Addresses
	next         float64
	// repeats counts the IDs of one second that were already taken.
	second  int64
	repeats int
}

func newPinger(m *kernel.Module, p *pingParams, n *routing.Network) (*pinger, error) {
	host, err := world.HostOf(m)
	if err != nil {
		return nil, err
	}
	a := &pinger{params: p, module: m, network: n, host: host, router: m.Gate("router$o")}
	kernel.Receive(m.Gate("router$i"), a.delivered)
	if !p.Passive {
		a.random, a.alarm = n.World.Random(m, m.Path(), p.Seed), host.NewAlarm(m, world.Applications, a.ring)
	}
	return a, nil
}

// Start checks the addresses, now that the hosts exist.
func (a *pinger) Start() (err error) {
	if a.params.Passive {
		return nil
	}
	hosts := len(a.network.World.Hosts())
	a.destinations, err = traffic.AddressRange("destinationRange", a.params.DestinationRange, traffic.Addresses{End: hosts}, hosts)
	if a.next = a.intervalAfter(a.params.Offset); a.destinations.Only(a.host.Address) && !a.params.PingsItself {
		a.next = math.Inf(1)
	}
	a.alarm.By(a.next)
	return err
}

// intervalAfter is the first time whose distance from t, as rounded, is the
// interval. That can be a bit off the sum, and so fall into another tick.
func (a *pinger) intervalAfter(t float64) float64 {
	sum := t + a.params.Interval
	if earlier := math.Nextafter(sum, math.Inf(-1)); earlier-t >= a.params.Interval {
		return earlier
	}
	if sum-t < a.params.Interval {
		return world.After(sum)
	}
	return sum
}

// ring puts a ping off while the host's radios are off.
func (a *pinger) ring() {
	w := a.network.World
	if w.Reached(a.next) {
		if on, from := a.host.RadioOn(); !on {
			a.alarm.By(from)
			return
		}
		a.next = a.intervalAfter(w.Now())
		PingSent.From(a.module).Emit(a.send(ping, w.Hosts()[a.drawDestination()], a.params.PingSize))
	}
	a.alarm.By(a.next)
}

func (a *pinger) drawDestination() int {
	if a.params.PingsItself {
		return a.destinations.Draw(a.random)
	}
	return a.destinations.DrawOther(a.random, a.host.Address)
}

func (a *pinger) delivered(c *routing.Copy) {
	switch c.Content {
	case ping:
		PingReceived.From(a.module).Emit(c.Message)
		PongSent.From(a.module).Emit(a.send(pong, c.From, a.params.PongSize))
	case pong:
		PongReceived.From(a.module).Emit(c.Message)
	}
}

func (a *pinger) send(k kind, to *world.Host, size int64) *routing.Message {
	m := &routing.Message{ID: a.newID(k), To: to, Size: size, Content: k}
	a.router.HandOver(m)
	return m
}

// newID has the second and the host: pong60-2, and after that pong60-2.2.
func (a *pinger) newID(k kind) string {
	if second := jdk.Round(a.network.World.Now()); second != a.second {
		a.second, a.repeats = second, 0
	}
	stem := string(k) + strconv.FormatInt(a.second, 10) + "-" + strconv.Itoa(a.host.Address)
	id := stem
	for a.network.Used(id) {
		a.repeats++
		id = stem + "." + strconv.Itoa(a.repeats+1)
	}
	return id
}
