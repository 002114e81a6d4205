// Package hosts keeps what a router knows of other hosts, in memory that grows
// with what it knows rather than with the network.
package hosts

import (
	"iter"
	"slices"
)

// Table has a value for some addresses. The zero Table is empty.
type Table[V any] struct {
	addresses []int32 // ascending
	values    []V
}

// search only bisects as many entries as there are gaps, so a full table is an array.
func (t *Table[V]) search(address int) (at int, found bool) {
	size := len(t.addresses)
	if size == 0 || address > int(t.addresses[size-1]) {
		return size, false
	}
	gaps := int(t.addresses[size-1]) + 1 - size
	low, high := max(address-gaps, 0), min(address+1, size)
	at, found = slices.BinarySearch(t.addresses[low:high], int32(address))
	return low + at, found
}

// Get gives the value for an address, or the zero value if there is none.
func (t *Table[V]) Get(address int) (value V, found bool) {
	at, found := t.search(address)
	if found {
		value = t.values[at]
	}
	return value, found
}

// At points to the value for an address, until the table next grows. A new
// value is zero.
func (t *Table[V]) At(address int) *V {
	at, found := t.search(address)
	if !found {
		var zero V
		t.addresses, t.values = slices.Insert(t.addresses, at, int32(address)), slices.Insert(t.values, at, zero)
	}
	return &t.values[at]
}

// Addresses are in ascending order. Do not modify the list.
func (t *Table[V]) Addresses() []int32 { return t.addresses }

// Values are in the order of Addresses, and may be changed in place.
func (t *Table[V]) Values() []V { return t.values }

// Beside pairs each value of another table with this table's for the same
// address. It first adds the addresses that are missing here, with a blank.
func (t *Table[V]) Beside(other *Table[V], blank V) iter.Seq2[*V, V] {
	return func(yield func(*V, V) bool) {
		t.cover(other.addresses, blank)
		at := 0
		for i, address := range other.addresses {
			for t.addresses[at] != address {
				at++
			}
			if !yield(&t.values[at], other.values[i]) {
				return
			}
			at++
		}
	}
}

func (t *Table[V]) cover(addresses []int32, blank V) {
	missing := len(addresses) - Common(t.addresses, addresses)
	if missing == 0 {
		return
	}
	old, size := len(t.addresses)-1, len(t.addresses)+missing
	t.addresses, t.values = slices.Grow(t.addresses, missing)[:size], slices.Grow(t.values, missing)[:size]
	// Merging from the end moves each entry once.
	for to, next := size-1, len(addresses)-1; to > old; to-- {
		if old < 0 || t.addresses[old] < addresses[next] {
			t.addresses[to], t.values[to] = addresses[next], blank
			next--
			continue
		}
		if t.addresses[old] == addresses[next] {
			next--
		}
		t.addresses[to], t.values[to] = t.addresses[old], t.values[old]
		old--
	}
}

// Common counts the addresses that are in both of two ascending lists.
func Common(a, b []int32) (count int) {
	if full := len(a); full > 0 && int(a[full-1]) == full-1 {
		count, _ = slices.BinarySearch(b, int32(full))
		return count
	}
	for i, j := 0, 0; i < len(a) && j < len(b); {
		x, y := a[i], b[j]
		if x == y {
			count++
		}
		if x <= y {
			i++
		}
		if y <= x {
			j++
		}
	}
	return count
}
