package report_test

import (
	"slices"
	"testing"

	"github.com/passerby-sim/passerby/cmd/simtest"
)

func TestReportsOfContacts(t *testing.T) {
	meetings := with(script("10 CONN 0 1 up; 13 CONN 0 1 down; 20 CONN 2 0 up; 21 CONN 2 0 down; 40 CONN 0 1 up; 41 CONN 0 1 down"))
	hours := script("10 CONN 0 1 up; 11 CONN 0 1 down; 3599.6 CONN 0 2 up; 4000 CONN 0 1 up")
	checkExamples(t, scripted, []example{
		{"lengths", "ContactTimesReport", meetings, []string{"0.0 0", "1.0 2", "2.0 0", "3.0 1", "4.0 0"}},
		{"lengths after a warm-up", "{type: ContactTimesReport, warmup: 11s}", meetings, []string{"0.0 0", "1.0 2", "2.0 0"}},
		{"gaps", "{type: InterContactTimesReport, granularity: 20s}", meetings, []string{"0.0 0", "20.0 1", "40.0 0"}},
		{
			"total time", "{type: TotalContactTimeReport, granularity: 12s, precision: 0}", meetings,
			[]string{"# time totalContactTime", "12 2", "24 4", "48 5"},
		},
		{"contacts within gaps", "ContactsDuringAnICTReport", meetings, []string{"0\t1", "1\t1"}},
		{"hosts by contacts", "TotalEncountersReport", meetings, []string{"0 0", "1 1", "2 1", "3 1"}},
		{"contacts and peers", "EncountersVSUniqueEncountersReport", meetings, []string{"0\t3\t2", "1\t2\t1", "2\t1\t1"}},
		{
			"a trace leaves out both ends of a contact of the warm-up", "{type: ConnectivityONEReport, warmup: 21s}", meetings,
			[]string{"40.00 CONN 0 1 up", "41.00 CONN 0 1 down"},
		},
		{
			"a trace in several files", "{type: ConnectivityDtnsim2Report, warmup: 15s, interval: 30s}", meetings,
			[]string{
				"== t_ConnectivityDtnsim2Report0000.txt", "@20.00 n0 <-> n2 up", "@21.00 n0 <-> n2 down",
				"== t_ConnectivityDtnsim2Report0001.txt", "@40.00 n0 <-> n1 up", "@41.00 n0 <-> n1 down",
			},
		},
		{
			"a graph for each interval", "{type: AdjacencyGraphvizReport, warmup: 15s, interval: 30s}", meetings,
			[]string{
				"== t_AdjacencyGraphvizReport0000.txt", "graph adjgraph {", "\tn2--n0 [weight=1];", "}",
				"== t_AdjacencyGraphvizReport0001.txt", "graph adjgraph {", "\tn0--n1 [weight=1];", "}",
			},
		},
		{
			"every whole hour is there, though no contact follows", "ContactsPerHourReport",
			with(hours, simtest.Set("duration=11000s")), []string{"0\t2", "1\t1", "2\t0"},
		},
		{
			"hours by the rounded clock", "{type: ContactsPerHourReport, roundedClock: true}",
			with(hours, simtest.Set("duration=7200s")), []string{"0\t1", "1\t2"},
		},
	})
}

func TestALinkOfTheFirstTickIsAnEncounter(t *testing.T) {
	const pair = "{duration: 5s, groups: {n: {count: 2, nic: [{range: 10m, phy: {transmitSpeed: 100Bps}}]}}}"
	checkExamples(t, pair, []example{
		{"total", "TotalEncountersReport", nil, []string{"0 0", "1 2"}},
		{"by host", "EncountersVSUniqueEncountersReport", nil, []string{"0\t1\t1", "1\t1\t1"}},
	})
	lines := written(t, pair, "UniqueEncountersReport", simtest.Ticks(1))
	if len(lines) != 1000 || lines[0] != "0 0" || !slices.Contains(lines, "500 2") {
		t.Errorf("both hosts have met half of all, but got %q", lines)
	}
}

func TestEachLinkOfAPairIsAContact(t *testing.T) {
	// The car is within 405 m of the post from 9.5 s to 90.5 s, and within 25 m from 47.5 s to 52.5 s.
	const twoRadios = `
duration: 100s
connectionManagers: [{name: far}, {name: near}]
groups:
  car:
    mobility: {type: WaypointMovement, x: [0m, 1km], y: [0m, 0m], speed: 10mps}
    nic: &radios
      - {range: 405m, connectionManagerName: far, phy: {transmitSpeed: 100Bps}}
      - {range: 25m, connectionManagerName: near, phy: {transmitSpeed: 100Bps}}
  post:
    mobility: {position: [500m, 0m]}
    nic: *radios
`
	checkExamples(t, twoRadios, []example{
		{"lengths", "{type: ContactTimesReport, granularity: 40s}", nil, []string{"0.0 1", "40.0 0", "80.0 1", "120.0 0"}},
		{"total", "{type: TotalContactTimeReport, granularity: 100s, precision: 0}", nil, []string{"# time totalContactTime", "100 86"}},
	})
}
