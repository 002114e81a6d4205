package app_test

import (
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/cmd/simtest"
)

func hosts(count int, ping string) string {
	return simtest.Hosts(count, "DirectDeliveryRouter") + "    app: [{type: PingApplication, " + ping + "}]"
}

var engines = []simtest.Option{simtest.Events(), simtest.Ticks(0.125)}

func TestAPingIsAnswered(t *testing.T) {
	for _, engine := range engines {
		got := simtest.Run(t, hosts(2, "interval: 40s, offset: 5s, destinationRange: [1, 1], pingSize: 100B, pongSize: 200B"),
			engine, simtest.Script("1 CONN 0 1 up\n50 CONN 0 1 down"))
		simtest.SameLines(t, got.Lines("created", "delivered"), "45 created ping45-0 n0 n1", "46 created pong46-1 n1 n0",
			"46 delivered ping45-0 n0 n1", "48 delivered pong46-1 n1 n0", "85 created ping85-0 n0 n1")
	}
}

func TestPongsOfOneSecondAreDistinct(t *testing.T) {
	for _, engine := range engines {
		got := simtest.Run(t, hosts(3, "interval: 60s, destinationRange: [2, 3], pingSize: 0B, pongSize: 0B"),
			engine, simtest.Script("61 CONN 0 2 up\n61 CONN 1 2 up"))
		if delivered := strings.Join(got.Lines("delivered"), "\n"); !strings.Contains(delivered, "pong61-2 n2 n0") || !strings.Contains(delivered, "pong61-2.2 n2 n1") {
			t.Errorf("got\n%s", delivered)
		}
	}
}

func TestAPingWaitsForTheRadio(t *testing.T) {
	for _, engine := range engines {
		got := simtest.Run(t, hosts(2, "interval: 40s, destinationRange: [1, 2]"), engine, simtest.Set("**.activeTimes=[55s, 200s]"))
		got.Expect(t, "55 created ping55-0 n0 n1", "95 created ping95-0 n0 n1")
	}
}

func TestDestinationsMustExist(t *testing.T) {
	if _, err := simtest.Try(t, hosts(2, "destinationRange: [0, 3]")); err == nil || !strings.Contains(err.Error(), "reaches host 2") {
		t.Errorf("got %v", err)
	}
}
