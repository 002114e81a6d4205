package energy

import (
	"math"

	"github.com/passerby-sim/passerby/modules/world"
)

// smoothMeter drains continuously.
type smoothMeter struct {
	clock *world.Clock
	// The level was base at a time, and falls at a rate since.
	base, since, rate float64
	// At crossing it falls below mark.
	crossing, mark float64
}

func (m *smoothMeter) level() float64 {
	level := m.base - float64(m.rate*max(m.clock.Now()-m.since, 0))
	if m.clock.Reached(m.crossing) { // whatever the rounding
		level = min(level, math.Nextafter(m.mark, math.Inf(-1)))
	}
	return max(level, 0)
}

// read leaves the account alone if it can, so that idle rings change no rounding.
func (m *smoothMeter) read(now load) bool {
	if rate := now.scan + now.transmit; rate != m.rate || m.clock.Reached(m.crossing) {
		m.pay(0)
		m.rate = rate
	}
	return false
}

func (m *smoothMeter) pay(amount float64) {
	m.base, m.since, m.crossing = max(m.level()-amount, 0), max(m.since, m.clock.Now()), math.Inf(1)
}

func (m *smoothMeter) falls(mark float64) float64 {
	if m.rate > 0 {
		m.crossing, m.mark = m.since+(m.base-mark)/m.rate, mark
	}
	return m.crossing
}
