package routing_test

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/cmd/simtest"
)

func TestRouters(t *testing.T) {
	const meetings = "1 C A 0 3 100; 2 CONN 0 1 up; 5 CONN 0 1 down; 10 CONN 1 2 up; 15 CONN 1 2 down; 20 CONN 0 2 up; 25 CONN 0 2 down; 30 CONN 0 3 up"
	for _, s := range []scene{{
		name: "direct delivery waits", router: "DirectDeliveryRouter", script: meetings,
		events: "relayed", want: "31 relayed A n0 n3",
	}, {
		name: "first contact never goes back", router: "FirstContactRouter", script: meetings,
		events: "relayed removed", want: "3 removed A n0; 3 relayed A n0 n1; 11 removed A n1; 11 relayed A n1 n2",
	}, {
		name: "binary spray lets relays spray", router: "{type: SprayAndWaitRouter, copies: 4}", script: meetings,
		events: "relayed", want: "3 relayed A n0 n1; 11 relayed A n1 n2; 31 relayed A n0 n3",
	}, {
		name: "source spray does not", router: "{type: SprayAndWaitRouter, copies: 4, binaryMode: false}", script: meetings,
		events: "relayed", want: "3 relayed A n0 n1; 21 relayed A n0 n2; 31 relayed A n0 n3",
	}, {
		name: "the last copy waits", router: "{type: SprayAndWaitRouter, copies: 2}", script: meetings,
		events: "relayed", want: "3 relayed A n0 n1; 31 relayed A n0 n3",
	}, {
		name: "life drops a crowded message, and takes it again when a holder leaves", router: "{type: LifeRouter, holders: [0, 1]}",
		script: "1 C A 0 3 100; 2 CONN 0 1 up; 4 CONN 0 2 up; 9 CONN 0 2 down",
		events: "relayed dropped", want: "3 relayed A n0 n1; 5 relayed A n0 n2; 5 dropped A n0; 10 relayed A n1 n0",
	}, {
		name: "life drops a lonely message", router: "{type: LifeRouter, holders: [1, 2]}",
		script: "1 C A 0 3 100; 2 CONN 0 1 up; 2.5 CONN 0 1 down",
		events: "dropped", want: "2 dropped A n0",
	}, {
		name: "a wave comes back after the immunity", router: "{type: WaveRouter, immunityTime: 20s}",
		script: "1 C A 0 3 100; 2 CONN 0 1 up; 5 DR A 1",
		events: "started", want: "2 started A n0 n1; 23 started A n0 n1",
	}, {
		name: "custody keeps a message", router: "{type: WaveRouter, immunityTime: 20s, custodyFraction: 0.5, bufferSize: 150B}",
		script: "1 C A 0 3 100; 2 CONN 0 1 up; 4 CONN 0 1 down; 5 C B 1 3 100; 14 C C 1 3 10",
		events: "dropped", want: "14 dropped A n1",
	}, {
		name: "the oracle floods in no time", router: "EpidemicOracleRouter",
		script: "1 CONN 1 2 up; 2 C A 0 3 1000; 3 CONN 0 1 up; 4 CONN 2 3 up",
		events: "relayed removed", want: "3 relayed A n0 n1; 3 relayed A n1 n2; 4 relayed A n2 n3; 4 removed A n0; 4 removed A n1; 4 removed A n2",
	}, {
		name: "the oracle's last carrier forgets too", router: "EpidemicOracleRouter",
		script: "1 C M 0 1 10; 5 CONN 0 1 up; 6 CONN 0 1 down; 20 CONN 0 2 up",
		events: "relayed removed", want: "5 relayed M n0 n1; 5 removed M n0",
	}, {
		name: "the oracle's flood ends with the delivery", router: "EpidemicOracleRouter",
		script: "1 CONN 0 1 up; 1 CONN 0 2 up; 2 C A 0 1 10",
		events: "relayed", want: "2 relayed A n0 n1",
	}, {
		name: "passive hosts send and drop nothing", router: "{type: PassiveRouter, bufferSize: 10B}",
		script: "1 C A 0 1 100; 2 C B 0 1 100; 3 CONN 0 1 up",
		want:   "1 created A n0 n1; 2 created B n0 n1; 3 up n0 n1",
	}} {
		s.run(t)
	}
}

