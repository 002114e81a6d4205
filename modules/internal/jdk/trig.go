package jdk

import "math"

// SinCos rounds the sine and cosine of an angle of a few turns correctly, as
// Java's nearly always are. Go's are often a bit off, and differ between machines.
func SinCos(angle float64) (sin, cos float64) {
	const halfPi, halfPiRest = math.Pi / 2, 6.123233995736766e-17
	quarters := math.Round(angle / halfPi)
	x := wide{hi: angle}.plus(wide{halfPi, halfPiRest}.times(wide{hi: -quarters}))
	square := x.times(x).times(wide{hi: -1})
	// Taylor's series, from the last term that counts within an eighth of a turn.
	s, c := wide{hi: 1}, wide{hi: 1}
	for n := 20.0; n > 0; n -= 2 {
		s, c = s.times(square).over(n*(n+1)).plus(wide{hi: 1}), c.times(square).over(n*(n-1)).plus(wide{hi: 1})
	}
	sin, cos = s.times(x).hi, c.hi
	for range int(quarters) & 3 {
		sin, cos = cos, -sin
	}
	return sin, cos
}

// wide is a number with twice the precision: the sum of two that do not overlap.
type wide struct{ hi, lo float64 }

func normalized(large, small float64) wide {
	sum := large + small
	return wide{sum, small - (sum - large)}
}

func (a wide) plus(b wide) wide {
	sum := a.hi + b.hi
	fromB := sum - a.hi
	return normalized(sum, (a.hi-(sum-fromB))+(b.hi-fromB)+a.lo+b.lo)
}

func (a wide) times(b wide) wide {
	product := float64(a.hi * b.hi)
	return normalized(product, math.FMA(a.hi, b.hi, -product)+float64(a.hi*b.lo)+float64(a.lo*b.hi))
}

func (a wide) over(divisor float64) wide {
	quotient := a.hi / divisor
	return normalized(quotient, (math.FMA(-quotient, divisor, a.hi)+a.lo)/divisor)
}
