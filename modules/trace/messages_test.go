package trace_test

import (
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/cmd/simtest"
)

func TestAScriptMovesAndDeletesMessages(t *testing.T) {
	const script = "1 C A 0 2 100\n1 C B 0 2 100\n2 S A 0 1\n3 A A 0 1\n4 S A 0 1\n5 DE A 0 1\n6 S A 1 2\n7 DE A 1 2\n8 R A 1\n9 DR * 0\n9 DR * 0"
	for _, engine := range []simtest.Option{simtest.Events(), simtest.Ticks(10)} {
		for _, text := range []string{script, strings.ReplaceAll(script, " ", ",")} {
			simtest.Run(t, simtest.Hosts(3, "PassiveRouter"), engine, simtest.Script(text)).Expect(t,
				"1 created A n0 n2", "1 created B n0 n2", "2 started A n0 n1", "3 aborted A n0 n1", "4 started A n0 n1", "5 relayed A n0 n1",
				"6 started A n1 n2", "7 relayed A n1 n2", "7 delivered A n1 n2", "8 removed A n1", "9 dropped A n0", "9 dropped B n0")
		}
	}
}

func TestALineThatCannotBeFollowedIsNamed(t *testing.T) {
	for line, want := range map[string]string{
		"2 S A 1 2":  "host 1 does not have the message A",
		"2 DR B 0":   "host 0 does not have the message B",
		"2 DE A 0 1": "A is not on its way from host 0 to host 1",
		"2 S A 0":    "expected TIME S ID HOST HOST",
		"2 R A 0 1":  "expected TIME R ID|* HOST",
		"2 X A 0 1":  "expected TIME CONN",
	} {
		_, err := simtest.Try(t, simtest.Hosts(3, "PassiveRouter"), simtest.Script("1 C A 0 2 100\n"+line))
		if err == nil || !strings.Contains(err.Error(), "events.txt:2: "+want) {
			t.Errorf("for %q, got %v", line, err)
		}
	}
}

func TestJavaSerialisedEventsAreRefused(t *testing.T) {
	_, err := simtest.Try(t, traced+"traffic: [{type: ExternalEventsQueue, file: old.binee}]", simtest.File("old.binee", "\xac\xed\x00\x05"))
	if err == nil || !strings.Contains(err.Error(), "Java-serialised event files are not supported") {
		t.Errorf("got %v", err)
	}
}
