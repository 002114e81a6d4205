package kernel

import (
	"math"
	"strconv"
)

// Time is a simulated instant or duration in nanoseconds.
type Time int64

// Units of simulated time.
const (
	Nanosecond  Time = 1
	Microsecond      = 1000 * Nanosecond
	Millisecond      = 1000 * Microsecond
	Second           = 1000 * Millisecond
)

// Never is later than any event: about 292 years.
const Never Time = math.MaxInt64

// FromSeconds rounds to the nearest nanosecond. Values out of range,
// infinities included, become Never or -Never.
func FromSeconds(seconds float64) Time {
	nanos := math.RoundToEven(seconds * float64(Second))
	switch {
	case nanos >= float64(Never):
		return Never
	case nanos <= -float64(Never):
		return -Never
	}
	return Time(nanos)
}

// Seconds converts to seconds.
func (t Time) Seconds() float64 { return float64(t) / float64(Second) }

// String gives the time in seconds, such as "1.5s".
func (t Time) String() string { return strconv.FormatFloat(t.Seconds(), 'f', -1, 64) + "s" }

// plus saturates, so that a delay of Never does not wrap into the past.
func (t Time) plus(delay Time) Time {
	if sum := t + delay; delay < 0 || sum >= t {
		return sum
	}
	return Never
}
