package traffic_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/cmd/simtest"
)

func scenario(generator string) string {
	return simtest.Hosts(6, "PassiveRouter") + "traffic: [{size: 1B, " + generator + "}]"
}

// created lists the messages as "TIME SOURCE DESTINATION", alike under both engines.
func created(t *testing.T, generator string, options ...simtest.Option) (messages []string) {
	t.Helper()
	lines := simtest.Run(t, scenario(generator), append(options, simtest.Events())...).Lines()
	simtest.Run(t, scenario(generator), append(options, simtest.Ticks(1))...).Expect(t, lines...)
	for i, line := range lines {
		words := strings.Fields(line)
		if words[2] != "M"+strconv.Itoa(i+1) || words[3] == words[4] {
			t.Fatalf("message %d is %q", i+1, line)
		}
		messages = append(messages, words[0]+" "+words[3]+" "+words[4])
	}
	return messages
}

func column(messages []string, at int) (words []string) {
	for _, message := range messages {
		words = append(words, strings.Fields(message)[at])
	}
	return words
}

func sorted(words []string) []string { return slices.Sorted(slices.Values(words)) }

func TestRandomPairsKeepToTheirRanges(t *testing.T) {
	got := created(t, "interval: [0.1s, 0.9s], hosts: [1, 3], toHosts: [2, 5], time: [20s, 70s]")
	simtest.SameLines(t, slices.Compact(sorted(column(got, 1))), "n1", "n2")
	simtest.SameLines(t, slices.Compact(sorted(column(got, 2))), "n2", "n3", "n4")
	for _, text := range column(got, 0) {
		if time, _ := strconv.ParseFloat(text, 64); time < 20.1 || time > 70 {
			t.Errorf("a message at %g", time)
		}
	}
	if len(got) < 85 || len(got) > 115 {
		t.Errorf("%d messages, want about 100", len(got))
	}
}

func TestABurstIsExactlyThePairs(t *testing.T) {
	const burst = "type: MessageBurstGenerator, interval: 40s, "
	simtest.SameLines(t, created(t, burst+"hosts: [2, 5], time: [0s, 50s]"), "40 n2 n3", "40 n2 n4", "40 n3 n2", "40 n3 n4", "40 n4 n2", "40 n4 n3")
	simtest.SameLines(t, created(t, burst+"hosts: [0, 3], toHosts: [1, 2]"), "40 n0 n1", "40 n2 n1", "80 n0 n1", "80 n2 n1")
}

func TestEachHostHasOneMessage(t *testing.T) {
	for seed := range 10 {
		set := simtest.Set("seed=" + strconv.Itoa(seed))
		got := created(t, "type: OneFromEachMessageGenerator, interval: 5s, hosts: [0, 4], toHosts: [0, 2]", set)
		simtest.SameLines(t, column(got, 0), "5", "10", "15", "20")
		simtest.SameLines(t, sorted(column(got, 1)), "n0", "n1", "n2", "n3")
		got = created(t, "type: OneFromEachMessageGenerator, interval: 0s, hosts: [0, 3], toHosts: [1, 2]", set)
		simtest.SameLines(t, sorted(got), "0 n0 n1", "0 n2 n1")
		got = created(t, "type: OneToEachMessageGenerator, interval: 5s, hosts: [2, 3], toHosts: [1, 5]", set)
		simtest.SameLines(t, sorted(column(got, 2)), "n1", "n3", "n4")
	}
	simtest.SameLines(t, column(created(t, "type: OneToEachMessageGenerator, interval: 5s, time: [0s, 12s]"), 0), "5", "10")
}

func TestGeneratorsThatCannotWorkAreRefused(t *testing.T) {
	for generator, want := range map[string]string{
		"interval: 1s, hosts: [0, 7]":                                    "reaches host 6, but the last is 5",
		"interval: 1s, toHosts: [3, 4]":                                  "host 3 is the only destination",
		"type: MessageBurstGenerator, interval: 0s":                      "time would stand still",
		"type: MessageBurstGenerator, interval: 1s, hosts: [2, 2]":       "host 2 is the only destination",
		"type: OneFromEachMessageGenerator, interval: 1s, hosts: [2, 3]": "host 2 is the only destination",
	} {
		if _, err := simtest.Try(t, scenario(generator)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("for %s, got %v", generator, err)
		}
	}
}
