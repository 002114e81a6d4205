package routing_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/cmd/simtest"
)

// A scene is a script for four hosts whose links carry 100 bytes a second. Both
// engines must give the same log. Lines have "; " between them.
type scene struct {
	name, router string
	// host is a further line of the hosts' YAML.
	host   string
	script string
	// want is the log of some events.
	events, want string
}

func (s scene) run(t *testing.T) {
	t.Run(s.name, func(t *testing.T) {
		yaml := simtest.Hosts(4, cmp.Or(s.router, "EpidemicRouter")) + "    " + s.host
		for _, engine := range []simtest.Option{simtest.Events(), simtest.Ticks(0.5)} {
			got := simtest.Run(t, yaml, engine, simtest.Script(strings.ReplaceAll(s.script, "; ", "\n")))
			simtest.SameLines(t, got.Lines(strings.Fields(s.events)...), strings.Split(s.want, "; ")...)
		}
	})
}

func TestBase(t *testing.T) {
	for _, s := range []scene{{
		name: "the oldest is dropped for room", router: "{bufferSize: 250B}",
		script: "1 C B 0 3 100; 2 C A 0 3 100; 3 C C 0 3 100; 4 C D 0 3 200",
		events: "dropped", want: "3 dropped B n0; 4 dropped A n0; 4 dropped C n0",
	}, {
		name: "a receiver makes room when the transfer starts", router: "{bufferSize: 150B}",
		script: "1 C A 1 3 100; 2 C B 0 3 100; 5 CONN 0 1 up; 5.5 CONN 0 1 down", host: "transferPolicy: {type: TransferPolicy, sendFrom: [0]}",
		events: "dropped started aborted", want: "5 dropped A n1; 5 started B n0 n1; 5.5 aborted B n0 n1",
	}, {
		name: "what is being sent is dropped only afterwards", router: "{bufferSize: 1500B}",
		script: "0.5 CONN 0 1 up; 1 C M 0 1 1000; 3 C N 0 1 1000",
		events: "dropped delivered", want: "11 delivered M n0 n1; 11 dropped M n0; 21 delivered N n0 n1",
	}, {
		name: "what can never fit drops nothing", router: "{bufferSize: 150B}",
		script: "1 C A 1 0 100; 2 C B 0 3 200; 5 CONN 0 1 up; 5.5 CONN 0 1 down; 6 CONN 0 2 up",
		events: "started", want: "5 started A n1 n0",
	}, {
		name: "a message expires everywhere on time", router: "{ttl: 10s}",
		script: "1 C A 0 3 100; 2 CONN 0 1 up; 12 CONN 1 3 up; 12 C B 2 3 1",
		events: "relayed", want: "3 relayed A n0 n1",
	}, {
		name: "expiry ends a transfer", router: "{ttl: 10s}",
		script: "1 C A 0 1 1000; 5 CONN 0 1 up",
		events: "dropped relayed", want: "11 dropped A n0",
	}, {
		name: "expiry waits for its check", router: "{ttl: 10s, ttlCheckInterval: 60s}",
		script: "1 C A 0 3 100; 20 CONN 0 1 up; 30 CONN 0 3 up",
		events: "dropped relayed", want: "31 relayed A n0 n3; 60 dropped A n0",
	}, {
		name:   "a lost link aborts, and the next starts afresh",
		script: "1 C A 0 1 1000; 2 CONN 0 1 up; 7 CONN 0 1 down; 20 CONN 0 1 up",
		events: "started aborted delivered", want: "2 started A n0 n1; 7 aborted A n0 n1; 20 started A n0 n1; 30 delivered A n0 n1",
	}, {
		name: "messages for the neighbour go first", router: "{sendQueue: fifo}",
		script: "1 C A 0 3 100; 2 C B 0 1 100; 5 CONN 0 1 up",
		events: "started", want: "5 started B n0 n1; 6 started A n0 n1",
	}, {
		name: "a destination has a delivered message deleted", router: "{deleteDelivered: true}",
		script: "1 C A 0 1 100; 2 CONN 0 1 up",
		events: "removed", want: "3 removed A n0",
	}, {
		name:   "a request gets a response",
		script: "1 C A 0 1 100 200; 2 CONN 0 1 up",
		events: "created", want: "1 created A n0 n1; 3 created R_A n1 n0",
	}} {
		s.run(t)
	}
}

// mixedBuffer leaves host 0 with these, by arrival: A, the largest; B, the nearest
// to expiry; C, the smallest and the only one that it has forwarded; and D.
const mixedBuffer = "1 C B 2 3 200; 2 C A 0 3 400; 3 S B 2 0; 4 DE B 2 0; 5 C C 0 2 100; 6 CONN 0 2 up; 7 CONN 0 2 down; 8 C D 0 3 300; "

func TestSendQueues(t *testing.T) {
	for queue, want := range map[string]string{
		"fifo": "ABCD", "oldest": "ABCD", "newest": "DCBA", "shortestLife": "BACD", "longestLife": "DCAB",
		"largest": "ADBC", "smallest": "CBDA", "mostForwarded": "CABD", "leastForwarded": "ABDC",
	} {
		script := simtest.Script(strings.ReplaceAll(mixedBuffer+"20 CONN 0 1 up", "; ", "\n"))
		var got []string
		for _, transfer := range simtest.Run(t, simtest.Hosts(4, "{ttl: 90s, sendQueue: "+queue+"}"), script).Transfers {
			if transfer.To == 1 {
				got = append(got, transfer.ID)
			}
		}
		if strings.Join(got, "") != want {
			t.Errorf("%s sends %s, want %s", queue, got, want)
		}
	}
}

func TestDropPolicies(t *testing.T) {
	for policy, victim := range map[string]string{
		"oldest": "A", "newest": "D", "shortestLife": "B", "longestLife": "D",
		"largest": "A", "smallest": "C", "mostForwarded": "C", "leastForwarded": "A",
	} {
		for _, router := range []string{"EpidemicRouter", "SprayAndWaitRouter"} {
			scene{
				name: policy + router, router: fmt.Sprintf("{type: %s, ttl: 200s, bufferSize: 1000B, dropPolicy: %s}", router, policy),
				script: mixedBuffer + "20 C E 0 3 1", events: "dropped", want: "20 dropped " + victim + " n0",
			}.run(t)
		}
	}
}

func TestRandomDropsAreEven(t *testing.T) {
	// Of four messages that fit, the newest goes one time in four.
	var script strings.Builder
	for i := range 2004 {
		fmt.Fprintf(&script, "1 C %d 0 1 1\n", i)
	}
	newest := 0
	for i, line := range simtest.Run(t, simtest.Hosts(2, "{bufferSize: 4B, dropPolicy: random}"), simtest.Script(script.String())).Lines("dropped") {
		if line == fmt.Sprintf("1 dropped %d n0", i+3) {
			newest++
		}
	}
	if newest < 430 || newest > 570 {
		t.Errorf("the newest was dropped %d times in 2000", newest)
	}
}
