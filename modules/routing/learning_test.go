package routing_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/cmd/simtest"
)

// meet scripts contacts of two seconds, each given as a time and two addresses.
func meet(contacts ...[3]int) (script string) {
	for _, c := range contacts {
		script += fmt.Sprintf("%d CONN %d %d up; %d CONN %[2]d %[3]d down; ", c[0], c[1], c[2], c[0]+2)
	}
	return script
}

func TestProphet(t *testing.T) {
	for _, router := range []string{"ProphetRouter", "ProphetV2Router", "{type: ProphetRouterWithEstimation, timeScale: 1000s}"} {
		for _, s := range []scene{{
			name:   "a first meeting counts, and only the likelier host gets a copy",
			script: "1 C M 0 2 100; " + meet([3]int{2, 0, 3}, [3]int{5, 1, 2}, [3]int{10, 0, 1}),
			events: "started", want: "10 started M n0 n1",
		}, {
			name:   "hearsay counts",
			script: "1 C M 0 3 100; " + meet([3]int{2, 2, 3}, [3]int{5, 1, 2}, [3]int{10, 0, 1}),
			events: "started", want: "10 started M n0 n1",
		}, {
			name:   "a neighbour becomes the likelier during a contact",
			script: "1 C M 0 2 100; 2 CONN 0 1 up; 20 CONN 1 2 up",
			events: "started", want: "20 started M n0 n1; 21 started M n1 n2",
		}} {
			s.router = router
			s.run(t)
		}
	}
}

func TestAPredictabilityThatDecaysMoreSlowlyOvertakes(t *testing.T) {
	// From 1 s on, 0.8 halves every 10 s and 0.2 stays, so they cross at 21 s.
	const others = `
  slow:
    count: 2
    nic: [{range: 10m, phy: {transmitSpeed: 100Bps}}]
    router: {type: ProphetRouter, pInit: 0.2, gamma: 1, beta: 0}
`
	yaml := simtest.Hosts(1, "{type: ProphetRouter, pInit: 0.8, gamma: 0.5, timeUnit: 10s, beta: 0}") + others
	script := "1 CONN 0 2 up; 1 CONN 1 2 up; 2 CONN 0 2 down; 2 CONN 1 2 down; 3 C M 0 2 100; 4 CONN 0 1 up"
	got := simtest.Run(t, yaml, simtest.Script(strings.ReplaceAll(script, "; ", "\n")))
	simtest.SameLines(t, got.Lines("started"), "21 started M n0 slow1")
}

func TestMaxProp(t *testing.T) {
	// Host 0 has met 1 and then, twice, 2. It has room for two messages.
	history := meet([3]int{1, 0, 1}, [3]int{4, 0, 2}, [3]int{7, 0, 2})
	const three = "20 C A 0 1 100; 21 C B 0 3 100; 22 C C 0 2 100"
	for _, s := range []scene{{
		name: "the dearest destination is dropped", router: "{type: MaxPropRouter, bufferSize: 200B}",
		script: history + three, events: "dropped", want: "22 dropped B n0",
	}, {
		name: "a dropPolicy replaces that", router: "{type: MaxPropRouter, bufferSize: 200B, dropPolicy: shortestLife}",
		script: history + three, events: "dropped", want: "22 dropped A n0",
	}, {
		name: "a full set forgets the least likely host", router: "{type: MaxPropRouter, bufferSize: 200B, probSetMaxSize: 1, sendQueue: newest}",
		script: history + three, events: "dropped", want: "22 dropped A n0",
	}, {
		name: "what is being sent cannot be dropped", router: "{type: MaxPropRouter, bufferSize: 1500B}",
		script: "0.5 CONN 0 1 up; 1 C M 0 1 1000; 3 C N 0 1 1000",
		events: "dropped delivered", want: "11 delivered M n0 n1; 21 delivered N n0 n1",
	}, {
		name: "acknowledgements clear buffers", router: "MaxPropRouterWithEstimation",
		script: "1 C M 0 2 100; " + meet([3]int{2, 0, 1}, [3]int{5, 1, 2}, [3]int{8, 2, 3}, [3]int{11, 0, 3}),
		events: "removed", want: "6 removed M n1; 11 removed M n0",
	}, {
		name: "a message goes first to the neighbour with the cheaper path", router: "MaxPropRouter",
		script: meet([3]int{1, 2, 3}) + "5 CONN 0 1 up; 6 CONN 0 2 up; 10 C M 0 3 100",
		events: "started", want: "10 started M n0 n2; 11 started M n0 n1",
	}} {
		s.run(t)
	}
}

