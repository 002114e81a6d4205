package report_test

import (
	"testing"

	"github.com/passerby-sim/passerby/cmd/simtest"
)

// A goes from host 0 by way of 1 to 2, which it reaches at 22 s. B gets nowhere.
const relay = "1 C A 0 2 200; 10 CONN 0 1 up; 15 CONN 0 1 down; 20 CONN 1 2 up; 25 CONN 1 2 down; 30 C B 2 0 100"

func TestReportsOfMessages(t *testing.T) {
	relayed := with(script(relay))
	checkExamples(t, scripted, []example{
		{
			"a response is marked", "{type: CreatedMessagesReport, precision: 0}", with(script("0 CONN 0 1 up; 1 C M 0 1 100 100")),
			[]string{"# time  ID  size  fromHost  toHost  TTL  isResponse", "1 M 100 n0 n1 n/a N ", "2 R_M 100 n1 n0 n/a Y "},
		},
		{"arrivals", "{type: MessageReport, precision: 1}", relayed, []string{"# messages: ID, start time, end time", "A 1.0 22.0"}},
		{
			"ratio", "{type: MessageDeliveryReport, precision: 1}", relayed,
			[]string{"# time  created  delivered  delivered/created", "1.0 1 0 0.0", "22.0 1 1 1.0", "30.0 2 1 0.5"},
		},
		{"delays", "{type: MessageDelayReport, precision: 1}", relayed, []string{"# messageDelay  cumulativeProbability", "21.0 0.5"}},
		{
			"a message of the warm-up never counts", "{type: MessageDelayReport, precision: 0, warmup: 5s}", relayed,
			[]string{"# messageDelay  cumulativeProbability", "# no messages delivered in sim time 100"},
		},
		{
			"paths", "MessageGraphvizReport", relayed,
			[]string{"/* scenario t", "1 messages delivered at sim time 100.0 */", "digraph msggraph {", "\tn0->n1->n2;", "}"},
		},
		{"copies", "{type: MessageCopyCountReport, granularity: 40s}", relayed, []string{"[40]", "A 2", "B 1", "[80]", "A 2", "B 1"}},
		{"places of chosen messages", "{type: MessageLocationReport, messages: [B]}", relayed, []string{"[60]", "(0.00,0.00) B"}},
		{
			"a neighbour's messages are within reach", "MessageAvailabilityReport", with(script("1 C A 0 2 1M; 2 CONN 0 1 up")),
			[]string{"[60]", "n0 A", "n1 A", "n2"},
		},
		{
			"buffers", "{type: BufferOccupancyReport, occupancyInterval: 50s, precision: 1}",
			with(script("1 C A 0 2 600; 70 C B 1 2 600; 71 C C 2 1 600"), simtest.Set("groups.n.router.bufferSize=1000B")),
			[]string{"50.0 20.0 8.0", "100.0 60.0 0.0"},
		},
	})
}

func TestDistanceIsTakenWhenAMessageIsCreated(t *testing.T) {
	simtest.SameLines(t, written(t, driveBy, "{type: DistanceDelayReport, precision: 1}", script("51.7 C A 0 1 100; 53.3 C B 0 1 100"))[2:],
		"10.0 1.0 1 A", "10.0 -1.0 -1 B")
}

func TestNamesStayTextInGraphs(t *testing.T) {
	names := simtest.Layer(`{name: "*/ digraph", groups: {n: {namePrefix: 'a"]; \'}}}`)
	const report = "{type: MessageGraphvizReport, output: graph.dot}"
	simtest.SameLines(t, written(t, scripted, report, script(relay), names),
		"/* scenario * / digraph", "1 messages delivered at sim time 100.0 */", "digraph msggraph {",
		`	"a\"]; \\0"->"a\"]; \\1"->"a\"]; \\2";`, "}")
	for prefix, edge := range map[string]string{"bus-": `"bus-0"--"bus-1"`, "4x": `"4x0"--"4x1"`, "pyörä_": "pyörä_0--pyörä_1"} {
		simtest.SameLines(t, written(t, scripted, "AdjacencyGraphvizReport", script("1 CONN 0 1 up"), simtest.Set("groups.n.namePrefix="+prefix)),
			"graph adjgraph {", "\t"+edge+" [weight=1];", "}")
	}
}
