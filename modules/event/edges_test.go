package event_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/cmd/simtest"
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/world"
)

// underBothManagers checks the whole log of a scenario.
func underBothManagers(t *testing.T, yaml string, overrides []string, want ...string) {
	t.Helper()
	for _, manager := range []string{"NicGrid", "AllPairs"} {
		simtest.Run(t, yaml, simtest.Set(overrides...), simtest.Set("connectionManagers=["+manager+"]")).Expect(t, want...)
	}
}

func TestEdgesOfContacts(t *testing.T) {
	const car, post = "groups.car.mobility.", "groups.post.mobility."
	for _, c := range []struct {
		name      string
		set, want []string
	}{
		{"a path that only touches the range", []string{post + "position=[525m, 10m]"}, nil},
		{"a path that grazes the range", []string{post + "position=[525m, 9.99999995m]"}, []string{"52.4999 up car0 post1", "52.5001 down car0 post1"}},
		{"standing exactly at the range", []string{car + "speed=0mps", post + "position=[6m, 8m]"}, []string{"0 up car0 post1"}},
		{"standing just beyond it", []string{car + "speed=0mps", post + "position=[6m, 8.000001m]"}, nil},
		{"standing in one place", []string{car + "speed=0mps", post + "position=[0m, 0m]"}, []string{"0 up car0 post1"}},
		{"leaving from exactly the range", []string{post + "position=[-10m, 0m]"}, nil},
		{"stopping exactly at the range", []string{car + "x=[0m, 517m]"}, []string{"51.7 up car0 post1"}},
		{"stopping exactly at the far edge", []string{car + "x=[0m, 533m]"}, []string{"51.7 up car0 post1"}},
		{"turning back exactly at the range", []string{car + "x=[0m, 517m, 0m]", car + "y=[0m, 0m, 0m]"}, nil},
		{
			"resting exactly at the range", []string{car + "x=[0m, 517m, 0m]", car + "y=[0m, 0m, 0m]", car + "waitTime=2s"},
			[]string{"53.7 up car0 post1", "55.7 down car0 post1"},
		},
		{
			"side by side exactly at the range",
			[]string{"groups.post.mobility={type: WaypointMovement, position: null, x: [0m, 500m], y: [10m, 10m], speed: 10mps}"},
			[]string{"0 up car0 post1", "50 down car0 post1"},
		},
		{
			"legs of no length, also on the edges", []string{car + "x=[0m, 0m, 517m, 517m, 525m, 525m, 525m, 533m, 533m, 1km]", car + "y=[0m" + strings.Repeat(", 0m", 9) + "]"},
			[]string{"51.7 up car0 post1", "53.3 down car0 post1"},
		},
		{
			"negative coordinates", []string{car + "x=[0m, -1km]", post + "position=[-525m, -6m]"},
			[]string{"51.7 up car0 post1", "53.3 down car0 post1"},
		},
		{
			"far from the origin", []string{car + "x=[40000km, 40001km]", post + "position=[40000525m, 6m]"},
			[]string{"51.7 up car0 post1", "53.3 down car0 post1"},
		},
		{
			"as fast as a satellite", []string{car + "x=[0m, 1000km]", car + "speed=8000mps", post + "position=[400km, 6m]"},
			[]string{"49.999 up car0 post1", "50.001 down car0 post1"},
		},
		{"a contact that begins as the run ends", []string{"duration=51.7s"}, []string{"51.7 up car0 post1"}},
		{"a contact that began in the warm-up", []string{"movementWarmup=52s"}, []string{"0 up car0 post1", "1.3 down car0 post1"}},
		{"a contact that was over in the warm-up", []string{"movementWarmup=60s"}, nil},
		{"a radio that goes on and off", []string{"car.**.channelAccess.activeTimes=[52s, 52.25s, 53s, 60s]"}, []string{
			"52 up car0 post1", "52.25 down car0 post1", "53 up car0 post1", "53.3 down car0 post1",
		}},
		{"a radio with active periods", []string{"post.**.channelAccess.activePeriods=[0.25s, 0.75s]"}, []string{
			"52 up car0 post1", "52.25 down car0 post1", "53 up car0 post1", "53.25 down car0 post1",
		}},
		{"a host that halts while inactive", []string{car + "activeTimes=[0s, 52s, 62s, 100s]"}, []string{"51.7 up car0 post1", "63.3 down car0 post1"}},
	} {
		t.Run(c.name, func(t *testing.T) { underBothManagers(t, driveBy, c.set, c.want...) })
	}
}

