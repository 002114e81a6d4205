package phy

import (
	"math"

	"github.com/passerby-sim/passerby/kernel"
)

// interfering sends at speed / sqrt(n ln n) / transfers, after Gupta and Kumar's
// capacity of wireless networks. n counts itself and its neighbours that have a
// transfer, and is at least 2.
type interfering struct {
	Radio
	speed, rate float64
	active      bool
}

func newInterfering(m *kernel.Module, p *speedParams, medium *Medium) (*interfering, error) {
	i := &interfering{speed: p.TransmitSpeed}
	return i, i.Init(m, &p.Params, medium, i)
}

func (i *interfering) Refresh() {
	transfers, stations := 0, 1
	for _, c := range i.contacts {
		if c.Transfer() != nil {
			transfers++
		}
		if peer, alike := c.Reverse().Model().(*interfering); alike && peer.active {
			stations++
		}
	}
	n := float64(max(stations, 2))
	i.rate = i.speed / math.Sqrt(n*math.Log(n)) / float64(max(transfers, 1))
	if active := transfers > 0; active != i.active {
		i.active = active
		for _, c := range i.contacts {
			c.reverse.radio.Rerate()
		}
	}
}

func (i *interfering) Rate(*Contact) (rate, until float64) { return i.rate, math.Inf(1) }
