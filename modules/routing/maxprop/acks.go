package maxprop

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/passerby-sim/passerby/modules/internal/jdk"
	"github.com/passerby-sim/passerby/modules/routing"
)

// acks are the keys of the messages known to be delivered.
type acks struct {
	words []uint64
	// order and table follow the ONE's HashSet, which decides the order of removals.
	order []int32
	table jdk.HashMapTable
}

func (a *acks) word(index int) uint64 {
	if index < len(a.words) {
		return a.words[index]
	}
	return 0
}

func (a *acks) has(key int) bool { return a.word(key>>6)&(1<<(key&63)) != 0 }

func (a *acks) add(key int) {
	if a.has(key) {
		return
	}
	for len(a.words) <= key>>6 {
		a.words = append(a.words, 0)
	}
	a.words[key>>6] |= 1 << (key & 63)
	a.order = append(a.order, int32(key))
	a.table.Inserted(len(a.order), 1)
}

func (a *acks) learn(other *acks) {
	missing := 0
	for i, word := range other.words {
		missing += bits.OnesCount64(word &^ a.word(i))
	}
	// News is mostly near the end of the other's list.
	first := len(other.order)
	for missing > 0 {
		if first--; !a.has(int(other.order[first])) {
			missing--
		}
	}
	for _, key := range other.order[first:] {
		a.add(int(key))
	}
}

// sort puts acknowledged copies in the order of removal.
func (a *acks) sort(copies []*routing.Copy) {
	bucket := func(c *routing.Copy) uint32 { return a.table.Bucket(jdk.Spread(jdk.StringHash(c.ID))) }
	slices.SortFunc(copies, func(c, d *routing.Copy) int {
		if order := cmp.Compare(bucket(c), bucket(d)); order != 0 {
			return order
		}
		return cmp.Compare(slices.Index(a.order, int32(c.Key())), slices.Index(a.order, int32(d.Key())))
	})
}
