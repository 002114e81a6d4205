package energy

import (
	"math"

	"github.com/passerby-sim/passerby/ned"
)

// updateLog has the times of the latest updates of the hosts.
type updateLog struct {
	times []float64
	// first is the number of times[0] among all updates.
	first  int
	meters []*steppedMeter
}

// keptUpdates bounds the log.
const keptUpdates = 4096

func (f *fleet) noteUpdate(time float64) {
	log := &f.updates
	if log.meters == nil {
		return
	}
	if log.times = append(log.times, time); len(log.times) == keptUpdates {
		for _, m := range log.meters {
			m.replay()
		}
		log.first, log.times = log.end(), log.times[:0]
	}
}

// end is the number of the update that is under way, or comes next.
func (log *updateLog) end() int { return log.first + len(log.times) }

// steppedMeter subtracts once per update, as the ONE does. With round costs the
// rounding of that sum decides in which update a battery runs out. It makes up
// for the updates that it slept through when it is next asked.
type steppedMeter struct {
	battery *battery
	log     *updateLog
	load    load
	energy  float64
	// next is the first update that is not paid for, and paidAt the last one's time.
	next    int
	paidAt  float64
	started bool
}

func (f *fleet) newSteppedMeter(b *battery, initial float64) *steppedMeter {
	m := &steppedMeter{battery: b, log: &f.updates, energy: initial, next: f.updates.end(), paidAt: max(f.world.Now(), 0)}
	f.updates.meters = append(f.updates.meters, m)
	return m
}

func (m *steppedMeter) replay() {
	if m.next < m.log.end() {
		m.payFor(m.log.times[m.next-m.log.first:]...)
	}
}

func (m *steppedMeter) payFor(times ...float64) {
	m.next += len(times)
	if m.load.off {
		return
	}
	energy, last, load := m.energy, m.paidAt, m.load
	if warmup := m.battery.params.Warmup; energy > 0 && load.transmit+load.scan > 0 {
		for _, t := range times {
			if passed := t - last; t >= warmup {
				if load.transmit > 0 {
					energy -= float64(passed * load.transmit)
				}
				if passed > 1 {
					passed = 1
				}
				energy -= float64(passed * load.scan)
			}
			last = t
		}
	}
	m.energy, m.paidAt = max(energy, 0), times[len(times)-1]
}

func (m *steppedMeter) level() float64 {
	m.replay()
	if w := m.battery.fleet.world; m.next == m.log.end() && w.Engine().Updated(m.battery.host) {
		m.payFor(w.Now())
	}
	return m.energy
}

func (m *steppedMeter) read(now load) (spentOnTransfer bool) {
	if m.next > m.log.end() {
		m.battery.module.Failf("%w", ned.Invalid("stepped", "needs an engine that updates the hosts in ticks"))
	}
	m.replay()
	wasOff := m.load.off
	if m.load, m.started = now, m.started || !now.off; wasOff {
		m.load.transmit = 0 // a transfer that has just begun did not last all the time off
	}
	if time := m.battery.fleet.world.Now(); m.next == m.log.end() {
		spentOnTransfer = float64((time-m.paidAt)*m.load.transmit) >= m.energy
		m.payFor(time)
	}
	m.load = now
	return spentOnTransfer
}

// pay charges nothing before the host's first turn, as in the ONE.
func (m *steppedMeter) pay(amount float64) {
	if m.started {
		m.energy = max(m.level()-amount, 0)
	}
}

// falls is a little early, by more than the rounding can add up to, and from then
// on asks for every update.
func (m *steppedMeter) falls(mark float64) float64 {
	rate := m.load.transmit + m.load.scan
	if rate == 0 {
		return math.Inf(1)
	}
	const early = 1e-4
	lasts := (m.energy - mark - early*early*m.energy) / rate * (1 - early)
	return max(m.paidAt+lasts, m.battery.params.Warmup)
}
