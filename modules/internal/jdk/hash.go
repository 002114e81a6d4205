package jdk

import (
	"math"
	"slices"
	"unicode/utf16"
)

// StringHash is String.hashCode.
func StringHash(text string) (hash int32) {
	for _, char := range text {
		if char > math.MaxUint16 {
			high, low := utf16.EncodeRune(char)
			hash, char = 31*hash+high, low
		}
		hash = 31*hash + char
	}
	return hash
}

// Spread is what HashMap makes of a hash before it takes the low bits.
func Spread(hash int32) uint32 { return uint32(hash) ^ uint32(hash)>>16 }

// HashMapTable follows the size of a HashMap's table. The map iterates by
// bucket and, within a bucket, in order of insertion, unless that is a [TreeBin].
type HashMapTable struct {
	doublings uint8
}

// Bucket is where a spread hash lies in the present table.
func (t HashMapTable) Bucket(spread uint32) uint32 { return spread & uint32(t.Buckets()-1) }

// Buckets is the size of the table.
func (t HashMapTable) Buckets() int { return 16 << t.doublings }

const largestPlainBucket, smallestTableWithTrees = 8, 64

// MakesTree reports whether a plain bucket that has just grown to a size becomes
// a tree. Ask before [HashMapTable.Inserted].
func (t HashMapTable) MakesTree(inBucket int) bool {
	return inBucket > largestPlainBucket && t.Buckets() >= smallestTableWithTrees
}

// Inserted notes a new key, given the sizes of the map and of the key's bucket
// with it, and reports whether the table grew. It never shrinks.
func (t *HashMapTable) Inserted(size, inBucket int) (grew bool) {
	before := t.doublings
	if inBucket > largestPlainBucket && t.Buckets() < smallestTableWithTrees {
		t.doublings++
	}
	if size > t.Buckets()/4*3 {
		t.doublings++
	}
	return t.doublings != before
}

// HashtableOrder gives the order in which a Hashtable iterates over distinct
// keys that were inserted with these hashes.
func HashtableOrder(hashes []int32) []int32 {
	// Chains link keys by their position plus one; new keys go to the front.
	heads, next := make([]int32, 11), make([]int32, len(hashes))
	insert := func(key int32) {
		head := &heads[int(hashes[key]&math.MaxInt32)%len(heads)]
		next[key], *head = *head, key+1
	}
	order := make([]int32, 0, len(hashes))
	iterate := func() []int32 {
		order = order[:0]
		for _, head := range slices.Backward(heads) {
			for link := head; link != 0; link = next[link-1] {
				order = append(order, link-1)
			}
		}
		return order
	}
	for count := range hashes {
		if count >= int(float32(len(heads))*0.75) {
			moved := iterate()
			heads = make([]int32, 2*len(heads)+1)
			for _, key := range moved {
				insert(key)
			}
		}
		insert(int32(count))
	}
	return iterate()
}
