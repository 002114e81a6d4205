// Package phy carries whole messages over links, at some rate.
//
// A PHY turns its NIC's links into [Contact]s and hands them up to the router
// through its gate "upper", when they begin and when they end. The router hands
// down a [Transfer]; it comes back when it has ended, and then goes on to the
// router at the far end.
//
// A PHY type embeds [Radio] and only says how fast a contact is.
package phy

import (
	"errors"
	"slices"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/channel"
	"github.com/passerby-sim/passerby/modules/internal/pool"
	"github.com/passerby-sim/passerby/modules/world"
)

// Model is what a PHY type adds to [Radio].
type Model interface {
	// Rate is what this end can do on a contact, in bytes per second, and the
	// time until which that holds. The slower end counts.
	Rate(c *Contact) (rate, until float64)
}

// Varying is a model whose rates change during a transfer.
type Varying interface {
	Model
	// Refresh is called before the rates are asked for again: when a contact or
	// a transfer begins or ends, when a rate has run out, and after [Radio.Rerate].
	Refresh()
}

// Params are the parameters that all these PHYs have.
type Params struct {
	WholeBytes bool `default:"false" one:"-" oneTicks:"true" doc:"count as the ONE does: a transfer ends when less than a byte is left, and a varying rate is sampled at every update and cut to whole bytes"`
}

// Medium is the service that the PHYs of a run share.
type Medium struct {
	World *world.World
	spare pool.Pool[line]
}

// NewMedium is the fx constructor of the service.
func NewMedium(w *world.World) *Medium { return &Medium{World: w} }

// Radio is embedded by every PHY of this kind.
type Radio struct {
	world    *world.World
	params   *Params
	spare    *pool.Pool[line]
	upper    *kernel.Gate
	sending  []*Transfer
	ends     world.Alarm
	rates    world.Alarm // nil unless the model is Varying
	model    Model
	contacts []*Contact
	nic      *channel.NicEntry
	host     *world.Host
	module   *kernel.Module

	// These spare most radios separate lists.
	fewSending  [1]*Transfer
	fewContacts [2]*Contact
}

// Init is called by a model's constructor, with the model.
func (r *Radio) Init(m *kernel.Module, p *Params, medium *Medium, model Model) (err error) {
	*r = Radio{world: medium.World, spare: &medium.spare, params: p, model: model, module: m, upper: m.Gate("upper$o")}
	if r.nic, err = channel.Attach(m, r); err != nil {
		return err
	}
	r.sending, r.contacts, r.host = r.fewSending[:0], r.fewContacts[:0], r.nic.Host
	r.host.Footprint(world.Transfers).Add(r)
	r.host.Footprint(world.Transfers).AddStart(m.Gate("radioIn"))
	if varying, ok := model.(Varying); ok {
		r.rates = r.nic.Host.NewAlarm(m, world.Interfaces, func() { r.updateRates(varying) })
		r.rates.Wake()
	}
	r.ends = r.nic.Host.NewAlarm(m, world.Transfers, r.endTransfers)
	kernel.Receive(m.Gate("upper$i"), r.begin)
	kernel.Receive(m.Gate("radioIn"), r.arrived)
	return nil
}

func (r *Radio) arrived(t *Transfer) { r.upper.HandOver(t) }

// NIC is the radio's entry with its connection manager.
func (r *Radio) NIC() *channel.NicEntry { return r.nic }

// Contacts lists the radio's contacts, oldest first. Do not modify the list.
func (r *Radio) Contacts() []*Contact { return r.contacts }

// Rerate has a [Varying] model refreshed and asked for its rates again.
func (r *Radio) Rerate() {
	if r.rates != nil {
		r.rates.Wake()
	}
}

var errUnlikePHY = errors.New("is linked to a PHY of another kind; give them separate connection managers")

// LinkUp implements [channel.Listener].
func (r *Radio) LinkUp(link *channel.Link) {
	peer, alike := link.Other(r.nic).Listener().(*Radio)
	if !alike {
		r.module.Failf("%w", errUnlikePHY)
		return
	}
	if link.First == r.nic { // it is told first, and sets up both ends
		near, far := newContacts(link, r, peer)
		r.contacts, peer.contacts = append(r.contacts, near), append(peer.contacts, far)
	}
	r.Rerate()
	r.upper.HandOver(r.contacts[len(r.contacts)-1])
}

// LinkDown implements [channel.Listener].
func (r *Radio) LinkDown(link *channel.Link) {
	at := slices.IndexFunc(r.contacts, func(c *Contact) bool { return c.line.link == link })
	if at < 0 {
		return
	}
	c := r.contacts[at]
	r.contacts, c.line.up = slices.Delete(r.contacts, at, at+1), false
	if t := c.Transfer(); t != nil && t.Via == c {
		t.linkLost()
	}
	r.Rerate()
	r.upper.HandOver(c)
	if link.Second == r.nic { // it is told last
		c.line.release()
	}
}

// Finish aborts what a deleted radio was sending.
func (r *Radio) Finish() error {
	if r.module.Deleted() {
		for _, t := range r.sending {
			t.cancelled = true
		}
		r.endTransfers()
	}
	return nil
}
