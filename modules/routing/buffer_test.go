package routing

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestKeySetAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		var sets [3]keySet
		plain := [3]map[key]bool{{}, {}, {}}
		pool := make([]key, 1+random.IntN(12))
		for i := range pool {
			pool[i] = key(random.IntN(400))
		}
		for range 100 {
			at, k := random.IntN(3), pool[random.IntN(len(pool))]
			if plain[at][k] = random.IntN(2) == 0; plain[at][k] {
				sets[at].add(k)
			} else {
				sets[at].remove(k)
			}
			intersects, within := false, true
			for _, k := range pool {
				if sets[at].has(k) != plain[at][k] {
					t.Fatalf("has(%d) is wrong for %v", k, plain[at])
				}
				intersects = intersects || plain[0][k] && plain[1][k]
				within = within && (!plain[0][k] || plain[1][k] || plain[2][k])
			}
			if sets[0].intersects(&sets[1]) != intersects || sets[0].within(&sets[1], &sets[2]) != within {
				t.Fatalf("intersects or within is wrong for %v", plain)
			}
		}
	}
}

// chainedTable is a hash table as Java's is specified to grow, without its trees.
type chainedTable struct {
	buckets [][]*Copy
	spreads []uint32
}

func (c *chainedTable) bucketOf(k key) *[]*Copy { return &c.buckets[int(c.spreads[k])%len(c.buckets)] }
func (c *chainedTable) all() []*Copy            { return slices.Concat(c.buckets...) }

func (c *chainedTable) put(added *Copy) {
	bucket := c.bucketOf(added.key)
	if at := slices.IndexFunc(*bucket, func(old *Copy) bool { return old.key == added.key }); at >= 0 {
		(*bucket)[at] = added
		return
	}
	*bucket = append(*bucket, added)
	if all := c.all(); len(all) > len(c.buckets)*3/4 {
		c.buckets = make([][]*Copy, 2*len(c.buckets))
		for _, each := range all {
			*c.bucketOf(each.key) = append(*c.bucketOf(each.key), each)
		}
	}
}

func TestBufferKeepsTheOrderOfAHashTable(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 30 {
		spreads := make([]uint32, 5+random.IntN(120))
		for i := range spreads {
			spreads[i] = random.Uint32() >> 1
		}
		var b buffer
		stock := &bufferStock{spreads: spreads, outgrown: map[int][][]entry{}}
		plain := chainedTable{make([][]*Copy, 16), spreads}
		for step := range 300 {
			k := key(random.IntN(len(spreads)))
			if at := b.find(k); at >= 0 && random.IntN(2) == 0 {
				taken := b.take(at)
				*plain.bucketOf(k) = slices.DeleteFunc(*plain.bucketOf(k), func(c *Copy) bool { return c == taken })
			} else {
				c := &Copy{Message: &Message{key: k, Size: random.Int64N(100)}, Received: float64(step / 3)}
				b.put(c, stock)
				plain.put(c)
			}
			want, used := plain.all(), int64(0)
			for _, c := range want {
				used += c.Size
			}
			if !slices.EqualFunc(b.entries, want, func(e entry, c *Copy) bool { return e.copy == c }) || b.used != used {
				t.Fatalf("the buffer differs after step %d", step)
			}
			if len(want) > 0 && b.entries[b.oldest(-1)].copy != slices.MinFunc(want, byArrival) {
				t.Fatalf("the oldest differs after step %d", step)
			}
		}
	}
}
