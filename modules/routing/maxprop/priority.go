package maxprop

import (
	"cmp"

	"github.com/passerby-sim/passerby/modules/routing"
)

type offer = routing.Rated[priority]

// priority places a copy in the order of sending, which is that of dropping reversed.
type priority struct {
	cost float64
	hops int
}

// headStart is the cost of a copy with fewer hops than the threshold.
const headStart = -1

func (r *router) priorityOf(c *routing.Copy, carrier *routing.Base, threshold int) priority {
	hops := c.Hops()
	if hops < threshold {
		return priority{headStart, hops}
	}
	return priority{r.cost(carrier.Host().Address, c.To.Address), hops}
}

func (r *router) compare(a, b offer) int {
	if a.Rating != b.Rating || a.Rating.cost == headStart {
		return cmp.Or(cmp.Compare(a.Rating.cost, b.Rating.cost), cmp.Compare(a.Rating.hops, b.Rating.hops))
	}
	return r.CompareInQueue(a.Copy, b.Copy)
}

// threshold is the hop count under which copies get a head start. They get about
// what a contact carries, but less as that comes to fill the buffer.
func (r *router) threshold() int {
	typical := r.opportunities.mean
	portion := min(float64(typical), r.BufferSize()-float64(typical))
	if portion <= 0 {
		return 0
	}
	r.bytesByHops = r.bytesByHops[:0]
	for c := range r.Copies() {
		hops := c.Hops()
		for len(r.bytesByHops) <= hops {
			r.bytesByHops = append(r.bytesByHops, 0)
		}
		r.bytesByHops[hops] += c.Size
	}
	for hops, bytes := range r.bytesByHops {
		if portion -= float64(bytes); portion <= 0 {
			return hops + 1
		}
	}
	return len(r.bytesByHops)
}

// opportunities averages the bytes of those of the last contacts that carried any.
type opportunities struct {
	last [10]int64
	next int
	mean int64
}

func (o *opportunities) add(bytes int64) {
	o.last[o.next], o.next = bytes, (o.next+1)%len(o.last)
	var sum, count int64
	for _, carried := range o.last {
		if carried > 0 {
			sum, count = sum+carried, count+1
		}
	}
	o.mean = sum / max(count, 1)
}
