package main

import (
	"testing"

	"github.com/passerby-sim/passerby/cmd/simtest"
)

func TestTwoTicketsMakeOneRelay(t *testing.T) {
	// Host 0 has a message of 100 bytes for host 3. Links carry 100 bytes a second.
	const script = `
		1  C M 0 3 100
		10 CONN 0 1 up
		20 CONN 0 2 up
		30 CONN 1 2 up
		40 CONN 1 3 up`
	for _, engine := range []simtest.Option{simtest.Events(), simtest.Ticks(1)} {
		got := simtest.Run(t, simtest.Hosts(4, "{type: MySpray, copies: 2}"),
			simtest.With(sprayModule), simtest.Script(script), engine)
		simtest.SameLines(t, got.Lines("relayed"), "11 relayed M n0 n1", "41 relayed M n1 n3")
	}
}
