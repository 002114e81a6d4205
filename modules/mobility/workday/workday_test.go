package workday_test

import (
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/cmd/simtest"
	"github.com/passerby-sim/passerby/modules/geo"
)

// Homes, the pub and the office lie along one street, which buses serve.
const town = `
duration: 172800s
groups:
  people:
    count: 6
    nic: []
    mobility:
      {type: WorkingDayMovement, maps: [street.wkt], timeDiffSTD: 0s, ownCarProb: 0, probGoShoppingAfterWork: 0,
       homeLocationsFile: home.wkt, officeLocationsFile: office.wkt, meetingSpotsFile: pub.wkt}
  bus:
    nic: []
    mobility: {type: BusMovement, maps: [street.wkt], routeFile: stops.wkt, routeType: pingpong, speed: 10mps, waitTime: 10s}
`

const hour, day = 3600, 24 * 3600

var home, office = geo.Vec{}, geo.Vec{X: 5000}

func try(t *testing.T, settings ...string) (*simtest.Record, error) {
	for i := range settings {
		settings[i] = "groups.people.mobility." + settings[i]
	}
	return simtest.Try(t, town, simtest.Set(settings...),
		simtest.File("street.wkt", "LINESTRING (0 0, 100 0, 2000 0, 2010 0, 2020 0, 4900 0, 5000 0)"),
		simtest.File("stops.wkt", "LINESTRING (100 0, 2000 0, 4900 0)"),
		simtest.File("home.wkt", "POINT (0 0)"), simtest.File("office.wkt", "POINT (5000 0)"), simtest.File("pub.wkt", "POINT (2010 0)"))
}

func people(t *testing.T, settings ...string) []simtest.Track {
	t.Helper()
	run, err := try(t, settings...)
	if err != nil {
		t.Fatal(err)
	}
	return run.Tracks[:6]
}

func TestPeopleCommuteByBusByCarOrOnFoot(t *testing.T) {
	for setting, want := range map[string]float64{"ownCarProb=0": 10, "ownCarProb=1": 1, "busControlSystemNr=7": 1, "officeMaxWaitTime=10s": 10} {
		for _, track := range people(t, setting) {
			for at, place := range map[float64]geo.Vec{day - 1: home, day + 2*hour: office, day + 8*hour: office, day + 12*hour: home} {
				if got := track.PositionAt(at); got.Distance(place) > 50 {
					t.Fatalf("%s: at %gs a person is at %v, want near %v", setting, at, got, place)
				}
			}
			fastest := 0.0
			for _, motion := range track {
				fastest = max(fastest, motion.Velocity.Length())
			}
			if fastest < want-1e-9 || fastest > want+1e-9 {
				t.Fatalf("%s: a person's top speed is %g, want %g", setting, fastest, want)
			}
		}
	}
}

func TestAPartyWalksTogetherOnceItIsComplete(t *testing.T) {
	together := map[geo.Vec]int{}
	for _, track := range people(t, "probGoShoppingAfterWork=1", "minGroupSize=4", "maxGroupSize=4", "speed=[1mps, 2mps]") {
		together[track.PositionAt(day+10*hour)]++
	}
	if pub := (geo.Vec{X: 2010}); len(together) != 2 || together[pub] != 2 {
		t.Errorf("got %v, want four who are out and two who wait at %v", together, pub)
	}
}

func TestLimitsInTheWrongOrderAreRefused(t *testing.T) {
	for _, setting := range []string{"officeMinWaitTime=inf", "minGroupSize=9", "minAfterShoppingStopTime=9000s"} {
		if _, err := try(t, setting); err == nil || !strings.Contains(err.Error(), "is above") {
			t.Errorf("%s gives the error %v", setting, err)
		}
	}
}
