package routing

import (
	"cmp"
	"slices"

	"github.com/passerby-sim/passerby/modules/internal/jdk"
)

// buffer holds a host's copies in the order of the Java HashMap that the ONE
// keeps them in. That order feeds its shuffles and breaks its ties.
type buffer struct {
	entries []entry
	keys    keySet
	used    int64
	table   jdk.HashMapTable
}

// entry repeats what scans of a buffer need, to spare them the copy's memory.
type entry struct {
	copy     *Copy
	received float64
	key      key
	spread   uint32
}

// bucketStart is the position of the first entry in or after a bucket.
func (b *buffer) bucketStart(bucket uint32) int {
	low, high := 0, len(b.entries)
	for low < high {
		if middle := (low + high) / 2; b.table.Bucket(b.entries[middle].spread) < bucket {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// find gives the position of a message's copy, or -1.
func (b *buffer) find(m *Message) int {
	if !b.keys.has(m.key) {
		return -1
	}
	at := b.bucketStart(b.table.Bucket(m.spread))
	for b.entries[at].key != m.key {
		at++
	}
	return at
}

// put stores a copy, in place of one with the same ID if there is one.
func (b *buffer) put(c *Copy) {
	e := entry{c, c.Received, c.key, c.spread}
	b.used += c.Size
	if at := b.find(c.Message); at >= 0 {
		b.used -= b.entries[at].copy.Size
		b.entries[at] = e
		return
	}
	bucket := b.table.Bucket(e.spread)
	start := b.bucketStart(bucket)
	end := start
	for end < len(b.entries) && b.table.Bucket(b.entries[end].spread) == bucket {
		end++
	}
	b.entries = slices.Insert(b.entries, end, e)
	b.keys.add(e.key)
	if b.table.Inserted(len(b.entries), end-start+1) {
		slices.SortStableFunc(b.entries, func(x, y entry) int {
			return cmp.Compare(b.table.Bucket(x.spread), b.table.Bucket(y.spread))
		})
	}
}

func (b *buffer) take(at int) *Copy {
	c := b.entries[at].copy
	b.entries = slices.Delete(b.entries, at, at+1)
	b.keys.remove(c.key)
	b.used -= c.Size
	return c
}

// oldest gives the position of the copy received first, or -1. It spares one key.
func (b *buffer) oldest(spared key) int {
	oldest, received := -1, 0.0
	for i := range b.entries {
		if e := &b.entries[i]; (e.received < received || oldest < 0) && e.key != spared {
			oldest, received = i, e.received
		}
	}
	return oldest
}
