package routing

import "github.com/passerby-sim/passerby/kernel"

type sprayParams struct {
	Params
	Copies     int  `default:"6" min:"0" max:"2147483647" one:"/SprayAndWaitRouter.nrofCopies,required" doc:"how many copies of a message there may be"`
	BinaryMode bool `default:"true" one:"/SprayAndWaitRouter.binaryMode,required" doc:"hand over half of the copies, rather than one"`
}

// Sprayer follows Spyropoulos, Psounis and Raghavendra, "Spray and wait" (2005).
// A copy's tickets are the copies that it stands for. A router that does more
// than wait embeds it in place of [Base].
type Sprayer struct {
	Base
	// Budget is how many copies of a message there may be.
	Budget int32
	// Binary hands over half of the tickets, rather than one.
	Binary bool
}

func newSprayAndWait(m *kernel.Module, p *sprayParams, n *Network) (*Sprayer, error) {
	s := &Sprayer{Budget: int32(p.Copies), Binary: p.BinaryMode}
	return s, s.Init(m, &p.Params, n, s)
}

// Forward implements [Policy] by offering the copies with tickets to spare.
func (s *Sprayer) Forward() { s.OfferAll(func(c *Copy) bool { return c.Tickets > 1 }) }

// Originate implements [Policy] by giving the copy all tickets.
func (s *Sprayer) Originate(c *Copy) { c.Tickets = s.Budget }

// Received implements [Policy] by taking the receiver's share.
func (s *Sprayer) Received(c *Copy) { c.Tickets = s.share(c.Tickets) }

// Sent implements [Policy] by giving up the receiver's share.
func (s *Sprayer) Sent(c *Copy) {
	if own := s.CopyOf(c.Message); own != nil {
		own.Tickets -= s.share(own.Tickets)
	}
}

// share is how many of a sender's tickets the receiver gets.
func (s *Sprayer) share(tickets int32) int32 {
	if s.Binary {
		return tickets / 2
	}
	return 1
}
