package channel_test

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/passerby-sim/passerby/cmd/simtest"
	"github.com/passerby-sim/passerby/modules/geo"
)

// scene is a random scenario, with what it takes to work out its links from
// positions alone.
type scene struct {
	seed          int
	size          geo.Vec
	torus         bool
	maxInterfDist float64
	nodes         []node
}

type node struct {
	mobility    string
	reach       float64
	activeTimes []float64
	deletedAt   float64
}

const sceneDuration = 120

func list(values []float64, unit string) string {
	items := make([]string, len(values))
	for i, value := range values {
		items[i] = fmt.Sprint(value, unit)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func drawWhole(t *rapid.T, low, high int, label string) float64 {
	return float64(rapid.IntRange(low, high).Draw(t, label))
}

func drawScene(t *rapid.T) *scene {
	s := &scene{
		seed:          rapid.IntRange(0, 1000).Draw(t, "seed"),
		size:          geo.Vec{X: drawWhole(t, 20, 300, "width"), Y: drawWhole(t, 20, 300, "height"), Z: 40 * drawWhole(t, 0, 3, "altitude")},
		torus:         rapid.Bool().Draw(t, "torus"),
		maxInterfDist: rapid.SampledFrom([]float64{1000, 1000, 15}).Draw(t, "maxInterfDist"),
	}
	s.nodes = rapid.SliceOfN(rapid.Custom(s.drawNode), 2, 12).Draw(t, "nodes")
	return s
}

// drawNode favours round numbers, which make ties: hosts on the borders of
// cells, exactly at the range, or turning at the same instant.
func (s *scene) drawNode(t *rapid.T) node {
	n := node{reach: rapid.SampledFrom([]float64{20, 10, 35, 60, 0}).Draw(t, "range"), deletedAt: math.Inf(1)}
	n.mobility = "{type: RandomWaypoint, speed: [1mps, 25mps], waitTime: [0s, 5s]}"
	if points := rapid.IntRange(-4, 6).Draw(t, "points"); points > 0 {
		var x, y, z []float64
		for range points {
			x, y = append(x, 10*drawWhole(t, -8, 8, "x")), append(y, 10*drawWhole(t, -4, 4, "y"))
			z = append(z, s.size.Z/4*drawWhole(t, -1, 1, "z"))
		}
		n.mobility = fmt.Sprintf("{type: WaypointMovement, x: %s, y: %s, z: %s, speed: %vmps, waitTime: %vs}",
			list(x, "m"), list(y, "m"), list(z, "m"), 5*drawWhole(t, 1, 4, "speed"), drawWhole(t, 0, 3, "wait"))
	}
	if rapid.IntRange(0, 3).Draw(t, "sleeps") == 3 {
		for _, second := range slices.Sorted(slices.Values(rapid.SliceOfNDistinct(rapid.IntRange(0, sceneDuration), 4, 4, rapid.ID).Draw(t, "active"))) {
			n.activeTimes = append(n.activeTimes, float64(second))
		}
	}
	if rapid.IntRange(0, 4).Draw(t, "leaves") == 4 {
		n.deletedAt = drawWhole(t, 0, sceneDuration-1, "deletedAt") + 0.2345
	}
	return n
}

func (s *scene) run(t *rapid.T, options ...simtest.Option) *simtest.Record {
	size := s.size.Axes()
	var text strings.Builder
	fmt.Fprintf(&text, "duration: %ds\nseed: %d\nworldSize: %s\nconnectionManagers: [{useTorus: %t, maxInterfDist: %vm}]\ngroups:\n",
		sceneDuration, s.seed, list(size[:], "m"), s.torus, s.maxInterfDist)
	for address, n := range s.nodes {
		fmt.Fprintf(&text, "  n%d_:\n    mobility: %s\n    nic: [{range: %vm, channelAccess: {activeTimes: %s}, phy: {transmitSpeed: 1kBps}}]\n",
			address, n.mobility, n.reach, list(n.activeTimes, "s"))
		if n.deletedAt < sceneDuration {
			options = append(options, simtest.DeleteAt(n.deletedAt, address))
			fmt.Fprintf(&text, "    # deleted at %v s\n", n.deletedAt)
		}
	}
	t.Log(&text)
	return simtest.Run(t, text.String(), options...)
}

// clearance is by how much two hosts are in range at a time, in metres; it is
// negative if they are not. It shares no code with the connection managers.
func (s *scene) clearance(tracks []simtest.Track, a, b int, time float64) float64 {
	for _, n := range []node{s.nodes[a], s.nodes[b]} {
		asleep := n.activeTimes != nil
		for window := range slices.Chunk(n.activeTimes, 2) {
			asleep = asleep && (time < window[0] || time > window[1])
		}
		if asleep || n.reach == 0 || time > n.deletedAt {
			return math.Inf(-1)
		}
	}
	squares := 0.0
	for axis, gap := range tracks[a].PositionAt(time).Sub(tracks[b].PositionAt(time)).Axes() {
		if around := s.size.Axes()[axis]; s.torus && around > 0 {
			gap = math.Remainder(gap, around)
		}
		squares += gap * gap
	}
	return min(s.nodes[a].reach, s.nodes[b].reach, s.maxInterfDist) - math.Sqrt(squares)
}

// checkLinks compares the links at some times with the distances.
func (s *scene) checkLinks(t *rapid.T, contacts []simtest.Contact, tracks []simtest.Track, times []float64) {
	const tooCloseToCall = 1e-6
	for _, time := range times {
		linked := map[[2]int]bool{}
		for _, c := range contacts {
			if c.Up <= time && time < c.Down {
				linked[[2]int{c.A, c.B}] = true
			}
		}
		for b := range s.nodes {
			for a := range b {
				if clearance := s.clearance(tracks, a, b, time); math.Abs(clearance) > tooCloseToCall && linked[[2]int{a, b}] != (clearance > 0) {
					t.Fatalf("at %v s hosts %d and %d are %v m within range, but linked is %t", time, a, b, clearance, clearance < 0)
				}
			}
		}
	}
}

// every lists the multiples of a step within the run.
func every(step float64) (times []float64) {
	for i := 1.0; i*step < sceneDuration; i++ {
		times = append(times, i*step)
	}
	return times
}
