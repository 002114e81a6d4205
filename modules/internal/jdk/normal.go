package jdk

import "math"

// Normal is the state of Random.nextGaussian, which makes its values in pairs by
// Marsaglia's polar method.
type Normal struct {
	spare    float64
	hasSpare bool
}

// Draw gives a standard normal value from a generator's doubles.
func (n *Normal) Draw(uniform func() float64) float64 {
	if n.hasSpare = !n.hasSpare; !n.hasSpare {
		return n.spare
	}
	for {
		x, y := 2*uniform()-1, 2*uniform()-1
		if square := float64(x*x) + float64(y*y); square < 1 && square != 0 {
			scale := math.Sqrt(-2 * math.Log(square) / square)
			n.spare = y * scale
			return x * scale
		}
	}
}
