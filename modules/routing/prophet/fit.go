package prophet

import "math"

// fit has PRoPHET's constants for a host that is met at even gaps.
type fit struct{ pInit, decayPerGap float64 }

// fits finds constants under which the predictability for such a host averages
// target, and settles within a number of meetings from any start. The model is
// Karvo and Ott's (Time Scales and Delay-Tolerant Routing Protocols, 2008).
type fits struct {
	target float64
	known  map[float64]fit // by the number of meetings
}

// settled is the distance from the steady value that counts as none.
const settled = 0.005

// within bisects for the slowest decay that settles in time.
func (f fits) within(meetings float64) fit {
	if found, ok := f.known[meetings]; ok {
		return found
	}
	// A faster decay than this misses the target even with a pInit of 1.
	slow, fast := 0.0, 1/f.target
	for range 64 {
		if middle := (slow + fast) / 2; f.onTarget(middle).unsettled(meetings) > settled {
			slow = middle
		} else {
			fast = middle
		}
	}
	f.known[meetings] = f.onTarget(fast)
	return f.known[meetings]
}

// onTarget adds the pInit that gives the wanted average under a decay.
func (f fits) onTarget(decayPerGap float64) fit {
	lost := -math.Expm1(-decayPerGap)
	peak := min(f.target*decayPerGap/lost, 1) // just after a meeting
	return fit{peak * lost / (1 - peak + float64(peak*lost)), decayPerGap}
}

// unsettled is how far the value just before a meeting can still be from the steady one.
func (f fit) unsettled(meetings float64) float64 {
	kept := math.Exp(-f.decayPerGap)
	memory := float64((1 - f.pInit) * kept) // what a gap and a meeting leave of a difference
	steady := f.pInit * kept / (1 - memory)
	return math.Pow(memory, meetings-1) * max(steady, math.Abs(memory-steady))
}
