package periodic

import "github.com/passerby-sim/passerby/modules/internal/jdk"

// hostOrder is the order of hosts in a pass. For each pass the ONE shuffles the
// previous order with a generator seeded by the rounded time, so all passes of
// one second apply the same permutation. It is applied lazily: one host's rank
// costs a look-up per pass owed, and the debt is settled once a second.
type hostOrder struct {
	shuffled bool
	eager    bool // settle after every pass

	ranks  []int32 // by address, as of the last settling
	moveTo []int32 // the permutation, from old rank to new
	second int64   // whose permutation that is
	owed   int
	// lookUps made since the last settling; past a point settling is cheaper.
	lookUps int
	scratch [2][]int32
}

func (o *hostOrder) reshuffle(now float64, hosts int) {
	if !o.shuffled {
		return
	}
	if second := jdk.Round(now); second != o.second || hosts != len(o.ranks) {
		o.settle()
		for len(o.ranks) < hosts { // newcomers go last
			o.ranks, o.moveTo = append(o.ranks, int32(len(o.ranks))), append(o.moveTo, 0)
			o.scratch[0], o.scratch[1] = append(o.scratch[0], 0), append(o.scratch[1], 0)
		}
		o.second = second
		jdk.Permutation(second, o.scratch[0])
		for to, from := range o.scratch[0] {
			o.moveTo[from] = int32(to)
		}
	}
	if o.owed++; o.eager {
		o.settle()
	}
}

func (o *hostOrder) rank(host int) int {
	if !o.shuffled {
		return host
	}
	if o.lookUps += o.owed; o.lookUps > len(o.ranks) {
		o.settle()
	}
	rank := o.ranks[host]
	for range o.owed {
		rank = o.moveTo[rank]
	}
	return int(rank)
}

// settle applies the permutation as often as is owed, by repeated squaring.
func (o *hostOrder) settle() {
	power := o.moveTo
	for round := 0; o.owed > 0; round++ {
		if o.owed&1 == 1 {
			compose(o.ranks, o.ranks, power)
		}
		if o.owed >>= 1; o.owed > 0 {
			compose(o.scratch[round&1], power, power)
			power = o.scratch[round&1]
		}
	}
	o.lookUps = 0
}

func compose(result, first, then []int32) {
	result = result[:len(first)]
	for i, rank := range first {
		result[i] = then[rank]
	}
}
