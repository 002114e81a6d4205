package stats

import "math"

// Moments summarises values in constant memory. The zero value is ready. What
// needs more values than there have been is NaN.
type Moments struct {
	count               int64
	sum, min, max, last float64
	// Welford's running mean and squared deviations, which do not cancel out.
	centre, squares float64
}

// Add takes a value.
func (m *Moments) Add(value float64) {
	if m.count++; m.count == 1 {
		m.min, m.max = value, value
	}
	m.sum, m.min, m.max, m.last = m.sum+value, min(m.min, value), max(m.max, value), value
	deviation := value - m.centre
	m.centre += deviation / float64(m.count)
	m.squares += float64(deviation * (value - m.centre))
}

// Count is the number of values.
func (m *Moments) Count() int64 { return m.count }

// Sum is 0 for no values.
func (m *Moments) Sum() float64 { return m.sum }

// Mean is the arithmetic mean.
func (m *Moments) Mean() float64 { return m.after(1, m.sum/float64(m.count)) }

// StdDev is the sample standard deviation, with n-1 in the divisor.
func (m *Moments) StdDev() float64 { return m.after(2, math.Sqrt(m.squares/float64(m.count-1))) }

// Min is the least value.
func (m *Moments) Min() float64 { return m.after(1, m.min) }

// Max is the greatest value.
func (m *Moments) Max() float64 { return m.after(1, m.max) }

// Last is the latest value.
func (m *Moments) Last() float64 { return m.after(1, m.last) }

func (m *Moments) after(needed int64, figure float64) float64 {
	if m.count < needed {
		return math.NaN()
	}
	return figure
}
