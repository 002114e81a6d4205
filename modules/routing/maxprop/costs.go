package maxprop

import (
	"math"
	"slices"

	"github.com/passerby-sim/passerby/modules/internal/frontier"
	"github.com/passerby-sim/passerby/modules/routing/hosts"
)

// costsFrom are the costs from a carrier to the buffer's destinations. They hold
// until the next meeting.
type costsFrom struct {
	carrier int
	to      hosts.Table[float64]
}

// cost is that of the cheapest path, on which each hop costs the likelihood that
// it is not the next meeting. It is infinite if no path is known.
func (r *router) cost(carrier, destination int) float64 {
	at := slices.IndexFunc(r.costs, func(c costsFrom) bool { return c.carrier == carrier })
	if at < 0 {
		at, r.costs = len(r.costs), append(r.costs, costsFrom{carrier: carrier})
	}
	costs := &r.costs[at].to
	cost, known := costs.Get(destination)
	if !known {
		for c := range r.Copies() {
			costs.At(c.To.Address)
		}
		r.search.run(&r.heard, carrier, costs, len(r.world.Hosts()))
		cost, _ = costs.Get(destination)
	}
	return cost
}

// search is Dijkstra's, cut short where it cannot lower the cost to any destination.
type search struct {
	// cost is by address, and infinite between runs.
	cost    []float64
	reached []int
	open    frontier.Heap
}

// run fills in the costs to the addresses of a table. All addresses are below size.
func (s *search) run(heard *hosts.Table[*likelihoods], from int, to *hosts.Table[float64], size int) {
	for len(s.cost) < size {
		s.cost = append(s.cost, math.Inf(1))
	}
	s.open, s.reached = s.open[:0], s.reached[:0]
	s.reach(from, 0)
	// bound is the cost, so far, to the dearest destination.
	bound, dearest := s.dearest(to.Addresses())
	for len(s.open) > 0 {
		here := s.open.Pop()
		if here.Distance >= bound {
			break
		}
		l, _ := heard.Get(int(here.Node))
		if l == nil || here.Distance > s.cost[here.Node] {
			continue
		}
		for _, next := range l.next {
			cost := here.Distance + (1 - next.p)
			if cost >= bound {
				break
			}
			if cost < s.cost[next.address] {
				s.reach(next.address, cost)
			}
		}
		if s.cost[dearest] < bound {
			bound, dearest = s.dearest(to.Addresses())
		}
	}
	for i, address := range to.Addresses() {
		to.Values()[i] = s.cost[address]
	}
	for _, address := range s.reached {
		s.cost[address] = math.Inf(1)
	}
}

func (s *search) reach(address int, cost float64) {
	s.cost[address], s.reached = cost, append(s.reached, address)
	s.open.Push(frontier.Candidate{Estimate: cost, Distance: cost, Node: int32(address)})
}

func (s *search) dearest(destinations []int32) (cost float64, address int32) {
	for _, d := range destinations {
		if s.cost[d] > cost {
			cost, address = s.cost[d], d
		}
	}
	return cost, address
}
