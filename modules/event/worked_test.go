package event_test

import (
	"testing"

	"github.com/passerby-sim/passerby/cmd/simtest"
)

// The car is within 10 m of the post from x = 517 to x = 533.
const driveBy = `
duration: 100s
groups:
  car:
    mobility: {type: WaypointMovement, x: [0m, 1km], y: [0m, 0m], speed: 10mps}
    nic: &radio [{range: 10m, phy: {transmitSpeed: 1kBps}}]
  post:
    mobility: {position: [525m, 6m]}
    nic: *radio
`

func TestALinkChangesAtTheInstantTheRangeIsCrossed(t *testing.T) {
	simtest.Run(t, driveBy).Expect(t, "51.7 up car0 post1", "53.3 down car0 post1")
}

func TestTicksSeeAContactLateOrNotAtAll(t *testing.T) {
	simtest.Run(t, driveBy, simtest.Ticks(1)).Expect(t, "52 up car0 post1", "54 down car0 post1")
	simtest.Run(t, driveBy, simtest.Ticks(7)).Expect(t)
}

func TestHostsOneAboveTheOtherLinkByTheirDistance(t *testing.T) {
	const lift = `
duration: 100s
groups:
  lift:
    mobility: {type: WaypointMovement, x: [6m, 6m], y: [0m, 0m], z: [0m, 100m], speed: 2mps}
    nic: &radio [{range: 10m, phy: {transmitSpeed: 1kBps}}]
  floor:
    mobility: {position: [0m, 0m, 50m]}
    nic: *radio
`
	simtest.Run(t, lift).Expect(t, "21 up lift0 floor1", "29 down lift0 floor1")
	simtest.Run(t, lift, simtest.Ticks(2)).Expect(t, "22 up lift0 floor1", "30 down lift0 floor1")
}
