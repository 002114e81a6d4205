package phy

import (
	"math"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/mobility"
	"github.com/passerby-sim/passerby/ned"
)

type distanceParams struct {
	Params
	TransmitSpeeds []float64 `unit:"Bps" min:"0" one:"transmitSpeeds" doc:"rates at evenly spaced distances from 0 to the range, interpolated between; at the range itself the rate is 0"`
	Tolerance      float64   `default:"0.01" min:"1e-6" max:"1" doc:"a rate is held while the hosts move this share of the range against each other, at its value halfway"`
	// The ONE demands this key of every interface, and does not use it here.
	TransmitSpeed float64 `unit:"Bps" default:"0Bps" one:"transmitSpeed" doc:"has no effect"`
}

// byDistance integrates its rate by the midpoint rule.
type byDistance struct {
	Radio
	params    *distanceParams
	peerMoves []*kernel.Subscription[*mobility.State]
}

func newByDistance(m *kernel.Module, p *distanceParams, medium *Medium) (*byDistance, error) {
	if len(p.TransmitSpeeds) < 2 {
		return nil, ned.Invalid("transmitSpeeds", "expected at least two rates, for no distance and for the range")
	}
	d := &byDistance{params: p}
	if err := d.Init(m, &p.Params, medium, d); err != nil {
		return nil, err
	}
	mobility.StateChanged.Subscribe(d.nic.Host.Module, d.moved)
	return d, nil
}

func (d *byDistance) moved(*mobility.State) {
	for _, c := range d.contacts {
		if c.Transfer() != nil {
			d.Rerate()
		}
	}
}

// Refresh follows the peers of other types, which do not watch their own motion.
func (d *byDistance) Refresh() {
	for _, subscription := range d.peerMoves {
		subscription.Cancel()
	}
	d.peerMoves = d.peerMoves[:0]
	for _, c := range d.contacts {
		if _, alike := c.Reverse().Model().(*byDistance); !alike && c.Transfer() != nil {
			d.peerMoves = append(d.peerMoves, mobility.StateChanged.Subscribe(c.Peer().Module, d.moved))
		}
	}
}

func (d *byDistance) Rate(c *Contact) (rate, until float64) {
	near, far := c.NIC(), c.Reverse().NIC()
	offset := near.Space().Shortest(far.Position().Sub(near.Position()))
	velocity := far.Motion().Velocity.Sub(near.Motion().Velocity)
	if d.params.WholeBytes || velocity.Length() == 0 {
		return d.rateAt(offset.Length()), math.Inf(1)
	}
	hold := max(d.params.Tolerance*near.Range()/velocity.Length(), d.world.Grain())
	halfway := offset.Add(velocity.Scale(hold / 2)).Length()
	if halfway >= near.Range() { // the link ends before then
		halfway = offset.Length()
	}
	return d.rateAt(halfway), d.world.Now() + hold
}

func (d *byDistance) rateAt(distance float64) float64 {
	if distance >= d.nic.Range() {
		return 0
	}
	speeds := d.params.TransmitSpeeds
	whole, fraction := math.Modf(distance / d.nic.Range() * float64(len(speeds)-1))
	below := int(whole)
	return float64(speeds[below]*(1-fraction)) + float64(speeds[min(below+1, len(speeds)-1)]*fraction)
}
