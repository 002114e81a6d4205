package routing

import (
	"strconv"
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/modules/internal/jdk"
)

// crowdedIDs fall into one bucket of tables up to a size; the last eight have
// the same hash.
func crowdedIDs(buckets uint32) (ids []string) {
	for i := 0; len(ids) < 120; i++ {
		if id := "M" + strconv.Itoa(i); jdk.Spread(jdk.StringHash(id))%buckets == 3 {
			ids = append(ids, id)
		}
	}
	alike := [2]string{"Aa", "BB"}
	for i := range 8 {
		ids = append(ids, alike[i&1]+alike[i>>1&1]+alike[i>>2]+"x")
	}
	return ids
}

// The digests are of the orders that a HashMap of OpenJDK 17 had after each of the
// same 6000 steps.
func TestCrowdedBucketsKeepJavasOrder(t *testing.T) {
	for seed, c := range []struct {
		buckets uint32
		digest  int32
	}{{16, 1772375065}, {32, -1657476853}, {64, -1686681933}, {256, -1696379005}} {
		network, ids, random := NewNetwork(nil), crowdedIDs(c.buckets), jdk.NewRandom(int64(seed))
		var b buffer
		var digest int32
		for step := range 6000 {
			m := &Message{ID: ids[random.IntN(len(ids))]}
			network.identify(m)
			if percent := []int{20, 50, 8, 90, 5, 30}[step/1000]; random.IntN(100) < percent {
				b.put(&Copy{Message: m}, &network.bufferStock)
			} else if at := b.find(m.key); at >= 0 {
				b.take(at)
			}
			var order []string
			for _, e := range b.entries {
				order = append(order, e.copy.ID)
			}
			digest = 31*digest + jdk.StringHash(strings.Join(order, " "))
		}
		if digest != c.digest || b.trees == nil {
			t.Errorf("with %d buckets the digest is %d, want %d", c.buckets, digest, c.digest)
		}
	}
}
