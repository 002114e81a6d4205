package prophet

import (
	"math"
	"testing"
)

// The closed forms are checked by playing the meetings one by one.
func TestAFitAveragesItsTargetAndSettlesInTime(t *testing.T) {
	for _, meetings := range []int{3, 10, 200} {
		f := fits{target: 0.2, known: map[float64]fit{}}.within(float64(meetings))
		kept := math.Exp(-f.decayPerGap)
		after := func(p float64, rounds int) float64 {
			for range rounds {
				p = (p + (1-p)*f.pInit) * kept
			}
			return p
		}
		steady := after(0, 100*meetings)
		if mean := steady / kept * (1 - kept) / f.decayPerGap; math.Abs(mean-0.2) > 1e-6 {
			t.Errorf("%d meetings: the mean is %g", meetings, mean)
		}
		if off := max(steady-after(0, meetings-1), after(1, meetings)-steady); off > 2*settled || off < settled/2 {
			t.Errorf("%d meetings: it is still off by %g", meetings, off)
		}
	}
}
