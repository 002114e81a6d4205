package jdk

import (
	"iter"
	"slices"
)

// HashMap is a map that iterates in the order of Java's, unless a bucket would
// be a [TreeBin]. Each call gives the key's Java hash. The zero value is empty.
type HashMap[K comparable, V any] struct {
	buckets [][]hashEntry[K, V]
	table   HashMapTable
	size    int
}

type hashEntry[K comparable, V any] struct {
	key    K
	spread uint32
	value  V
}

func (m *HashMap[K, V]) find(key K, hash int32) (bucket *[]hashEntry[K, V], at int) {
	if m.buckets == nil {
		m.rehash()
	}
	bucket = &m.buckets[m.table.Bucket(Spread(hash))]
	return bucket, slices.IndexFunc(*bucket, func(e hashEntry[K, V]) bool { return e.key == key })
}

// At points to a key's value until the map next changes. A new key gets the zero value.
func (m *HashMap[K, V]) At(key K, hash int32) *V {
	bucket, at := m.find(key, hash)
	if at < 0 {
		*bucket = append(*bucket, hashEntry[K, V]{key: key, spread: Spread(hash)})
		if m.size++; m.table.Inserted(m.size, len(*bucket)) {
			m.rehash()
		}
		bucket, at = m.find(key, hash)
	}
	return &(*bucket)[at].value
}

// Remove takes a key out, if it is there.
func (m *HashMap[K, V]) Remove(key K, hash int32) (value V, found bool) {
	bucket, at := m.find(key, hash)
	if at < 0 {
		return value, false
	}
	value = (*bucket)[at].value
	*bucket, m.size = slices.Delete(*bucket, at, at+1), m.size-1
	return value, true
}

func (m *HashMap[K, V]) rehash() {
	old := m.buckets
	m.buckets = make([][]hashEntry[K, V], m.table.Buckets())
	for _, bucket := range old {
		for _, e := range bucket {
			to := &m.buckets[m.table.Bucket(e.spread)]
			*to = append(*to, e)
		}
	}
}

// All goes through the keys and values. Do not change the map meanwhile.
func (m *HashMap[K, V]) All() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		for _, bucket := range m.buckets {
			for _, e := range bucket {
				if !yield(e.key, e.value) {
					return
				}
			}
		}
	}
}
