package mobility_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/cmd/simtest"
	"github.com/passerby-sim/passerby/modules/geo"
)

// crowd is a scenario with one group, whose mobility is the inside of a YAML mapping.
func crowd(count int, mobility string) string {
	return fmt.Sprintf(`
duration: 600s
worldSize: [200m, 1000m]
groups:
  h:
    count: %d
    mobility: {%s}
    nic: &radio [{range: 30m, phy: {transmitSpeed: 1kBps}}]
`, count, mobility)
}

func turningPoints(r *simtest.Record) (points []geo.Vec) {
	for _, track := range r.Tracks {
		for _, motion := range track {
			points = append(points, motion.Position)
		}
	}
	return points
}

func TestRoamersFillAWorldThatIsNoSquare(t *testing.T) {
	for _, model := range []string{"RandomDirection", "ModifiedRandomDirection", "RandomWalk"} {
		for _, size := range []geo.Vec{{X: 200, Y: 1000}, {X: 1000, Y: 200}} {
			var far geo.Vec
			run := simtest.Run(t, crowd(20, "speed: 50mps, type: "+model), simtest.Set(fmt.Sprintf("worldSize=[%gm, %gm]", size.X, size.Y)))
			for _, p := range turningPoints(run) {
				gap := min(p.X, p.Y, size.X-p.X, size.Y-p.Y)
				if far = (geo.Vec{X: max(far.X, p.X), Y: max(far.Y, p.Y)}); gap < -1e-6 {
					t.Fatalf("%s leaves a world of %v at %v", model, size, p)
				}
			}
			if far.Distance(size) > 5 {
				t.Errorf("%s gets no farther than %v in a world of %v", model, far, size)
			}
		}
	}
}

func TestRandomDirectionTurnsOnlyAtTheEdge(t *testing.T) {
	run := simtest.Run(t, crowd(5, "type: RandomDirection, speed: 50mps"), simtest.Set("worldSize=[1000m, 200m]"))
	for _, track := range run.Tracks {
		for _, m := range track {
			if p := m.Position; m.At > 0 && min(p.X, p.Y, 1000-p.X, 200-p.Y) > 1e-6 {
				t.Fatalf("a host turns at %v", p)
			}
		}
	}
}

func TestAClusterKeepsToItsDisc(t *testing.T) {
	farthest := 0.0
	for _, p := range turningPoints(simtest.Run(t, crowd(20, "type: ClusterMovement, clusterCenter: [70m, 500m], clusterRange: 40m"))) {
		farthest = max(farthest, p.Distance(geo.Vec{X: 70, Y: 500}))
	}
	if farthest < 39 || farthest > 40 {
		t.Errorf("hosts get %g m from the middle", farthest)
	}
}

func TestRandomPointsOfLinearMovementLieOnTheLine(t *testing.T) {
	const line = "type: LinearMovement, speed: 10mps, startLocation: [0m, 0m], endLocation: [900m, 900m], toFarEnd: false, evenlySpaced: "
	for _, even := range []string{"true", "false"} {
		targets := map[float64]bool{}
		for _, track := range simtest.Run(t, crowd(30, line+even)).Tracks {
			from, to := track.PositionAt(0), track.PositionAt(600)
			if from == to || from.X != from.Y || to.X != to.Y || to.X <= 0 || to.X >= 900 {
				t.Errorf("a host goes from %v to %v", from, to)
			}
			targets[to.X] = true
		}
		if len(targets) != 30 {
			t.Errorf("30 hosts have %d targets", len(targets))
		}
	}
}

func TestFormationsGoByTheSizeOfTheGroup(t *testing.T) {
	for mobility, want := range map[string]string{
		"type: GridLocation, spacing: 10m":                                       "[{0 0 0} {10 0 0} {20 0 0} {0 10 0} {10 10 0}]",
		"type: GridLocation, spacing: 10m, rows: 2, location: [1m, 2m]":          "[{1 2 0} {11 2 0} {1 12 0} {11 12 0} {1 22 0}]",
		"type: LinearFormation, startLocation: [0m, 5m], endLocation: [50m, 5m]": "[{0 5 0} {10 5 0} {20 5 0} {30 5 0} {40 5 0}]",
	} {
		if got := fmt.Sprint(turningPoints(simtest.Run(t, crowd(5, mobility)))); got != want {
			t.Errorf("%s: got %s, want %s", mobility, got, want)
		}
	}
}

// The street has stops at x = 0, 50, 100 and 150.
var street = []simtest.Option{
	simtest.File("street.wkt", "LINESTRING (0 0, 25 0, 50 0, 100 0, 150 0, 150 60, 70 90, 0 0)"),
	simtest.File("stops.wkt", "LINESTRING (0 0, 50 0, 100 0, 150 0)"),
}

func buses(waitTime string) string {
	return `
duration: 600s
worldSize: [200m, 200m]
groups:
  bus:
    mobility: {type: BusMovement, maps: [street.wkt], routeFile: stops.wkt, routeType: pingpong, speed: [5mps, 9mps], waitTime: ` + waitTime + `}
    nic: &radio [{range: 30m, phy: {transmitSpeed: 1kBps}}]
`
}

func withBus(waitTime, mobility string) string {
	return buses(waitTime) + "  h: {count: 8, nic: *radio, mobility: {maps: [street.wkt], speed: [2mps, 3mps], " + mobility + "}}\n"
}

func TestPassengersStayOnABusThatMakesNoPause(t *testing.T) {
	run := simtest.Run(t, withBus("0s", "type: BusTravellerMovement, probs: [1]"), street...)
	for at := 200.0; at < 600; at++ {
		for address, track := range run.Tracks {
			if got, bus := track.PositionAt(at), run.Tracks[0].PositionAt(at); got != bus {
				t.Fatalf("at %gs host %d is at %v, and the bus at %v", at, address, got, bus)
			}
		}
	}
}

func TestFaultsOfModelsNameTheirCause(t *testing.T) {
	for mobility, want := range map[string]string{
		"type: MapBasedMovement, maps: [wide.wkt]":       "test.yaml:7: groups.h.mobility.maps: the map needs a worldSize of at least 300 x",
		"type: BusTravellerMovement, maps: [street.wkt]": "no earlier group of BusMovement serves line 1",
		"type: RandomWalk, hopLength: [500m, 600m]":      "do not fit a world",
		"type: HomeActivityMovement":                     "a part of WorkingDayMovement",
	} {
		_, err := simtest.Try(t, crowd(1, mobility), append(street, simtest.File("wide.wkt", "LINESTRING (0 0, 300 0)"))...)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got the error %v, want %q", mobility, err, want)
		}
	}
}
