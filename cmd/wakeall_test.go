package cmd_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// With wakeAll every host is stepped and visited in every update, and nothing is
// forecast. The usual path skips nearly all of that and must write the same bytes.
func TestSkippingIdleWorkChangesNoByte(t *testing.T) {
	enterCopyOf(t, t.TempDir())
	lines := 0
	for seed := range uint64(80) {
		settings := randomSettings(seed)
		writeFile(t, "settings.txt", settings)
		tuned, plain := fmt.Sprint("tuned", seed), fmt.Sprint("plain", seed)
		mustRun(t, "run", "settings.txt", "--out", tuned)
		mustRun(t, "run", "settings.txt", "--out", plain, "--set", "Optimization.wakeAll=true")
		reports, err := os.ReadDir(plain)
		if err != nil {
			t.Fatal(err)
		}
		for _, report := range reports {
			want := readFile(t, filepath.Join(plain, report.Name()))
			sameText(t, settings+report.Name(), want, readFile(t, filepath.Join(tuned, report.Name())))
			lines += strings.Count(want, "\n")
		}
	}
	if lines < 100_000 {
		t.Errorf("only %d lines were compared", lines)
	}
}

// dice writes random settings. It favours round numbers, which make ties.
type dice struct {
	*rand.Rand
	text strings.Builder
}

func (d *dice) set(key string, choices ...string) string {
	value := choices[d.IntN(len(choices))]
	fmt.Fprintf(&d.text, "%s = %s\n", key, value)
	return value
}

// sometimes sets a key one time in four.
func (d *dice) sometimes(key string, choices ...string) {
	if d.IntN(4) == 0 {
		d.set(key, choices...)
	}
}

func randomSettings(seed uint64) string {
	d := &dice{Rand: rand.New(rand.NewPCG(seed, 0))}
	d.text.WriteString(`Scenario.name = random
Scenario.simulateConnections = true
MapBasedMovement.nrofMapFiles = 2
MapBasedMovement.mapFile1 = data/grid/streets.wkt
MapBasedMovement.mapFile2 = data/grid/avenues.wkt
Group.routeFile = data/grid/routes.wkt
Group.router = EpidemicRouter
Report.nrofReports = 3
Report.report1 = EventLogReport
Report.report2 = MessageStatsReport
Report.report3 = DeliveredMessagesReport
`)
	d.set("Scenario.updateInterval", "0.1", "0.25", "0.3", "1", "1", "3.7", "10")
	d.set("Scenario.endTime", "200", "333.3")
	d.set("MovementModel.rngSeed", fmt.Sprint(seed))
	d.sometimes("MovementModel.warmup", "0.05", "10", "33.3")
	d.sometimes("Optimization.cellSizeMult", "1", "2", "9")
	d.sometimes("Optimization.randomizeUpdateOrder", "false")
	models := []string{"RandomWaypoint", "RandomWaypoint", "RandomWaypoint", "StationaryMovement"}
	if d.set("MovementModel.worldSize", "100, 60", "300, 300", "4000, 4000") == "4000, 4000" {
		models = []string{"MapBasedMovement", "ShortestPathMapBasedMovement", "MapRouteMovement", "StationaryMovement"}
	}
	for _, name := range []string{"a", "b"} {
		d.set(name+".type", "SimpleBroadcastInterface", "SimpleBroadcastInterface", "DistanceCapacityInterface", "InterferenceLimitedInterface")
		d.set(name+".transmitRange", "10", "25", "33.3", "50", "100")
		d.set(name+".transmitSpeed", "33333", "250k", "10M")
		d.set(name+".transmitSpeeds", "300k, 100k, 7k")
	}
	d.set("Scenario.nrofHostGroups", "3")
	for _, group := range []string{"Group1", "Group2", "Group3"} {
		d.group(group, models)
	}
	d.movement()
	d.set("Events.nrof", "1", "2")
	for _, events := range []string{"Events1", "Events2"} {
		d.set(events+".class", "MessageEventGenerator")
		d.set(events+".prefix", "M", "N", "O")
		d.set(events+".hosts", "0, 9")
		d.set(events+".interval", "1, 9", "5", "0, 20")
		d.set(events+".size", "0, 3", "1k, 50k", "50k, 300k", "100k")
		d.sometimes(events+".time", "10.55, 150")
	}
	d.reports()
	d.routing()
	d.learningRouters()
	return d.text.String()
}

func (d *dice) group(name string, models []string) {
	d.set(name+".groupID", name+"_")
	d.set(name+".nrofHosts", "3", "5", "9")
	d.set(name+".movementModel", models...)
	d.set(name+".nodeLocation", "0, 0", "25, 0", "50, 50")
	d.set(name+".routeType", "1", "2")
	d.set(name+".speed", "1, 1", "5, 5", "10, 10", "0, 3", "2, 14", "20, 60")
	d.set(name+".waitTime", "0, 0", "5, 5", "0, 60")
	d.set(name+".nrofInterfaces", "1", "1", "2")
	d.set(name+".interface2", map[string]string{"a": "b", "b": "a"}[d.set(name+".interface1", "a", "a", "b")])
	d.set(name+".bufferSize", "", "100k", "500k")
	d.set(name+".msgTtl", "", "1", "2", "3")
	d.set(name+".sendQueue", "FIFO", "RANDOM")
	d.sometimes(name+".deleteDelivered", "true")
	d.sometimes(name+".net.scanInterval", "0.05", "1", "7.5")
	d.sometimes(name+".net.activenessOffsetJitter", "50")
	for _, part := range []string{".", ".net."} {
		d.sometimes(name+part+"activeTimes", "20, 100.5, 180, 400", "0, 50, 90, 2000")
		d.sometimes(name+part+"activePeriods", "40, 25")
	}
}