func TestSprayAndFocus(t *testing.T) {
	const single = "{type: SprayAndFocusRouter, copies: 1}"
	for _, s := range []scene{{
		name: "spare copies go to anyone, and a last one stays", router: "{type: SprayAndFocusRouter, copies: 2}",
		script: "1 C M 0 3 100; " + meet([3]int{2, 0, 1}, [3]int{5, 0, 2}, [3]int{8, 1, 2}),
		events: "relayed removed", want: "3 relayed M n0 n1",
	}, {
		name: "a last copy moves only for a lead above the threshold", router: single,
		script: meet([3]int{1, 0, 3}, [3]int{9, 1, 3}, [3]int{15, 2, 3}) + "20 C M 0 3 100; " + meet([3]int{30, 0, 1}, [3]int{40, 0, 2}),
		events: "relayed removed", want: "41 removed M n0; 41 relayed M n0 n2",
	}, {
		name: "a copy that reaches its destination second is done", router: "{type: SprayAndFocusRouter, copies: 2}",
		script: "1 C M 0 3 100; " + meet([3]int{2, 0, 1}, [3]int{5, 0, 3}, [3]int{8, 1, 3}),
		events: "removed", want: "6 removed M n0; 8 removed M n1",
	}, {
		name: "sightings are passed on", router: single,
		script: "1 C M 0 3 100; " + meet([3]int{2, 2, 3}, [3]int{5, 1, 2}, [3]int{10, 0, 1}),
		events: "relayed", want: "11 relayed M n0 n1",
	}, {
		name: "the lead of a host that is with the destination grows", router: single,
		script: meet([3]int{1, 0, 3}) + "4 CONN 1 3 up; 5 CONN 0 1 up; 6 C M 0 3 100",
		events: "started", want: "13 started M n0 n1; 14 started M n1 n3",
	}} {
		s.run(t)
	}
}

func TestBubbleRap(t *testing.T) {
	const ranked, detecting = "{type: BubbleRapRouter, window: 20s", "{type: BubbleRapRouter, familiarAfter: 5s}"
	// In the first window host 1 meets two hosts, and host 0 one.
	hub := meet([3]int{1, 1, 2}, [3]int{4, 1, 0})
	for _, s := range []scene{{
		name: "outside the community a copy climbs the global ranks", router: ranked + "}",
		script: hub + "21 C M 0 3 100; " + meet([3]int{22, 0, 2}, [3]int{25, 0, 1}, [3]int{28, 1, 2}),
		events: "relayed removed", want: "26 relayed M n0 n1",
	}, {
		name: "inside it a copy climbs the local ranks, which change with the window", router: ranked + ", community: all}",
		script: hub + "10 C M 0 3 100; 11 CONN 0 1 up",
		events: "started", want: "20 started M n0 n1",
	}, {
		name: "a copy enters the community and does not leave it", router: detecting,
		script: "1 CONN 1 3 up; 7 CONN 1 3 down; 8 C M 0 3 100; " + meet([3]int{10, 0, 2}, [3]int{13, 0, 1}, [3]int{16, 1, 2}),
		events: "relayed removed", want: "14 removed M n0; 14 relayed M n0 n1",
	}, {
		name: "time in contact adds up to familiarity", router: detecting,
		script: "1 C M 0 3 100; " + meet([3]int{1, 1, 3}, [3]int{4, 1, 3}, [3]int{7, 0, 1}, [3]int{10, 1, 3}, [3]int{14, 0, 1}),
		events: "started", want: "14 started M n0 n1",
	}, {
		name: "a host that is familiar with two members joins, so that M is already inside", router: detecting,
		script: "1 CONN 1 0 up; 1 CONN 1 2 up; 1 CONN 3 0 up; 1 CONN 3 2 up; 7 CONN 3 0 down; 7 CONN 3 2 down; 7 CONN 1 0 down; 7 CONN 1 2 down; " +
			meet([3]int{10, 1, 3}) + "15 C M 1 3 100; " + meet([3]int{16, 1, 0}) + "20 C N 1 2 100; 21 CONN 1 2 up",
		events: "started", want: "21 started N n1 n2",
	}} {
		s.run(t)
	}
}

func TestEveryProphetPaysForBeingFound(t *testing.T) {
	for _, router := range []string{"ProphetRouter", "ProphetV2Router", "ProphetRouterWithEstimation"} {
		yaml := simtest.Hosts(2, router) + "    battery: {type: Battery, initialEnergy: 100, scanResponseEnergy: 7}"
		got := simtest.Run(t, yaml, simtest.Script("5 CONN 0 1 up"))
		if level := simtest.World(got.Network).Hosts()[1].Battery.Level(); level != 93 {
			t.Errorf("%s leaves %g, want 93", router, level)
		}
	}
}

func TestRoutersOfDifferentKindsDeliverToEachOther(t *testing.T) {
	const other = `
  other:
    nic: [{range: 10m, phy: {transmitSpeed: 100Bps}}]
`
	for _, router := range []string{"ProphetV2Router", "MaxPropRouter", "BubbleRapRouter", "SprayAndFocusRouter"} {
		got := simtest.Run(t, simtest.Hosts(1, router)+other, simtest.Script("1 C A 0 1 100\n2 CONN 0 1 up\n5 C B 1 0 100\n9 CONN 0 1 down"))
		simtest.SameLines(t, got.Lines("delivered"), "3 delivered A n0 other1", "6 delivered B other1 n0")
	}
}
