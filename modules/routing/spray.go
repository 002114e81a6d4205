package routing

import "github.com/passerby-sim/passerby/kernel"

type sprayParams struct {
	Params
	Copies     int  `default:"6" min:"0" max:"2147483647" one:"/SprayAndWaitRouter.nrofCopies,required" doc:"how many copies of a message there may be"`
	BinaryMode bool `default:"true" one:"/SprayAndWaitRouter.binaryMode,required" doc:"hand over half of the copies, rather than one"`
}

// sprayAndWait follows Spyropoulos, Psounis and Raghavendra, "Spray and wait"
// (2005). A copy's tickets are the copies that it stands for.
type sprayAndWait struct {
	Base
	spray *sprayParams
}

func newSprayAndWait(m *kernel.Module, p *sprayParams, n *Network) (*sprayAndWait, error) {
	s := &sprayAndWait{spray: p}
	return s, s.Init(m, &p.Params, n, s)
}

func (s *sprayAndWait) Forward()          { s.OfferAll(func(c *Copy) bool { return c.Tickets > 1 }) }
func (s *sprayAndWait) Originate(c *Copy) { c.Tickets = int32(s.spray.Copies) }
func (s *sprayAndWait) Received(c *Copy)  { c.Tickets = s.share(c.Tickets) }

func (s *sprayAndWait) Sent(c *Copy) {
	if own := s.CopyOf(c.Message); own != nil {
		own.Tickets -= s.share(own.Tickets)
	}
}

// share is how many of a sender's tickets the receiver gets.
func (s *sprayAndWait) share(tickets int32) int32 {
	if s.spray.BinaryMode {
		return tickets / 2
	}
	return 1
}
