package stats

import (
	"math"
	"sort"

	"github.com/passerby-sim/passerby/modules/results"
)

// histogram counts values exactly.
type histogram interface {
	add(value float64)
	bins() []results.Bin
}

// fixedBins has the edges that the user gave.
type fixedBins struct {
	edges  []float64
	counts []int64 // one more than edges
}

func newFixedBins(edges []float64) *fixedBins {
	return &fixedBins{edges, make([]int64, len(edges)+1)}
}

func (h *fixedBins) add(value float64) {
	h.counts[sort.Search(len(h.edges), func(i int) bool { return h.edges[i] > value })]++
}

func (h *fixedBins) bins() (bins []results.Bin) {
	lower := math.Inf(-1)
	for i, upper := range h.edges {
		bins, lower = append(bins, results.Bin{Lower: lower, Upper: upper, Count: h.counts[i]}), upper
	}
	return append(bins, results.Bin{Lower: lower, Upper: math.Inf(1), Count: h.counts[len(h.edges)]})
}

// growingBins widens its bins as the values spread, through 1, 5, 10, 50 and so
// on. Each width is a multiple of the one before, so bins merge without error.
type growingBins struct {
	// A bin is digit × 10^exponent wide, and bin i begins at i times that.
	digit, exponent int
	counts          map[int64]int64
	min, max        float64
	below, above    int64
}

const (
	maxBins = 100
	// Bins stay wide enough, beside their edges, for floats to tell the edges apart.
	maxBinIndex = 1e12
	// Values beyond this, infinities among them, go to the outer bins.
	largestBinned  = 1e21
	finestExponent = -12
)

func newGrowingBins(whole bool) *growingBins {
	h := &growingBins{digit: 1, exponent: finestExponent, counts: map[int64]int64{}, min: math.Inf(1), max: math.Inf(-1)}
	if whole {
		h.exponent = 0
	}
	return h
}

// edge rounds once, so it is the float nearest to the decimal, at any width.
func (h *growingBins) edge(i int64) float64 {
	if h.exponent < 0 {
		return float64(i*int64(h.digit)) / math.Pow10(-h.exponent)
	}
	return float64(i*int64(h.digit)) * math.Pow10(h.exponent)
}

// index lets the edges decide, not a rounded quotient: 0.3/0.1 is below 3.
func (h *growingBins) index(value float64) int64 {
	i := int64(math.Round(value / h.edge(1)))
	if value < h.edge(i) {
		i--
	}
	return i
}

func (h *growingBins) add(value float64) {
	switch {
	case value >= largestBinned:
		h.above++
		return
	case value <= -largestBinned:
		h.below++
		return
	case value < h.min || value > h.max:
		h.min, h.max = min(h.min, value), max(h.max, value)
		for max(-h.min, h.max)/h.edge(1) > maxBinIndex || h.index(h.max)-h.index(h.min) >= maxBins {
			h.widen()
		}
	}
	h.counts[h.index(value)]++
}

func (h *growingBins) widen() {
	narrow := *h
	if h.counts = make(map[int64]int64, len(narrow.counts)); h.digit == 1 {
		h.digit = 5
	} else {
		h.digit, h.exponent = 1, h.exponent+1
	}
	for i, count := range narrow.counts {
		h.counts[h.index(narrow.edge(i))] += count
	}
}

func (h *growingBins) bins() []results.Bin {
	first, last := int64(0), int64(0)
	if len(h.counts) > 0 {
		first, last = h.index(h.min), h.index(h.max)
	} else if h.below+h.above == 0 {
		return nil
	}
	fixed := fixedBins{edges: []float64{h.edge(first)}, counts: []int64{h.below}}
	for i := first; i <= last; i++ {
		fixed.edges, fixed.counts = append(fixed.edges, h.edge(i+1)), append(fixed.counts, h.counts[i])
	}
	fixed.counts = append(fixed.counts, h.above)
	return fixed.bins()
}