func TestManyLinksChangeInOneInstantBeforeAnyRouterActs(t *testing.T) {
	const posts = 200
	got := simtest.Run(t, driveBy, simtest.Set(fmt.Sprint("groups.post.count=", posts)), simtest.Script("1 C M 0 150 100"))
	if want := posts * (posts + 1) / 2; len(got.Contacts) != want {
		t.Fatalf("got %d contacts, want %d", len(got.Contacts), want)
	}
	for _, c := range got.Contacts {
		if c.A == 0 && (c.Up != 51.7 || c.Down != 53.3) || c.A != 0 && (c.Up != 0 || c.Down <= 100) {
			t.Fatalf("got the contact %+v", c)
		}
	}
	// Had the car acted on its first link, the message would have gone there first.
	simtest.SameLines(t, got.Lines("delivered"), "51.8 delivered M car0 post150")
}

func TestScansFindNeighboursLateAndLoseThemAtOnce(t *testing.T) {
	missed := 0
	for seed := range 20 {
		scans := func(interval string) []simtest.Contact {
			return simtest.Run(t, driveBy, simtest.Set("**.scanInterval="+interval, fmt.Sprint("seed=", seed))).Contacts
		}
		if c := scans("1s"); len(c) != 1 || c[0].Up <= 51.7 || c[0].Up > 52.7 || c[0].Down != 53.3 {
			t.Fatalf("with a scan every second, got %+v", c)
		}
		missed += 1 - len(scans("8s"))
	}
	// Each of two hosts has a chance of 1.6 in 8 to scan in time: 12.8 ± 2.1 are missed.
	if missed < 7 || missed > 18 {
		t.Errorf("with a scan every 8 s, %d of 20 contacts are missed", missed)
	}
}

