package phy_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/passerby-sim/passerby/cmd/simtest"
)

// The car leaves the post's range of 100 m at 12 s. The rate falls in a straight
// line from 1000 B/s at no distance to 0 at the range.
const driveBy = `
duration: 30s
groups:
  car:
    mobility: {type: WaypointMovement, x: [-40m, 200m], y: [0m, 0m], speed: 10mps}
    nic: &radio [{range: 100m, phy: {type: DistanceCapacityInterface, transmitSpeeds: [1kBps, 0Bps]}}]
  post:
    mobility: {position: [0m, 60m]}
    nic: *radio
`

func send(t *testing.T, yaml string, size float64, options ...simtest.Option) simtest.Transfer {
	t.Helper()
	got := simtest.Run(t, yaml, append(options, simtest.Script(fmt.Sprintf("0 C A 0 1 %.0f", size)))...)
	if len(got.Transfers) != 1 {
		t.Fatalf("got the transfers %+v", got.Transfers)
	}
	return got.Transfers[0]
}

// sentWhilePassing integrates the rate from one x of the car to another.
func sentWhilePassing(from, to float64) float64 {
	const gap, reach, speed, topRate = 60, 100, 10, 1000
	antiderivative := func(x float64) float64 {
		return topRate / speed * (x - (x*math.Hypot(x, gap)+gap*gap*math.Asinh(x/gap))/2/reach)
	}
	return antiderivative(to) - antiderivative(from)
}

// The midpoint rule errs by the square of the step. The bound is a share of what
// the top rate would send while the hosts move one range.
func TestARateThatVariesWithDistanceIsIntegrated(t *testing.T) {
	for _, tolerance := range []float64{0.1, 0.01, 0.001} {
		for _, size := range []float64{50, 1000, 2500, 3400} {
			transfer := send(t, driveBy, size, simtest.Set(fmt.Sprint("**.tolerance=", tolerance)))
			sent := sentWhilePassing(-40, -40+10*transfer.End)
			if bound := tolerance * tolerance * 10_000; !transfer.Complete || math.Abs(sent-size) > bound {
				t.Errorf("with tolerance %v, %+v ends after %.4f B; want %v ± %v B", tolerance, transfer, sent, size, bound)
			}
		}
	}
}

func TestAContactCarriesItsIntegralAndNoMore(t *testing.T) {
	capacity := sentWhilePassing(-40, 80)
	if transfer := send(t, driveBy, capacity-2); !transfer.Complete {
		t.Errorf("2 B less than the contact's %.1f B: %+v", capacity, transfer)
	}
	if transfer := send(t, driveBy, capacity+2); transfer.Complete || transfer.End != 12 {
		t.Errorf("2 B more than the contact's %.1f B: %+v", capacity, transfer)
	}
}

