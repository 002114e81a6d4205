package mobility_test

import (
	"math"
	"slices"
	"testing"

	"github.com/passerby-sim/passerby/cmd/simtest"
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/modules/mobility"
	"github.com/passerby-sim/passerby/modules/world"
)

const (
	brisk = "speed: [2mps, 9mps], waitTime: [0s, 20s], "
	line  = "startLocation: [0m, 0m], endLocation: [200m, 100m], "
)

var everyModel = map[string]string{
	"StationaryMovement":           crowd(2, "type: StationaryMovement"),
	"GridLocation":                 crowd(9, "type: GridLocation, spacing: 20m, randomOffset: 15m"),
	"LinearFormation":              crowd(9, line+"type: LinearFormation"),
	"LinearMovement":               crowd(9, brisk+line+"type: LinearMovement"),
	"RandomWaypoint":               crowd(9, brisk+"type: RandomWaypoint"),
	"RandomWalk":                   crowd(20, brisk+"type: RandomWalk"),
	"RandomDirection":              crowd(9, brisk+"type: RandomDirection"),
	"ModifiedRandomDirection":      crowd(9, brisk+"type: ModifiedRandomDirection"),
	"ClusterMovement":              crowd(9, brisk+"type: ClusterMovement, activeTimes: [20s, 100s, 300s, 500s]"),
	"MapBasedMovement":             withBus("5s", "type: MapBasedMovement"),
	"CarMovement":                  withBus("5s", "type: CarMovement"),
	"ShortestPathMapBasedMovement": withBus("5s", "type: ShortestPathMapBasedMovement"),
	"MapRouteMovement":             withBus("5s", "type: MapRouteMovement, routeFile: stops.wkt, routeType: circular"),
	"BusTravellerMovement":         withBus("[0s, 4s]", "type: BusTravellerMovement, probTakeOtherBus: 0.5"),
	"WorkingDayMovement": withBus("[0s, 4s]", "type: WorkingDayMovement, dayLength: 200s, timeDiffSTD: inf, workDayLength: 40s, officeSize: 10m, "+
		"officeMinWaitTime: 2s, nrOfMeetingSpots: 1, maxGroupSize: 4, probGoShoppingAfterWork: 0.7, minAfterShoppingStopTime: 5s, maxAfterShoppingStopTime: 9s"),
	"ExternalMovement":     crowd(2, "type: ExternalMovement, file: samples.txt"),
	"ExternalPathMovement": crowd(2, "type: ExternalPathMovement, traceFile: paths.txt"),
}

var inputs = append(slices.Clip(street),
	simtest.File("samples.txt", "0 600 0 200 0 200\n0 a 0 0\n0 b 90 0\n100 a 90 10\n100 b 90 0\n200 a 90 10\n200 b 0 70\n300 a 5 75\n"),
	simtest.File("paths.txt", "1 0 600 0 200 0 200\n0 10,0,0 50,80,0 90,80,0 99,80,90\n1 0,70,5\n1 205,60,60 300,150,150 320,70,80\n"))

func runModel(t *testing.T, scenario string, options ...simtest.Option) *simtest.Record {
	t.Helper()
	return simtest.Run(t, scenario, slices.Concat(inputs, options)...)
}

// atTicks calls a function for each host after each tick.
func atTicks(look func(now float64, host *world.Host)) simtest.Option {
	return simtest.Observe(func(network *kernel.Module) {
		world.Tick.Subscribe(network, func(now float64) {
			for _, host := range simtest.World(network).Hosts() {
				look(now, host)
			}
		})
	})
}

func TestTicksSampleTheTracksOfEvents(t *testing.T) {
	for name, scenario := range everyModel {
		exact := runModel(t, scenario)
		for _, tick := range []float64{0.7, 20} {
			runModel(t, scenario, simtest.Ticks(tick), atTicks(func(now float64, host *world.Host) {
				if got, want := host.Position(), exact.Tracks[host.Address].PositionAt(now); now <= 600 && got.Distance(want) > 1e-6 {
					t.Fatalf("%s with ticks of %gs: at %gs %s is at %v, want %v", name, tick, now, host, got, want)
				}
			}))
		}
	}
}

func TestTicksConvergeOnEvents(t *testing.T) {
	for name, scenario := range everyModel {
		exact := runModel(t, scenario)
		want := contactTime(exact)
		if want == 0 {
			t.Errorf("%s has no contacts", name)
		}
		for _, tick := range []float64{1, 0.1, 0.01} {
			if got := contactTime(runModel(t, scenario, simtest.Ticks(tick))); math.Abs(got-want) > 1.001*tick*float64(len(exact.Contacts)) {
				t.Errorf("%s with ticks of %gs: contacts last %gs, want %gs", name, tick, got, want)
			}
		}
		// Steps lose a little at the end of each path, so they need to be finer.
		if got := contactTime(runModel(t, scenario, simtest.Ticks(0.002), stepped)); math.Abs(got-want) > want/100 {
			t.Errorf("%s in steps: contacts last %gs, want %gs", name, got, want)
		}
	}
}

var stepped = simtest.Layer("engine: {type: tick, steppedMotion: true}")

func TestSteppedMotionStaysWithinItsSlack(t *testing.T) {
	for name, scenario := range everyModel {
		for _, tick := range []float64{0.03, 0.5, 3.7} {
			announced := map[*world.Host]geo.Motion{}
			listen := simtest.Observe(func(network *kernel.Module) {
				mobility.StateChanged.Subscribe(network, func(s *mobility.State) { announced[s.Host] = s.Motion })
			})
			runModel(t, scenario, simtest.Ticks(tick), stepped, simtest.Set("movementWarmup=10.1s"), listen, atTicks(func(now float64, host *world.Host) {
				m := announced[host]
				if off := m.PositionAt(now).Distance(host.Position()); !(off <= m.Slack) || m.Slack > 1e-3 || now > m.Until {
					t.Fatalf("%s with ticks of %gs: at %gs %s is %g m off %+v", name, tick, now, host, off, m)
				}
			}))
		}
	}
}

func contactTime(r *simtest.Record) (total float64) {
	for _, c := range r.Contacts {
		total += min(c.Down, 600) - c.Up
	}
	return total
}
