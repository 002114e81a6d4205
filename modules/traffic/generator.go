// Package traffic creates messages.
package traffic

import (
	"math"
	"strconv"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/internal/jdk"
	"github.com/passerby-sim/passerby/modules/routing"
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
)

// Module offers the generators.
var Module = ned.Register(ned.Declaration{
	Name: "MessageEventGenerator", Like: "ITraffic", Doc: "Creates messages between random hosts at random intervals.",
}, newGenerator)

// Params are a generator's parameters. The upper end of a range is left out,
// unless it equals the lower.
type Params struct {
	Interval     ned.Range `unit:"s" min:"0" max:"9e9" one:"interval" doc:"time between messages"`
	Size         ned.Range `unit:"B" min:"0" max:"1e15" one:"size" doc:"size of a message"`
	Hosts        []int     `default:"" len:"0,2" min:"0" one:"hosts,required" doc:"the first address of the sources, and the one after the last; by default all hosts"`
	ToHosts      []int     `default:"" len:"0,2" min:"0" one:"tohosts" doc:"the same for the destinations; by default as hosts"`
	Prefix       string    `default:"" one:"prefix,required" doc:"comes before the number in a message's ID; by default M, then M1_, M2_ and so on"`
	Time         ned.Range `unit:"s" default:"[0s, inf]" min:"0" max:"inf" one:"time" doc:"when it runs; the first message comes one interval after the start"`
	WholeSeconds bool      `default:"false" one:"-" oneDefault:"true" doc:"time messages as the ONE does: intervals in steps of a second, and the first message even if time is over"`
}

// minInterval is the shortest mean time between messages.
const minInterval = 1e-6

type generator struct {
	params  *Params
	network *routing.Network
	random  world.Random
	alarm   world.Alarm

	sources, destinations addresses
	prefix                string
	count                 int
	next                  float64
}

func newGenerator(m *kernel.Module, p *Params, n *routing.Network) (*generator, error) {
	if n.World.Engine() == nil {
		return nil, world.ErrNoEngine
	}
	if p.Interval.Max < minInterval {
		return nil, ned.Invalid("interval", "expected at least %gs, or time would stand still", minInterval)
	}
	if p.WholeSeconds && p.Interval.Min == 0 && p.Interval.Max <= 1 {
		return nil, ned.Invalid("interval", "intervals are whole seconds below the maximum, so all would be 0; raise the maximum")
	}
	g := &generator{params: p, network: n, prefix: p.Prefix}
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
	if g.sources, err = addressRange("hosts", g.params.Hosts, addresses{0, hosts}, hosts); err != nil {
		return err
	}
	if g.destinations, err = addressRange("toHosts", g.params.ToHosts, g.sources, hosts); err != nil {
		return err
	}
	if only := g.destinations.first; g.destinations.count() == 1 && g.sources.has(only) {
		param := "toHosts"
		if len(g.params.ToHosts) == 0 {
			param = "hosts"
		}
		return ned.Invalid(param, "host %d is the only destination, and also a source; leave it out of the sources, or add a destination", only)
	}
	// The ONE creates the first message even if it is past the end.
	if g.next = g.params.Time.Min + g.drawInterval(); g.next > g.params.Time.Max && !g.params.WholeSeconds {
		g.next = math.Inf(1)
	}
	g.alarm.By(g.next)
	return nil
}

func (g *generator) ring() {
	if g.network.World.Reached(g.next) {
		g.create()
	}
	g.alarm.By(g.next)
}

func (g *generator) create() {
	from := g.sources.draw(g.random)
	to := g.destinations.draw(g.random)
	for to == from {
		to = g.destinations.draw(g.random)
	}
	size := drawWhole(g.random, g.params.Size)
	if g.next += g.drawInterval(); g.next > g.params.Time.Max {
		g.next = math.Inf(1)
	}
	g.count++
	hosts := g.network.World.Hosts()
	if router := g.network.RouterOf(hosts[from]); router != nil && !hosts[from].Module.Deleted() {
		router.Create(&routing.Message{ID: g.prefix + strconv.Itoa(g.count), To: hosts[to], Size: int64(size)})
	}
}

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
