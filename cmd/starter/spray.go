package main

import (
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/routing"
	"github.com/passerby-sim/passerby/ned"
)

var sprayModule = ned.Register(routing.Declare("MySpray", "Binary Spray-and-Wait."), newSpray)

type sprayParams struct {
	routing.Params
	Copies int `default:"8" min:"1" max:"1e6" doc:"how many copies of a message there may be"`
}

// spray hands on half of a message's tickets with each copy. With one ticket left
// it waits to meet the destination, which the base takes care of.
type spray struct {
	routing.Base
	copies int32
}

func newSpray(m *kernel.Module, p *sprayParams, n *routing.Network) (*spray, error) {
	s := &spray{copies: int32(p.Copies)}
	return s, s.Init(m, &p.Params, n, s)
}

func (s *spray) Originate(c *routing.Copy) { c.Tickets = s.copies }

func (s *spray) Forward() {
	s.OfferAll(func(c *routing.Copy) bool { return c.Tickets > 1 })
}

func (s *spray) Received(c *routing.Copy) { c.Tickets /= 2 }

func (s *spray) Sent(c *routing.Copy) {
	if own := s.CopyOf(c.Message); own != nil {
		own.Tickets -= own.Tickets / 2
	}
}