func TestRatesByDistance(t *testing.T) {
	const car, post = "groups.car.mobility.", "groups.post.mobility."
	standing := func(distance string) []string {
		return []string{car + "speed=0mps", car + "x=[0m, 1m]", post + "position=[0m, " + distance + "]", "**.transmitSpeeds=[1kBps, 400Bps, 200Bps]"}
	}
	for _, c := range []struct {
		name      string
		set       []string
		size, end float64
	}{
		{"no distance", standing("0m"), 1000, 1},
		{"between two rates", standing("25m"), 1400, 2},
		{"between the last two", standing("75m"), 900, 3},
		{"exactly at the range", standing("100m"), 1, math.Inf(1)},
		{"across the edge of a torus", append(standing("275m"), "worldSize=[300m, 300m]", "**.useTorus=true"), 1400, 2},
		// 3200 B in the 4 s to the post, and then 1000 B/s.
		{"coming to a stop", []string{car + "x=[-40m, 0m]", post + "position=[0m, 0m]"}, 5200, 6},
		// 1200 B in 2 s of rest, and then the 3200 B.
		{"setting out", []string{car + "waitTime=2s", post + "position=[0m, 0m]"}, 4400, 6},
		{"a peer of another type setting out", []string{
			car + "waitTime=2s", post + "position=[0m, 0m]", "groups.car.nic[0].phy={type: SimpleBroadcastInterface, transmitSpeed: inf, transmitSpeeds: null}",
		}, 4400, 6},
		// The same drive as to the post, at a step that is less than the clock can tell.
		{"a step too short for the clock", []string{
			car + "x=[-40m, 0m]", car + "speed=1e6mps", post + "position=[0m, 0m]", "**.transmitSpeeds=[100MBps, 0Bps]", "**.tolerance=1e-6",
		}, 3200, 40e-6},
		// 2 s at a rate that only holds up to the range, which is 20 m away.
		{"leaving at a steady rate", []string{car + "x=[80m, 200m]", post + "position=[0m, 0m]", "**.transmitSpeeds=[1kBps, 1kBps]"}, 1990, 1.99},
		// It comes into range at 2 s.
		{"arriving at a steady rate", []string{car + "x=[-120m, 0m]", post + "position=[0m, 0m]", "**.transmitSpeeds=[1kBps, 1kBps]"}, 50, 2.05},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := send(t, driveBy, c.size, simtest.Set(c.set...)); got.End != c.end && !(math.Abs(got.End-c.end) < 1e-6) {
				t.Errorf("got %+v, want the end at %v s", got, c.end)
			}
		})
	}
}

func TestTicksConvergeOnTheIntegratedRate(t *testing.T) {
	exact := send(t, driveBy, 2500).End
	for _, tick := range []float64{0.5, 0.1, 0.01} {
		// It starts up to a tick late, and its end is seen up to a tick late.
		if got := send(t, driveBy, 2500, simtest.Ticks(tick)); !got.Complete || math.Abs(got.End-exact) > 2*tick {
			t.Errorf("with %v s ticks got %+v, want the end near %v s", tick, got, exact)
		}
	}
}

// Four hosts in a row, 8 m apart, each in range of the next.
const row = `
duration: 30s
groups:
  h:
    count: 4
    mobility: {position: [parent.index * 8m, 0m]}
    nic: [{range: 10m, phy: {type: InterferenceLimitedInterface, transmitSpeed: 1kBps}}]
`

func TestTransfersNearbySlowEachOtherDown(t *testing.T) {
	rate := func(stations float64) float64 { return 1000 / math.Sqrt(stations*math.Log(stations)) }
	// A goes alone for 1 s. Then hosts 1 and 2 each have two neighbours with a
	// transfer, until B is through.
	endOfB := 1 + 1000/rate(3)
	endOfA := endOfB + (5000-rate(2)-1000)/rate(2)
	for _, c := range []struct {
		engine simtest.Option
		slack  float64
	}{{simtest.Events(), 1e-6}, {simtest.Ticks(0.01), 0.04}} {
		got := simtest.Run(t, row, c.engine, simtest.Script("0 C A 0 1 5000\n1 C B 3 2 1000")).Transfers
		if len(got) != 2 || math.Abs(got[0].End-endOfA) > c.slack || math.Abs(got[1].End-endOfB) > c.slack {
			t.Errorf("got %+v, want the ends at %v and %v s", got, endOfA, endOfB)
		}
	}
	if alone := send(t, row, 1000); math.Abs(alone.End-1000/rate(2)) > 1e-6 {
		t.Errorf("alone, got %+v", alone)
	}
}

func TestVaryingRatesTakeNoSizeAndNoLimit(t *testing.T) {
	for name, got := range map[string]simtest.Transfer{
		"by distance, no size":  send(t, driveBy, 0),
		"interfering, no size":  send(t, row, 0),
		"interfering, no limit": send(t, row, 1e9, simtest.Set("**.transmitSpeed=inf")),
	} {
		if !got.Complete || got.End != 0 {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
