package event_test

import (
	"math"
	"testing"

	"github.com/passerby-sim/passerby/cmd/simtest"
	"github.com/passerby-sim/passerby/modules/stats"
)

const (
	sparse = `
duration: 3e6s
movementWarmup: 1000s
worldSize: [1km, 1km]
groups:
  node:
    count: 10
    mobility: {type: RandomWaypoint, speed: 5mps}
    nic: [{range: 5m, phy: {transmitSpeed: inf}}]
`
	duration, side, speed, reach, hosts = 3e6, 1000.0, 5.0, 5.0, 10
)

// meetingRate is how often a pair of hosts meets, if the range is small. One
// sweeps a strip two ranges wide at their mean relative speed, which is 4v/π if
// all headings are equally likely. Random waypoints crowd the hosts into the
// middle, where they meet 1.3683 times as often as if they were spread evenly.
const meetingRate = 1.3683 * 2 * reach * (4 * speed / math.Pi) / (side * side)

func expectNear(t *testing.T, name string, got, want, share float64) {
	t.Helper()
	t.Logf("%s: %.4g, and %.4g in theory (%+.1f%%)", name, got, want, 100*(got/want-1))
	if !(math.Abs(got/want-1) <= share) {
		t.Errorf("the %s is off by more than %g%%", name, 100*share)
	}
}

// Some 11,500 meetings leave a standard error of 1%, and headings are not quite
// equally likely near the edges.
func TestRandomWaypointHostsMeetAtTheRateOfTheory(t *testing.T) {
	const pairs = hosts * (hosts - 1) / 2
	expectNear(t, "meeting rate", simtest.Run(t, sparse).Scalar(stats.Contacts)/pairs/duration, meetingRate, 0.05)
}

// With i of n+1 hosts infected, the next is after 1/(λi(n+1-i)). The destination
// is equally likely to be any of the n, so the mean delay sums to
// (1 + 1/2 + ... + 1/n)/(λn). The standard error is 2%.
func TestEpidemicDelayHasItsClosedForm(t *testing.T) {
	got := simtest.Run(t, sparse, simtest.Set("**.ttl=12h", "traffic=[{interval: [1s, 2000s], size: 1B, time: [0s, 2.95e6s]}]"))
	const others = hosts - 1
	harmonic := 0.0
	for i := 1.0; i <= others; i++ {
		harmonic += 1 / i
	}
	expectNear(t, "delivery ratio", got.Scalar(stats.DeliveryRatio), 1, 0.005)
	expectNear(t, "mean delay", got.Scalar(stats.Latency), harmonic/(meetingRate*others), 0.08)
}
