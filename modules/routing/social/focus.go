package social

import (
	"math"
	"slices"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/routing"
	"github.com/passerby-sim/passerby/modules/routing/hosts"
	"github.com/passerby-sim/passerby/ned"
)

type focusParams struct {
	routing.Params
	// This hides the base's for its default: a last copy would otherwise circle its destination for ever.
	DeleteDelivered bool    `default:"true" one:"deleteDelivered" doc:"remove a message when its destination says that it has it"`
	Copies          int     `default:"6" min:"1" max:"2147483647" one:"/SprayAndFocusRouter.nrofCopies" doc:"how many copies of a message there may be"`
	Threshold       float64 `unit:"s" default:"10s" min:"0" doc:"a last copy moves to a host that saw the destination more than this much later; keep it below transitTime"`
	TransitTime     float64 `unit:"s" default:"60s" min:"0" max:"inf" doc:"a sighting heard from a neighbour counts as this much older; about the time to travel the radio's range"`
}

// sprayAndFocus follows Spyropoulos, Psounis and Raghavendra, "Spray and Focus:
// Efficient Mobility-Assisted Routing for Heterogeneous and Correlated Mobility"
// (2007). Its utility is the time of the last sighting, and the paper's time to
// cover the distance between two neighbours is a constant.
type sprayAndFocus struct {
	routing.Sprayer
	params *focusParams
	// seen is when each host was last seen, and infinite while it is in contact.
	seen hosts.Table[float64]
}

func prepareSprayAndFocus(p *focusParams, n *routing.Network) (ned.Factory[*sprayAndFocus], error) {
	base := p.Params
	base.DeleteDelivered = p.DeleteDelivered
	return func(m *kernel.Module) (*sprayAndFocus, error) {
		s := &sprayAndFocus{Sprayer: routing.Sprayer{Budget: int32(p.Copies), Binary: true}, params: p}
		return s, s.Init(m, &base, n, s)
	}, nil
}

func (s *sprayAndFocus) Met(n routing.Neighbor) {
	*s.seen.At(n.Router.Host().Address) = math.Inf(1)
	if peer, alike := n.Router.Policy().(*sprayAndFocus); alike && !math.IsInf(s.params.TransitTime, 1) {
		now, transit := s.Now(), s.params.TransitTime
		for mine, theirs := range s.seen.Beside(&peer.seen, math.Inf(-1)) {
			if heard := min(theirs, now) - transit; heard > *mine {
				*mine = heard
			}
		}
	}
	s.Changed()
}

func (s *sprayAndFocus) Parted(n routing.Neighbor) {
	if !slices.ContainsFunc(s.Neighbors(), func(other routing.Neighbor) bool { return other.Router == n.Router }) {
		*s.seen.At(n.Router.Host().Address) = s.Now()
		s.Changed()
	}
}

func (s *sprayAndFocus) Forward() {
	if s.Sprayer.Forward(); !s.Busy() {
		forward(&s.Base, s.movesTo)
	}
}

func (s *sprayAndFocus) movesTo(c *routing.Copy, peer *sprayAndFocus) bool {
	theirs, known := peer.seen.Get(c.To.Address)
	if c.Tickets > 1 || !known {
		return false
	}
	mine, known := s.seen.Get(c.To.Address)
	if !known {
		return true
	}
	due := mine + s.params.Threshold
	if !math.IsInf(theirs, 1) {
		return theirs > due
	}
	// The peer is with the destination, so its lead grows with time.
	if !s.Reached(due) {
		s.ForwardAt(due)
	}
	return s.Reached(due)
}

func (s *sprayAndFocus) Received(c *routing.Copy) {
	if c.Tickets > 1 {
		s.Sprayer.Received(c)
	}
}

func (s *sprayAndFocus) Sent(c *routing.Copy) {
	if c.Tickets > 1 {
		s.Sprayer.Sent(c)
	} else {
		s.Remove(c.Message, false)
	}
}
