package stats

import (
	"maps"
	"math"
	"slices"
)

// quantileSketch counts values rounded to 11 significant bits. That is an error
// of at most 2^-11 (0.05%), and none for whole numbers up to 2048. It holds at
// most 1024 counts for each power of two that the values span.
type quantileSketch map[float64]int64

const droppedBits = 53 - 11

func (s quantileSketch) add(value float64) {
	rounded := (math.Float64bits(value) + 1<<(droppedBits-1)) >> droppedBits << droppedBits
	s[math.Float64frombits(rounded)]++
}

// quantiles gives, for each share, the least value that at least that share of
// the values do not exceed. The extremes are known exactly, from the moments.
func (s quantileSketch) quantiles(shares []float64, of *Moments) (found []float64) {
	values := slices.Sorted(maps.Keys(s))
	for _, share := range shares {
		// In floats 0.07 of 100 is a little more than 7.
		rank := int64(math.Ceil(share * float64(of.Count()) * (1 - 1e-15)))
		switch {
		case rank <= 1:
			found = append(found, of.Min())
		case rank >= of.Count():
			found = append(found, of.Max())
		default:
			at := 0
			for ; rank > s[values[at]]; at++ {
				rank -= s[values[at]]
			}
			found = append(found, min(max(values[at], of.Min()), of.Max()))
		}
	}
	return found
}
