package traffic

import (
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
)

// Addresses is a range that leaves out its end. An empty one means its first.
type Addresses struct{ First, End int }

// Count is how many there are.
func (a Addresses) Count() int { return max(a.End-a.First, 1) }

// Has reports whether an address is in the range.
func (a Addresses) Has(address int) bool { return address >= a.First && address < a.First+a.Count() }

// Only reports whether an address is all that the range has.
func (a Addresses) Only(address int) bool { return a.Count() == 1 && a.First == address }

// Draw picks one.
func (a Addresses) Draw(random world.Random) int {
	return int(drawWhole(random, ned.Range{Min: float64(a.First), Max: float64(a.End)}))
}

// DrawOther picks one that is not own. There must be such a one.
func (a Addresses) DrawOther(random world.Random, own int) int {
	for {
		if address := a.Draw(random); address != own {
			return address
		}
	}
}

func (a Addresses) shuffled(random world.Random) []int {
	all := make([]int, a.Count())
	for i := range all {
		all[i] = a.First + i
	}
	for i := len(all) - 1; i > 0; i-- {
		other := random.IntN(i + 1)
		all[i], all[other] = all[other], all[i]
	}
	return all
}

// AddressRange checks a parameter that has a range's two ends, or none, against
// the number of hosts.
func AddressRange(param string, ends []int, fallback Addresses, hosts int) (Addresses, error) {
	a := fallback
	if len(ends) == 2 {
		a = Addresses{ends[0], ends[1]}
	}
	switch {
	case hosts == 0:
		return a, ned.Invalid(param, "the network has no hosts")
	case a.First > a.End:
		return a, ned.Invalid(param, "the minimum is above the maximum in %v", ends)
	case a.First+a.Count() > hosts:
		return a, ned.Invalid(param, "reaches host %d, but the last is %d; the upper end can be at most %d",
			a.First+a.Count()-1, hosts-1, hosts)
	}
	return a, nil
}
