package hosts_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/passerby-sim/passerby/modules/routing/hosts"
)

func TestTablesAgreeWithMaps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		var tables [2]hosts.Table[int]
		plain, size := [2]map[int32]int{{}, {}}, 1+random.IntN(20)
		for step := range 40 {
			i, address := random.IntN(2), random.IntN(size)
			*tables[i].At(address) += step
			plain[i][int32(address)] += step
			if random.IntN(8) == 0 {
				for mine, theirs := range tables[i].Beside(&tables[1-i], 0) {
					*mine += theirs
				}
				for address, theirs := range plain[1-i] {
					plain[i][address] += theirs
				}
			}
			for address := range size + 1 {
				want, known := plain[i][int32(address)]
				if got, found := tables[i].Get(address); got != want || found != known {
					t.Fatalf("Get(%d) = %d, %t for %v", address, got, found, plain[i])
				}
			}
			if !slices.Equal(tables[i].Addresses(), slices.Sorted(maps.Keys(plain[i]))) {
				t.Fatalf("addresses %v for %v", tables[i].Addresses(), plain[i])
			}
		}
	}
}
