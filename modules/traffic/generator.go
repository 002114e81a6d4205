// Package traffic creates messages.
package traffic

import (
	"math"
	"strconv"

	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/internal/jdk"
	"github.com/passerby-sim/passerby/modules/routing"
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
)

// Module offers the generators.
var Module = fx.Options(
	register[randomPairs]("MessageEventGenerator", "Creates messages between random hosts at random intervals."),
	register[bursts]("MessageBurstGenerator", "At random intervals, has every source write to every destination."),
	register[oneToEach]("OneToEachMessageGenerator", "Creates one message for each destination, in random order, from random sources."),
	register[oneFromEach]("OneFromEachMessageGenerator", "Creates one message at each source, in random order, for random destinations."),
)

func register[T any, P interface {
	*T
	pattern
}](name, doc string) fx.Option {
	return ned.Register(ned.Declaration{Name: name, Like: "ITraffic", Doc: doc},
		func(m *kernel.Module, p *Params, n *routing.Network) (*generator, error) {
			return newGenerator(m, p, n, P(new(T)))
		})
}

// Params are a generator's parameters. The upper end of a range is left out,
// unless it equals the lower.
type Params struct {
	Interval     ned.Range `unit:"s" min:"0" max:"9e9" one:"interval" doc:"time between messages"`
	Size         ned.Range `unit:"B" min:"0" max:"1e15" one:"size" doc:"size of a message"`
	Hosts        []int     `default:"" len:"0,2" min:"0" one:"hosts,required" doc:"the first address of the sources, and the one after the last; by default all hosts"`
	ToHosts      []int     `default:"" len:"0,2" min:"0" one:"tohosts" doc:"the same for the destinations; by default as hosts"`
	Prefix       string    `default:"" one:"prefix,required" doc:"comes before the number in a message's ID; by default M, then M1_, M2_ and so on"`
	Time         ned.Range `unit:"s" default:"[0s, inf]" min:"0" max:"inf" one:"time" doc:"when it runs; the first message comes one interval after the start"`
	WholeSeconds bool      `default:"false" one:"-" oneDefault:"true" doc:"time messages as the ONE does: intervals in steps of a second, the first message even if time is over, and one to or from each host however long that takes"`
}

// minInterval is the shortest mean time between messages.
const minInterval = 1e-6

type generator struct {
	params  *Params
	pattern pattern
	network *routing.Network
	random  world.Random
	alarm   world.Alarm

	sources, destinations Addresses
	prefix                string
	count                 int
	next                  float64
}

func newGenerator(m *kernel.Module, p *Params, n *routing.Network, pattern pattern) (*generator, error) {
	if n.World.Engine() == nil {
		return nil, world.ErrNoEngine
	}
	endless := pattern.endless()
	if endless && p.Interval.Max < minInterval {
		return nil, ned.Invalid("interval", "expected at least %gs, or time would stand still", minInterval)
	}
	if endless && p.WholeSeconds && p.Interval.Min == 0 && p.Interval.Max <= 1 {
		return nil, ned.Invalid("interval", "intervals are whole seconds below the maximum, so all would be 0; raise the maximum")
	}
	g := &generator{params: p, pattern: pattern, network: n, prefix: p.Prefix}
	if g.prefix == "" {
		if g.prefix = "M"; m.Index() > 0 {
			g.prefix += strconv.Itoa(m.Index()) + "_"
		}
	}
	g.random = n.World.Random(m, m.Path(), int64(jdk.StringHash(g.prefix)))
	g.alarm = n.World.Engine().NewAlarm(m, nil, world.External, g.ring)
	return g, nil
}

// Start checks the addresses, now that the hosts exist.
func (g *generator) Start() (err error) {
	hosts := len(g.network.World.Hosts())
	if g.sources, err = AddressRange("hosts", g.params.Hosts, Addresses{0, hosts}, hosts); err != nil {
		return err
	}
	if g.destinations, err = AddressRange("toHosts", g.params.ToHosts, g.sources, hosts); err != nil {
		return err
	}
	// The ONE creates the first message even if it is past the end.
	if g.next = g.params.Time.Min + g.drawInterval(); !g.params.WholeSeconds {
		g.stopIfOver()
	}
	g.alarm.By(g.next)
	return g.pattern.start(g)
}

// needPair refuses ranges that are one and the same host.
func (g *generator) needPair() error {
	if g.sources.Count() == 1 && g.destinations.Only(g.sources.First) {
		return g.lonely()
	}
	return nil
}

func (g *generator) lonely() error {
	param := "toHosts"
	if len(g.params.ToHosts) == 0 {
		param = "hosts"
	}
	return ned.Invalid(param, "host %d is the only destination, and also a source; leave it out of the sources, or add a destination", g.destinations.First)
}

func (g *generator) ring() {
	if g.network.World.Reached(g.next) {
		g.pattern.step(g)
	}
	g.alarm.By(g.next)
}

// create draws the message's size.
func (g *generator) create(from, to int) {
	size := drawWhole(g.random, g.params.Size)
	g.count++
	hosts := g.network.World.Hosts()
	if router := g.network.RouterOf(hosts[from]); router != nil && !hosts[from].Module.Deleted() {
		router.Create(&routing.Message{ID: g.prefix + strconv.Itoa(g.count), To: hosts[to], Size: int64(size)})
	}
}

func (g *generator) wait() {
	g.next += g.drawInterval()
	g.stopIfOver()
}

func (g *generator) stopIfOver() {
	if g.next > g.params.Time.Max {
		g.stop()
	}
}

func (g *generator) stop() { g.next = math.Inf(1) }

func (g *generator) drawInterval() float64 {
	if g.params.WholeSeconds {
		return drawWhole(g.random, g.params.Interval)
	}
	return world.Uniform(g.random, g.params.Interval)
}

// drawWhole draws the minimum plus a whole number, below the maximum. A range of
// one value takes no draw.
func drawWhole(random world.Random, span ned.Range) float64 {
	if span.Min == span.Max {
		return span.Min
	}
	return span.Min + float64(random.IntN(int(math.Ceil(span.Max-span.Min))))
}
