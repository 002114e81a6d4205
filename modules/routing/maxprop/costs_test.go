package maxprop

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/passerby-sim/passerby/modules/routing/hosts"
)

func TestTheSearchAgreesWithRelaxingEveryEdge(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var s search
	for range 300 {
		size := 2 + random.IntN(20)
		var heard hosts.Table[*likelihoods]
		for range random.IntN(120) {
			l := heard.At(random.IntN(size))
			*l = (*l).after(random.IntN(size), 0, 2*random.Float64(), 0)
		}
		want := slices.Repeat([]float64{math.Inf(1)}, size)
		want[0] = 0
		for range size {
			for i, from := range heard.Addresses() {
				for _, next := range heard.Values()[i].next {
					want[next.address] = min(want[next.address], want[from]+(1-next.p))
				}
			}
		}
		var got hosts.Table[float64]
		for range 1 + random.IntN(5) {
			got.At(random.IntN(size))
		}
		s.run(&heard, 0, &got, size)
		for i, address := range got.Addresses() {
			if got.Values()[i] != want[address] {
				t.Fatalf("the cost to %d is %g, want %g", address, got.Values()[i], want[address])
			}
		}
	}
}
