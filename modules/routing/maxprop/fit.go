package maxprop

import "math"

const (
	// settled is the distance from the steady likelihood that counts as none.
	settled = 0.01
	// tolerance is how much closer than that a fit may come.
	tolerance = settled * 0.001
	// maxSteps ends a search that rounding keeps from coming within the tolerance.
	maxSteps = 1000
)

// unsettled is how far from its steady value the likelihood of a host can be
// after it has been met some rounds, each of gap meetings. The model is Karvo and
// Ott's (Time Scales and Delay-Tolerant Routing Protocols, 2008).
func unsettled(alpha, gap, rounds float64) float64 {
	shrink := (gap + 1) * math.Log1p(alpha)
	steady := alpha / math.Expm1(shrink)
	return math.Exp(-shrink*rounds) * max(steady, 1-steady)
}

// fitAlpha walks from the present alpha to one that just settles in time, and
// halves its stride at each turn. Where within the tolerance it stops decides
// close costs, so these are the ONE's strides.
func fitAlpha(alpha, gap, rounds float64) float64 {
	stride, heading := 0.1, 0.0
	for range maxSteps {
		excess := unsettled(alpha, gap, rounds) - settled
		if -tolerance <= excess && excess <= 0 {
			break
		}
		if excess*heading < 0 {
			stride /= 2
		}
		heading = math.Copysign(1, excess)
		if alpha += heading * stride; 1+alpha <= 1 {
			alpha, stride, heading = stride, stride/2, 0
		}
	}
	return alpha
}
