package cmd_test

import (
	"path/filepath"
	"strings"
	"testing"
)

// movement gives some groups one of the models that need keys of their own.
func (d *dice) movement() {
	d.text.WriteString(`Group.GridLocation.rows = 2
Group.GridLocation.spacing = 25
Group.GridLocation.location = 0, 0
Group.LinearFormation.startLocation = 0, 0
Group.LinearFormation.endLocation = 90, 0
Group.LinearMovement.startLocation = 0, 0
Group.LinearMovement.endLocation = 90, 120
Group.busControlSystemNr = 1
Group.shoppingControlSystemNr = 1
Group.probs = 0.9, 0.5
Group.probTakeOtherBus = 0.5
Group.ownCarProb = 0.4
Group.timeDiffSTD = 20
Group.workDayLength = 15
Group.nrOfOffices = 3
Group.officeSize = 20
Group.officeWaitTimeParetoCoeff = 1
Group.officeMinWaitTime = 1
Group.officeMaxWaitTime = 9
Group.probGoShoppingAfterWork = 0.8
Group.nrOfMeetingSpots = 1
Group.minGroupSize = 1
Group.maxGroupSize = 4
Group.minAfterShoppingStopTime = 0
Group.maxAfterShoppingStopTime = 9
ExternalMovement.file = data/traces/walk_offset.txt
Group.traceFile = data/traces/trips_offset_paths.txt
Group.activeFile = data/traces/trips_offset_active.txt
`)
	d.set("Group.LinearMovement.initLocType", "0", "1")
	d.set("Group.LinearMovement.targetType", "0", "1")
	d.set("ExternalMovement.nrofPreload", "1", "10")
	switch onMap := strings.Contains(d.text.String(), "worldSize = 4000"); {
	case d.IntN(3) == 0:
	case !onMap:
		free := []string{"RandomWalk", "RandomDirection", "ModifiedRandomDirection", "ClusterMovement",
			"GridLocation", "LinearFormation", "LinearMovement", "ExternalMovement"}
		d.set("Group1.movementModel", append(free, "ExternalPathMovement", "ExternalPathMovement")...)
		d.set("Group2.movementModel", free...)
	default:
		d.set("Group1.movementModel", "WorkingDayMovement", "WorkingDayMovement", "CarMovement")
		d.set("Group2.movementModel", "BusMovement")
		d.set("Group2.speed", "50, 50", "20, 60")
		d.set("Group3.movementModel", "BusTravellerMovement", "BusTravellerMovement", "WorkingDayMovement")
		d.set("Group3.speed", "20, 60")
	}
}

// The ONE numbers people on from run to run, which sends them to other meeting spots.
func TestAWorkingDayDoesNotDependOnEarlierRuns(t *testing.T) {
	enterCopyOf(t, "testdata/one/cases/move-working-day")
	writeFile(t, "batch.txt", "Scenario.name = [first; second]\nGroup2.nrofHosts = 15\nGroup2.probGoShoppingAfterWork = 1\n")
	mustRun(t, "run", "-b", "2", "settings.txt", "batch.txt", "--out", "both")
	mustRun(t, "run", "-b", "2:2", "settings.txt", "batch.txt", "--out", "alone")
	const report = "second_EventLogReport.txt"
	sameText(t, report, readFile(t, filepath.Join("alone", report)), readFile(t, filepath.Join("both", report)))
}