func TestTransferPolicies(t *testing.T) {
	const chain = "1 C A 0 3 100; 2 CONN 0 1 up; 10 CONN 1 2 up; 20 CONN 1 3 up"
	for policy, want := range map[string]string{
		"sendFrom: [-1]":        "3 relayed A n0 n1",
		"sendTo: [2-3]":         "3 relayed A n0 n1; 11 relayed A n1 n2; 21 relayed A n1 n3",
		`sendHops: "<1"`:        "3 relayed A n0 n1; 21 relayed A n1 n3",
		`receiveHops: "=0"`:     "3 relayed A n0 n1; 21 relayed A n1 n3",
		"receiveFrom: [0, 7-9]": "3 relayed A n0 n1; 11 relayed A n1 n2; 21 relayed A n1 n3",
	} {
		scene{name: policy, host: "transferPolicy: {type: TransferPolicy, " + policy + "}", script: chain, events: "relayed", want: want}.run(t)
	}
	scene{
		name: "own messages only", host: "transferPolicy: {type: TransferPolicy, receiveTo: [-1]}",
		script: chain + "; 30 CONN 0 3 up", events: "relayed", want: "31 relayed A n0 n3",
	}.run(t)
}

func TestFaultyPoliciesAreNamed(t *testing.T) {
	for policy, want := range map[string]string{
		"sendTo: [9-2]":               `expected an address such as 7`,
		"receiveFrom: [n1]":           `got "n1"`,
		`sendHops: "2"`:               `expected <, = or > and then a number, got "2"`,
		`sendUnlessEnergy: ["<=5"]`:   `got "<=5"`,
		"sendValues: [Network.speed]": "expected Energy.value",
	} {
		_, err := simtest.Try(t, simtest.Hosts(2, "EpidemicRouter")+"    transferPolicy: {type: TransferPolicy, "+policy+"}")
		if err == nil || !strings.Contains(err.Error(), "test.yaml:9") || !strings.Contains(err.Error(), want) {
			t.Errorf("for %s, got %v", policy, err)
		}
	}
}

// The messages are so small that it does not matter which of two hosts sends first.
// Then ticks may only delay each transfer a little.
func TestTicksConvergeOnEvents(t *testing.T) {
	const roaming = `
duration: 300s
worldSize: [300m, 300m]
groups:
  n:
    count: 8
    nic: [{range: 30m, phy: {transmitSpeed: 1kBps}}]
    mobility: {type: RandomWaypoint, speed: [2mps, 4mps], waitTime: [0s, 5s]}
    router: `
	script := simtest.Script("1 C A 0 7 1\n80 C B 3 1 2\n160 C C 5 2 1")
	for _, router := range []string{
		"EpidemicRouter", "DirectDeliveryRouter", "FirstContactRouter", "SprayAndWaitRouter", "{type: LifeRouter, holders: [0, 3]}",
		"WaveRouter", "EpidemicOracleRouter", "ProphetRouter", "ProphetV2Router", "ProphetRouterWithEstimation",
		"MaxPropRouter", "MaxPropRouterWithEstimation", "{type: SprayAndFocusRouter, copies: 2}",
		"{type: BubbleRapRouter, window: 40s, familiarAfter: 10s}",
	} {
		exact := simtest.Run(t, roaming+router, script, simtest.Events()).Transfers
		ticked := simtest.Run(t, roaming+router, script, simtest.Ticks(0.001)).Transfers
		if len(exact) == 0 || len(exact) != len(ticked) {
			t.Fatalf("%s: %d transfers under events, %d under ticks", router, len(exact), len(ticked))
		}
		for _, transfers := range [][]simtest.Transfer{exact, ticked} {
			slices.SortStableFunc(transfers, func(a, b simtest.Transfer) int { return cmp.Or(cmp.Compare(a.ID, b.ID), a.To-b.To) })
		}
		for i, want := range exact {
			if got := ticked[i]; got.ID != want.ID || got.To != want.To || got.Complete != want.Complete || math.Abs(got.Start-want.Start) > 0.01 {
				t.Fatalf("%s: got %+v, want %+v", router, got, want)
			}
		}
	}
}
