package cmd_test

import (
	"fmt"
	"strings"
)

// lookingReports read the state of hosts, which must not show what was skipped.
var lookingReports = []string{
	"LocationSnapshotReport", "MessageLocationReport", "MessageCopyCountReport", "MessageAvailabilityReport",
	"BufferOccupancyReport", "NodeDensityReport", "JumpSizeDistributionReport", "RadiusOfGyrationReport",
	"TotalContactTimeReport", "DistanceDelayReport",
}

var listeningReports = []string{
	"CreatedMessagesReport", "MessageReport", "MessageDeliveryReport", "MessageDelayReport", "MessageGraphvizReport",
	"ContactTimesReport", "InterContactTimesReport", "ContactsPerHourReport", "ContactsDuringAnICTReport",
	"TotalEncountersReport", "UniqueEncountersReport", "EncountersVSUniqueEncountersReport",
	"ConnectivityONEReport", "ConnectivityDtnsim2Report", "AdjacencyGraphvizReport",
}

// reports adds to the three that every scenario has. One in four gets none, since
// a look at a position cuts short the stretch over which it is only estimated.
func (d *dice) reports() {
	if d.IntN(4) == 0 {
		return
	}
	d.set("Report.report4", lookingReports...)
	d.set("Report.report5", lookingReports...)
	d.set("Report.report6", listeningReports...)
	count := 6
	if strings.Contains(d.text.String(), "initialEnergy") {
		d.set("Report.report7", "EnergyLevelReport")
		count++
	}
	d.set("Report.nrofReports", fmt.Sprint(count))
	d.set("Report.precision", "4", "16")
	d.set("Report.granularity", "3", "10", "45")
	d.set("Report.sampleInterval", "3", "10", "33.3")
	d.set("Report.nrofHosts", "5")
	d.set("Report.outputRawData", "true", "false")
	d.sometimes("Report.occupancyInterval", "0", "7")
	d.sometimes("Report.warmup", "50")
	d.sometimes("Report.interval", "120")
}
