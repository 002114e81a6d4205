package cmd_test

import (
	"strings"
	"testing"
)

// twoHosts stand 5 m apart, with links of 100 bytes a second.
const twoHosts = `Scenario.name = two
Scenario.simulateConnections = true
Scenario.updateInterval = 1
Scenario.endTime = 100
Scenario.nrofHostGroups = 2
MovementModel.worldSize = 10, 10
radio.type = SimpleBroadcastInterface
radio.transmitRange = 10
radio.transmitSpeed = 100
Group.router = EpidemicRouter
Group.movementModel = StationaryMovement
Group.nrofHosts = 1
Group.nrofInterfaces = 1
Group.interface1 = radio
Group1.groupID = a
Group1.nodeLocation = 0, 0
Group2.groupID = b
Group2.nodeLocation = 5, 0
Events.nrof = 1
Events1.filePath = events.txt
Report.nrofReports = 1
Report.report1 = EventLogReport
`

func twoHostsLog(t *testing.T, settings, events string, args ...string) string {
	t.Helper()
	t.Chdir(t.TempDir())
	writeFile(t, "two.txt", twoHosts)
	writeFile(t, "more.txt", strings.ReplaceAll(settings, "; ", "\n"))
	writeFile(t, "events.txt", strings.ReplaceAll(events, "; ", "\n"))
	mustRun(t, append([]string{"run", "two.txt", "more.txt"}, args...)...)
	return strings.ReplaceAll(strings.TrimSpace(readFile(t, "reports/two_EventLogReport.txt")), "\n", "; ")
}

// The ONE gets each of these wrong, or stops.
func TestLinksAndBuffersThatTheONEGetsWrong(t *testing.T) {
	const (
		traced  = "Scenario.simulateConnections = false; "
		passing = "1 C M 0 1 1000; 50 CONN 0 1 up; 90 CONN 0 1 down"
		inOrder = "Optimization.randomizeUpdateOrder = false; "
	)
	for _, c := range []struct{ name, settings, events, want string }{{
		"a radio that goes off aborts its transfer", inOrder + "Group1.net.activeTimes = 0, 5, 80, 100", "1 C M 0 1 5000",
		"1.0 C a0 M; 1.0 CONN a0 b1 up; 1.0 S a0 b1 M; 6.0 CONN a0 b1 down; 6.0 A a0 b1 M; 80.0 CONN a0 b1 up; 80.0 S a0 b1 M",
	}, {
		"so does a battery that runs out",
		inOrder + "Group1.initialEnergy = 5; Group.scanEnergy = 1; Group.transmitEnergy = 0; Group.scanResponseEnergy = 0", "1 C M 0 1 5000",
		"1.0 C a0 M; 1.0 CONN a0 b1 up; 1.0 S a0 b1 M; 6.0 CONN a0 b1 down; 6.0 A a0 b1 M",
	}, {
		"a rate by distance works on a traced link", traced + "radio.type = DistanceCapacityInterface; radio.transmitSpeeds = 100, 100", passing,
		"1.0 C a0 M; 50.0 CONN a0 b1 up; 50.0 S a0 b1 M; 60.0 DE a0 b1 M D; 90.0 CONN a0 b1 down",
	}, {
		"so does a rate by interference", traced + "radio.type = InterferenceLimitedInterface", passing,
		"1.0 C a0 M; 50.0 CONN a0 b1 up; 50.0 S a0 b1 M; 62.0 DE a0 b1 M D; 90.0 CONN a0 b1 down",
	}, {
		"names with one hash are two interfaces",
		"Group1.interface1 = Aa; Aa.type = SimpleBroadcastInterface; Aa.transmitRange = 10; Aa.transmitSpeed = 100; " +
			"Group2.interface1 = BB; BB.type = SimpleBroadcastInterface; BB.transmitRange = 10; BB.transmitSpeed = 100", "1 C M 0 1 1",
		"1.0 C a0 M",
	}, {
		"a buffer's size may have a fraction", traced + "Group.bufferSize = 1.5M", "1 C M 0 1 1M; 2 C N 0 1 500k; 3 C O 0 1 1",
		"1.0 C a0 M; 2.0 C a0 N; 3.0 DR a0 M; 3.0 C a0 O",
	}} {
		t.Run(c.name, func(t *testing.T) { sameText(t, "the log", c.want, twoHostsLog(t, c.settings, c.events)) })
	}
}

func TestEachJitteredRadioLeavesItsWindowInItsOwnTime(t *testing.T) {
	log := twoHostsLog(t, "Group.nrofHosts = 2; Group.net.activeTimes = 0, 100; Group.net.activenessOffsetJitter = 80", "")
	times := map[string]bool{}
	for line := range strings.SplitSeq(log, "; ") {
		if strings.HasSuffix(line, "down") {
			times[strings.Fields(line)[0]] = true
		}
	}
	// The last of the four has no link left to lose.
	if len(times) != 3 {
		t.Errorf("links go down at %d times, want 3: %s", len(times), log)
	}
}

func TestARunDrawsTheSameEnergyAloneAsInABatch(t *testing.T) {
	const settings = "Scenario.name = [first;two]; Scenario.endTime = 300; Group.initialEnergy = 100, 200; Group.scanEnergy = 1; " +
		"Group.transmitEnergy = 0; Group.scanResponseEnergy = 0"
	alone := twoHostsLog(t, settings, "", "-b", "2:2")
	if batch := twoHostsLog(t, settings, "", "-b", "2"); batch != alone || !strings.HasSuffix(alone, "down") {
		t.Errorf("alone: %s\nin a batch: %s", alone, batch)
	}
}
