package routing

import (
	"cmp"
	"math"
	"slices"

	"github.com/passerby-sim/passerby/modules/internal/jdk"
)

// buffer holds a host's copies in the order of the Java HashMap that the ONE
// keeps them in. That order feeds its shuffles and breaks its ties.
type buffer struct {
	entries      []entry
	keys         keySet
	used         int64
	lastReceived float64
	arrivals     uint32
	table        jdk.HashMapTable
	trees        *trees // nil until there is one
}

// entry repeats what scans of a buffer need, to spare them the copy's memory.
type entry struct {
	copy *Copy
	key  key
	// arrival numbers the distinct times at which the buffer got a copy.
	arrival uint32
}

// bufferStock is what the buffers of a run share.
type bufferStock struct {
	spreads []uint32 // of the IDs' hashes, by key
	// outgrown are small lists, by capacity, for the next buffer that needs one.
	// Left to the collector they would be a tenth of a large run's memory.
	outgrown map[int][][]entry
}

// withRoom returns the entries in a list that has room for one more.
func (s *bufferStock) withRoom(entries []entry) []entry {
	const smallest, largestKept = 8, 256
	size := cap(entries)
	if len(entries) < size || size > largestKept {
		return entries
	}
	wanted := max(size+size/2, smallest)
	var larger []entry
	if spare := s.outgrown[wanted]; len(spare) > 0 {
		larger, s.outgrown[wanted] = spare[len(spare)-1], spare[:len(spare)-1]
	} else {
		larger = make([]entry, 0, wanted)
	}
	larger = append(larger, entries...)
	if clear(entries); size > 0 {
		s.outgrown[size] = append(s.outgrown[size], entries[:0])
	}
	return larger
}

// find gives the position of a message's copy, or -1.
func (b *buffer) find(k key) int {
	if !b.keys.has(k) {
		return -1
	}
	return slices.IndexFunc(b.entries, func(e entry) bool { return e.key == k })
}

// put stores a copy, in place of one with the same ID if there is one.
func (b *buffer) put(c *Copy, shared *bufferStock) {
	if c.Received != b.lastReceived {
		b.arrivals, b.lastReceived = b.arrivals+1, c.Received
	}
	e := entry{c, c.key, b.arrivals}
	b.used += c.Size
	if at := b.find(e.key); at >= 0 {
		b.used -= b.entries[at].copy.Size
		b.entries[at] = e
		return
	}
	b.keys.add(e.key)
	bucketOf := func(e entry) uint32 { return b.table.Bucket(shared.spreads[e.key]) }
	// Sweeping the entries is quicker than bisecting them, when they are not in the cache.
	bucket, end := bucketOf(e), len(b.entries)
	for end >= sweepStride && bucketOf(b.entries[end-sweepStride]) > bucket {
		end -= sweepStride
	}
	for end > 0 && bucketOf(b.entries[end-1]) > bucket {
		end--
	}
	start := end
	for start > 0 && bucketOf(b.entries[start-1]) == bucket {
		start--
	}
	b.entries = slices.Insert(shared.withRoom(b.entries), end, e)
	if b.trees == nil && b.table.MakesTree(end-start+1) {
		b.trees = &trees{b, shared, map[uint32]*jdk.TreeBin[entry]{}}
	}
	if b.trees != nil {
		b.trees.appended(bucket, b.entries[start:end+1])
	}
	if b.table.Inserted(len(b.entries), end-start+1) {
		slices.SortStableFunc(b.entries, func(x, y entry) int { return cmp.Compare(bucketOf(x), bucketOf(y)) })
		if b.trees != nil {
			b.trees.split()
		}
	}
}

// sweepStride is the number of entries in a cache line.
const sweepStride = 4

func (b *buffer) take(at int) *Copy {
	e := b.entries[at]
	c := e.copy
	if b.entries = slices.Delete(b.entries, at, at+1); b.trees != nil {
		b.trees.removed(e)
	}
	b.keys.remove(c.key)
	b.used -= c.Size
	return c
}

// oldest gives the position of the copy received first, or -1. It spares one key.
func (b *buffer) oldest(spared key) int {
	oldest, arrival := -1, uint32(math.MaxUint32)
	for i, e := range b.entries {
		if e.arrival < arrival && e.key != spared {
			oldest, arrival = i, e.arrival
		}
	}
	return oldest
}