func TestEdgesOfTransfers(t *testing.T) {
	const up, down = "51.7 up car0 post1", "53.3 down car0 post1"
	const created, started = "1 created A car0 post1", "51.7 started A car0 post1"
	arrives := func(time, id string) string {
		return fmt.Sprintf("%s relayed %s car0 post1|%[1]s delivered %[2]s car0 post1", time, id)
	}
	for _, c := range []struct {
		name, messages string
		set, want      []string
	}{
		{"one follows another without a gap", "1 C A 0 1 333\n2 C B 0 1 1001", []string{"**.sendQueue=fifo"}, []string{
			created, "2 created B car0 post1", up, started, arrives("52.033", "A"), "52.033 started B car0 post1", arrives("53.034", "B"), down,
		}},
		{"one that just fits", "1 C A 0 1 1600", nil, []string{created, up, started, down, arrives("53.3", "A")}},
		{"one that is a byte too long", "1 C A 0 1 1601", nil, []string{created, up, started, down, "53.3 aborted A car0 post1"}},
		{"one of no size", "1 C A 0 1 0", nil, []string{created, up, started, arrives("51.7", "A"), down}},
		{"one of no size at no rate", "1 C A 0 1 0", []string{"**.transmitSpeed=0Bps"}, []string{created, up, started, arrives("51.7", "A"), down}},
		{"one at no rate", "1 C A 0 1 1", []string{"**.transmitSpeed=0Bps"}, []string{created, up, started, down, "53.3 aborted A car0 post1"}},
		{"one at an infinite rate", "1 C A 0 1 1G", []string{"**.transmitSpeed=inf"}, []string{created, up, started, arrives("51.7", "A"), down}},
		{"the slower end counts", "1 C A 0 1 500", []string{"car.**.transmitSpeed=inf"}, []string{created, up, started, arrives("52.2", "A"), down}},
		{"expiry in the buffer", "1 C A 0 1 1", []string{"**.ttl=12.345s"}, []string{created, "13.345 dropped A car0", up, down}},
		{"expiry as the link comes up", "1 C A 0 1 1", []string{"**.ttl=50.7s"}, []string{created, up, "51.7 dropped A car0", down}},
		{"expiry in mid-transfer", "1 C A 0 1 1000", []string{"**.ttl=51s"}, []string{created, up, started, "52 dropped A car0", "52 aborted A car0 post1", down}},
		{"expiry as the transfer ends", "1 C A 0 1 300", []string{"**.ttl=51s"}, []string{created, up, started, arrives("52", "A"), "52 dropped A car0", down}},
		{"no lifetime at all", "52 C A 0 1 1", []string{"**.ttl=0s"}, []string{up, "52 created A car0 post1", "52 dropped A car0", down}},
	} {
		t.Run(c.name, func(t *testing.T) {
			simtest.Run(t, driveBy, simtest.Script(c.messages), simtest.Set(c.set...)).Expect(t, strings.Split(strings.Join(c.want, "|"), "|")...)
		})
	}
}

func TestAnInfiniteRateFloodsAChainInOneInstant(t *testing.T) {
	const chain = `
duration: 10s
groups:
  link:
    count: 50
    mobility: {position: [parent.index * 10m, 0m]}
    nic: [{range: 10m, phy: {transmitSpeed: inf}}]
`
	got := simtest.Run(t, chain, simtest.Script("1.5 C A 0 49 1M"))
	simtest.SameLines(t, got.Lines("delivered"), "1.5 delivered A link48 link49")
}

func TestYearsInWhichLittleHappensTakeFewEvents(t *testing.T) {
	t.Run("flat", func(t *testing.T) { runForYears(t, simtest.Set()) })
	t.Run("torus", func(t *testing.T) { runForYears(t, simtest.Set("worldSize=[1013m, 1km]", "**.useTorus=true")) })
}

func runForYears(t *testing.T, space simtest.Option) {
	// The car rests for 100 years before each of its trips.
	got := simtest.Run(t, driveBy, space, simtest.Script("1 C A 0 1 1000"), simtest.Set("duration=7e9s", "**.ttl=4e9s",
		"groups.car.mobility={x: [0m, 1km, 0m], y: [0m, 0m, 0m], waitTime: 3.15e9s}"))
	var lines []string
	for _, line := range got.Lines() {
		var time float64
		var event string
		if _, err := fmt.Sscan(line, &time, &event); err != nil {
			t.Fatal(err)
		}
		lines = append(lines, fmt.Sprintf("%.4f %s", time, event))
	}
	simtest.SameLines(t, lines, "1.0000 created", "3150000051.7000 up", "3150000051.7000 started", "3150000052.7000 relayed", "3150000052.7000 delivered",
		"3150000053.3000 down", "4000000001.0000 dropped", "6300000146.7000 up", "6300000148.3000 down")
	if events := got.Network.Simulation().Events(); events > 200 {
		t.Errorf("it took %d events", events)
	}
}

func TestAModuleThatPollsGetsItsTicks(t *testing.T) {
	var times []string
	simtest.Run(t, driveBy, simtest.Set("tick=40s", "movementWarmup=50s"), simtest.Observe(func(network *kernel.Module) {
		world.Tick.Subscribe(network, func(now float64) { times = append(times, fmt.Sprint(now)) })
	}))
	simtest.SameLines(t, times, "40", "80")
}
