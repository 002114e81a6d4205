package report_test

import (
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/cmd/simtest"
)

func TestReportsThatSampleHosts(t *testing.T) {
	const battery = "groups.post.battery={type: Battery, initialEnergy: [100], scanEnergy: 0.5, warmup: 10s}"
	checkExamples(t, driveBy, []example{
		{
			"positions", "{type: LocationSnapshotReport, granularity: 40s, precision: 0}", nil,
			[]string{"[40]", "car0 400 0", "post1 525 6", "[80]", "car0 800 0", "post1 525 6"},
		},
		{
			"the first snapshot ends the warm-up", "{type: LocationSnapshotReport, granularity: 40s, precision: 0, warmup: 65s, nodes: [0]}", nil,
			[]string{"[65]", "car0 650 0", "[80]", "car0 800 0"},
		},
		{
			"a host that has left is not listed", "{type: LocationSnapshotReport, precision: 0}", with(simtest.DeleteAt(5, 0)),
			[]string{"[60]", "post1 525 6"},
		},
		{"only hosts with a battery have energy", "{type: EnergyLevelReport, precision: 1}", with(simtest.Set(battery)), []string{"[60]", "post1 75.0"}},
		{
			"the far edge belongs to the last cell", "{type: NodeDensityReport, xCount: 3, yCount: 1, sampleInterval: 25s}", nil,
			[]string{"0 0 0.25 1 0 0 0", "1 0 1.25 1 2 1 1", "2 0 0.5 0 0 1 1"},
		},
		{
			"a host outside the world is in no cell", "{type: NodeDensityReport, xCount: 1, yCount: 1, onlyAverage: true}",
			with(simtest.Set("groups.post.mobility.position=[-5m, 0m]")), []string{"0 0 1.0"},
		},
		{
			"the movement warm-up is no part of the first jump", "{type: JumpSizeDistributionReport, sampleInterval: 10s, outputRawData: true}",
			with(simtest.Set("movementWarmup=30s", "duration=20s")), []string{"100.0", "100.0", "0.0", "0.0"},
		},
		{
			"no jump spans a time of inactivity", "{type: JumpSizeDistributionReport, sampleInterval: 10s, outputRawData: true}",
			with(simtest.Set("groups.car.mobility.activeTimes=[0s, 15s, 25s, 99s]", "groups.post.mobility.activeTimes=[0s, 1s]", "duration=30s")),
			[]string{"100.0"},
		},
		{
			"classes of jumps", "{type: JumpSizeDistributionReport, sampleInterval: 50s}", nil,
			[]string{"126.25 0.0019801980198019802 2", "378.75 0.0019801980198019802 2"},
		},
		{"gyration", "{type: RadiusOfGyrationReport, sampleInterval: 50s}", nil, []string{"0 car0 750.0 0.0 250.0", "1 post1 525.0 6.0 0.0"}},
	})
}

func TestUnderEventsTheTickDoesNotMoveASample(t *testing.T) {
	for _, tick := range []string{"tick=0.3s", "tick=7s"} {
		simtest.SameLines(t, written(t, driveBy, "{type: LocationSnapshotReport, granularity: 40s, nodes: [0]}", simtest.Set(tick)),
			"[40]", "car0 400.0000 0.0000", "[80]", "car0 800.0000 0.0000")
		simtest.SameLines(t, written(t, driveBy, "{type: BufferOccupancyReport, occupancyInterval: 33.3s, precision: 2}", simtest.Set(tick)),
			"33.30 0.00 0.00", "66.60 0.00 0.00", "99.90 0.00 0.00")
	}
}

func TestUnderTicksASampleWaitsForTheEndOfATick(t *testing.T) {
	// The event has the hosts updated at 41 s, which is no tick.
	options := with(simtest.Ticks(7), script("41 C A 0 1 1"))
	simtest.SameLines(t, written(t, driveBy, "{type: LocationSnapshotReport, granularity: 40s, nodes: [0], precision: 0}", options...),
		"[42]", "car0 420 0", "[84]", "car0 840 0")
	simtest.SameLines(t, written(t, driveBy, "{type: BufferOccupancyReport, occupancyInterval: 30s, precision: 0}", options...),
		"35 0 0", "70 0 0", "105 0 0")
}

func TestASampleSeesWhatHappensAtItsInstant(t *testing.T) {
	checkExamples(t, scripted, []example{{"a new message", "MessageCopyCountReport", with(script("60 C A 0 1 1")), []string{"[60]", "A 1"}}})
}

func TestNamesStayTextInGnuplotScripts(t *testing.T) {
	const report = `{type: NodeDensityReport, xCount: 1, yCount: 1, onlyAverage: true, outputGnuplot: true, output: plot.gp}`
	lines := written(t, driveBy, report, simtest.Layer(`name: "|it's 5%"`))
	simtest.SameLines(t, lines[5:], "0 0 2.0", "EOD", `set output sprintf('./|it''s 5%%-avrg.png')`, "plot '$data' using 2:1:3 with image")
}

func TestFaultsOfReportsAreExplained(t *testing.T) {
	for _, c := range []struct{ yaml, report, want string }{
		{scripted, "NodeDensityReport", "needs a worldSize"},
		{scripted, "EnergyLevelReport", "needs hosts with a battery"},
		{driveBy, "{type: NodeDensityReport, xCount: 9999, yCount: 9999}", "more than 10000000 cells"},
		{driveBy, `{type: NodeDensityReport, outputGnuplot: true, gnuplotTerminal: "png; print 1"}`, "expected a terminal"},
		{driveBy, "{type: ContactTimesReport, granularity: 1ns}", "more than 100000000 classes"},
		{driveBy, "{type: TotalEncountersReport, warmup: 5s}", "warmup"},
		{driveBy, "DTN2Reporter", ".yaml:1: reports[0]: DTN2Reporter is not supported: the bridge"},
		{driveBy, "ConnectivityReportConnector", "ConnectivityONEReport writes the same"},
		{driveBy, "MyOwnReport", "see docs/tutorial.md"},
	} {
		if _, err := simtest.Try(t, c.yaml, simtest.Layer("reports: ["+c.report+"]")); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.report, err, c.want)
		}
	}
}
