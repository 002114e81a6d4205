package channel_test

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/passerby-sim/passerby/cmd/simtest"
)

// Late in a long run, or at great speed, a host moves far in the least time that
// the clock can tell.
func TestTheGridCopesWithCoarseClocksAndFastHosts(t *testing.T) {
	simtest.Check(t, func(t *rapid.T) {
		start := rapid.SampledFrom([]float64{0, 3e7, 8e9}).Draw(t, "start")
		speed := rapid.SampledFrom([]float64{10, 300, 8000}).Draw(t, "speed")
		end := start + 1500/speed
		text := fmt.Sprintf(`
duration: %[2]fs
seed: %[4]d
worldSize: [200m, 200m]
connectionManagers: [{useTorus: %[5]t}]
groups:
  node:
    count: 6
    mobility: {type: RandomWaypoint, speed: %[3]vmps, activeTimes: [%[1]fs, inf]}
    nic: [{range: 20m, phy: {transmitSpeed: 1MBps}}]
traffic: [{interval: %[6]vs, size: 1kB, time: [%[1]fs, inf]}]
`, start, end, speed, rapid.IntRange(0, 1000).Draw(t, "seed"), rapid.Bool().Draw(t, "torus"), 100/speed)
		phy := drawPHY(t)
		sameContacts(t, simtest.Run(t, text, phy).ContactsByPair(), simtest.Run(t, text, phy, allPairs).ContactsByPair())
	})
}
