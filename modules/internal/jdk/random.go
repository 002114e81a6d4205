// Package jdk gives the results of the few parts of Java's library that decide
// the bytes of the ONE's reports: its random generator, the orders of its hash
// tables and its number formats. It is written from their specifications and
// tested against values from OpenJDK 17.
package jdk

import "math"

// Random is java.util.Random, a 48-bit linear congruential generator.
type Random struct {
	state uint64
}

const (
	multiplier = 0x5DEECE66D
	increment  = 0xB
)

// NewRandom seeds a generator as Java's constructor does.
func NewRandom(seed int64) *Random { return &Random{uint64(seed) ^ multiplier} }

// next returns the top bits of the next 48-bit state. The bits above the state
// never reach it, so they need no clearing.
func (r *Random) next(bits uint) uint32 {
	r.state = r.state*multiplier + increment
	return uint32(r.state << 16 >> (64 - bits))
}

// Float64 is nextDouble.
func (r *Random) Float64() float64 {
	high := uint64(r.next(26))
	return float64(high<<27|uint64(r.next(27))) / (1 << 53)
}

// IntN is nextInt(n). Java has no answer past 2^31-1; a double gives one here.
func (r *Random) IntN(n int) int {
	if n > math.MaxInt32 {
		return int(r.Float64() * float64(n))
	}
	return int(r.below(uint32(n)))
}

func (r *Random) below(n uint32) uint32 {
	drawn := r.next(31)
	if n&(n-1) == 0 {
		return uint32(uint64(drawn) * uint64(n) >> 31)
	}
	// Draws from the last, incomplete multiple of n would favour small results.
	for drawn-drawn%n+n > 1<<31 {
		drawn = r.next(31)
	}
	return drawn % n
}

// Permutation fills order with what Collections.shuffle makes of 0, 1, 2, ...
// given a new generator.
func Permutation(seed int64, order []int32) {
	for i := range order {
		order[i] = int32(i)
	}
	r := *NewRandom(seed)
	for i := len(order) - 1; i > 0; i-- {
		// The usual case of below, spelt out because the tick engine lives in this loop.
		n, before := uint32(i+1), r
		j := r.next(31)
		if n&(n-1) == 0 || j >= 1<<31-n {
			again := before
			j = again.below(n)
			r = again
		} else {
			j %= n
		}
		order[i], order[j] = order[j], order[i]
	}
}

// Round is Math.round: halves go up.
func Round(x float64) int64 {
	floor := math.Floor(x)
	if x-floor >= 0.5 {
		floor++
	}
	return int64(floor)
}
