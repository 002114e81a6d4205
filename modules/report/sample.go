package report

import (
	"math"
	"slices"
)

// Sample collects values for the ONE's mean and median.
type Sample struct {
	values []float64
	sum    float64
}

// Add adds a value.
func (s *Sample) Add(value float64) { s.values, s.sum = append(s.values, value), s.sum+value }

// Count is the number of values.
func (s *Sample) Count() int { return len(s.values) }

// Mean is NaN for no values.
func (s *Sample) Mean() float64 { return s.sum / float64(len(s.values)) }

// Median is the value at index n/2 in sorted order, or NaN for no values.
func (s *Sample) Median() float64 {
	if len(s.values) == 0 {
		return math.NaN()
	}
	return nth(s.values, len(s.values)/2)
}

// nth reorders values to find the one at an index of their sorted order. Buffer
// times run into millions, and sorting them all would take longer than the run.
func nth(values []float64, index int) float64 {
	// Bad pivots cannot make it quadratic: after so many rounds it sorts.
	for rounds := 64; len(values) > 16 && rounds > 0; rounds-- {
		a, b, c := values[0], values[len(values)/2], values[len(values)-1]
		pivot := max(min(a, b), min(max(a, b), c))
		less := moveToFront(values, func(v float64) bool { return v < pivot })
		if index < less {
			values = values[:less]
			continue
		}
		notMore := less + moveToFront(values[less:], func(v float64) bool { return v == pivot })
		if index < notMore {
			return pivot
		}
		values, index = values[notMore:], index-notMore
	}
	slices.Sort(values)
	return values[index]
}

func moveToFront(values []float64, belongs func(float64) bool) (count int) {
	for i, v := range values {
		values[i], values[count] = values[count], v
		if belongs(v) {
			count++
		}
	}
	return count
}
