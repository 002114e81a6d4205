package routing

import (
	"cmp"
	"sort"

	"github.com/passerby-sim/passerby/modules/internal/jdk"
)

// trees follows the buckets of a buffer that Java would have made trees. That
// takes nine IDs in one bucket, which buffers of several hundred do reach.
type trees struct {
	buffer   *buffer
	shared   *bufferStock
	byBucket map[uint32]*jdk.TreeBin[entry]
}

func (t *trees) bucketOf(e entry) uint32 { return t.buffer.table.Bucket(t.shared.spreads[e.key]) }

func (t *trees) compare(a, b entry) int {
	return cmp.Or(cmp.Compare(int32(t.shared.spreads[a.key]), int32(t.shared.spreads[b.key])), cmp.Compare(a.copy.ID, b.copy.ID))
}

func (t *trees) entriesIn(bucket uint32) []entry {
	entries := t.buffer.entries
	from := func(bucket uint32) int {
		return sort.Search(len(entries), func(i int) bool { return t.bucketOf(entries[i]) >= bucket })
	}
	return entries[from(bucket):from(bucket+1)]
}

// appended follows an entry that has been put at the end of its bucket.
func (t *trees) appended(bucket uint32, entries []entry) {
	if tree := t.byBucket[bucket]; tree != nil {
		tree.Appended(entries)
	} else if t.buffer.table.MakesTree(len(entries)) {
		t.byBucket[bucket] = jdk.NewTreeBin(entries, t.compare)
	}
}

func (t *trees) removed(e entry) {
	bucket := t.bucketOf(e)
	if tree := t.byBucket[bucket]; tree != nil && !tree.Removed(e, t.entriesIn(bucket)) {
		delete(t.byBucket, bucket)
	}
}

// split follows a table that has doubled.
func (t *trees) split() {
	before := t.byBucket
	t.byBucket = map[uint32]*jdk.TreeBin[entry]{}
	for low, tree := range before {
		high := low + uint32(t.buffer.table.Buckets()/2)
		for bucket, other := range map[uint32]uint32{low: high, high: low} {
			switch entries := t.entriesIn(bucket); {
			case len(entries) <= jdk.LargestPlainHalf:
			case len(t.entriesIn(other)) == 0:
				t.byBucket[bucket] = tree
			default:
				t.byBucket[bucket] = jdk.NewTreeBin(entries, t.compare)
			}
		}
	}
}
