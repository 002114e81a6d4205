package traffic

import (
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
)

// addresses is a range that leaves out its end. An empty one means its first.
type addresses struct{ first, end int }

func (a addresses) count() int           { return max(a.end-a.first, 1) }
func (a addresses) has(address int) bool { return address >= a.first && address < a.first+a.count() }

func (a addresses) draw(random world.Random) int {
	return int(drawWhole(random, ned.Range{Min: float64(a.first), Max: float64(a.end)}))
}

func addressRange(param string, ends []int, fallback addresses, hosts int) (addresses, error) {
	a := fallback
	if len(ends) == 2 {
		a = addresses{ends[0], ends[1]}
	}
	switch {
	case hosts == 0:
		return a, ned.Invalid(param, "the network has no hosts")
	case a.first > a.end:
		return a, ned.Invalid(param, "the minimum is above the maximum in %v", ends)
	case a.first+a.count() > hosts:
		return a, ned.Invalid(param, "reaches host %d, but the last is %d; the upper end can be at most %d",
			a.first+a.count()-1, hosts-1, hosts)
	}
	return a, nil
}
