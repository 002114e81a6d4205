package energy

import (
	"cmp"
	"math"
	"slices"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/channel"
	"github.com/passerby-sim/passerby/modules/phy"
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
)

// battery implements [world.Battery].
type battery struct {
	params *Params
	fleet  *fleet
	host   *world.Host
	module *kernel.Module
	alarm  world.Alarm
	nics   []*channel.NicEntry // those that cost energy

	meter    meter
	lastScan float64
	watches  []watch
	empty    bool
}

// load is what a host uses in a second.
type load struct {
	transmit, scan float64
	// off says that all its radios are.
	off bool
}

// meter keeps the account of one battery.
type meter interface {
	level() float64
	// read is the host's turn; the load holds until the next. It reports whether
	// a transfer took the last of the energy.
	read(now load) (spentOnTransfer bool)
	pay(amount float64)
	// falls gives a time by which to read again, to see the level reach a mark.
	falls(mark float64) float64
}

type watch struct {
	mark  float64
	side  int
	moved func(side int)
}

func newBattery(m *kernel.Module, p *Params, f *fleet) (*battery, error) {
	host, err := world.HostOf(m)
	if err != nil {
		return nil, err
	}
	b := &battery{params: p, fleet: f, host: host, module: m, nics: channel.NICs(host), lastScan: math.Inf(-1)}
	if router := f.routers.RouterOf(host); p.SparesPassive && router != nil && router.Passive() {
		return b, nil
	}
	if p.FirstNICOnly {
		b.nics = b.nics[:min(len(b.nics), 1)]
	}
	initial := p.InitialEnergy[0]
	if len(p.InitialEnergy) == 2 {
		span := ned.Range{Min: initial, Max: p.InitialEnergy[1]}
		if span.Min > span.Max {
			return nil, ned.Invalid("initialEnergy", "the minimum is above the maximum in %v", p.InitialEnergy)
		}
		initial = world.Uniform(f.world.Random(m, "energy", int64(min(span.Min+span.Max, math.MaxInt32))), span)
	}
	if p.Stepped {
		b.meter = f.newSteppedMeter(b, initial)
	} else {
		b.meter = &smoothMeter{clock: &f.world.Clock, base: initial, since: p.Warmup, crossing: math.Inf(1)}
	}
	// Its turn comes after transfers have ended, and before the router starts one.
	b.alarm = host.NewAlarm(m, world.Transfers, b.ring)
	b.alarm.Wake()
	host.Battery = b
	f.join(b)
	return b, nil
}

// Level implements [world.Battery].
func (b *battery) Level() float64 { return b.meter.level() }

// Empty implements [world.Battery].
func (b *battery) Empty() bool { return b.empty }

// Watch implements [world.Battery].
func (b *battery) Watch(mark float64, moved func(side int)) {
	side := cmp.Compare(b.Level(), mark)
	b.watches = append(b.watches, watch{mark, side, moved})
	moved(side)
	b.alarm.Wake()
}

func (b *battery) ring() {
	if b.empty {
		return
	}
	spentOnTransfer := b.meter.read(b.load())
	for _, nic := range b.nics {
		b.payForScan(nic)
	}
	b.lastScan = b.fleet.world.Now()
	b.review(spentOnTransfer)
}

func (b *battery) load() (l load) {
	l.off = true
	for _, radio := range b.host.Radios {
		on, until := radio.On()
		l.off = l.off && !on
		b.alarm.By(until)
	}
	for _, nic := range b.nics {
		if scans(nic) && nic.ScanInterval() == 0 {
			l.scan += b.params.ScanEnergy
		}
		if radio, ok := nic.Listener().(*phy.Radio); ok && slices.ContainsFunc(radio.Contacts(), carries) {
			l.transmit += b.params.TransmitEnergy
		}
	}
	return l
}

func carries(c *phy.Contact) bool { return c.Transfer() != nil }

func scans(nic *channel.NicEntry) bool {
	on, _ := nic.On()
	return on && nic.Range() > 0
}

func (b *battery) payForScan(nic *channel.NicEntry) {
	if nic.ScanInterval() == 0 || b.params.ScanEnergy == 0 || !scans(nic) {
		return
	}
	if nic.Scanning() && b.lastScan < b.fleet.world.Now() {
		b.pay(b.params.ScanEnergy)
	}
	b.alarm.Retry(nic.NextScan())
}

func (b *battery) answerScan() {
	if !b.empty && b.params.ScanResponseEnergy > 0 {
		b.pay(b.params.ScanResponseEnergy)
		b.review(false)
	}
}

func (b *battery) pay(amount float64) {
	if b.fleet.world.Reached(b.params.Warmup) {
		b.meter.pay(amount)
	}
}

// review acts on the level, and asks for a ring by when it next matters.
func (b *battery) review(spentOnTransfer bool) {
	level, next := b.Level(), 0.0
	for i := range b.watches {
		w := &b.watches[i]
		if side := cmp.Compare(level, w.mark); side != w.side {
			w.side = side
			w.moved(side)
		}
		if w.side >= 0 {
			next = max(next, w.mark)
		}
	}
	if level > 0 {
		b.alarm.By(b.meter.falls(next))
		return
	}
	b.empty = true
	for _, nic := range channel.NICs(b.host) {
		nic.SwitchOff(spentOnTransfer) // in the ONE the scan that follows shows it
	}
	Depleted.From(b.module).Emit(b.fleet.world.Now())
}
