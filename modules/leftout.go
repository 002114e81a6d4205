package modules

import (
	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/ned"
)

const noBridge = "the bridge to DTN2 daemons is left out, since a run does not keep pace with real time or talk to live daemons"

// leftOut are the ONE's classes that have no counterpart here.
var leftOut = fx.Options(
	ned.Refuse("DTN2Reporter", noBridge),
	ned.Refuse("DTN2Events", noBridge),
	ned.Refuse("ConnectivityReportConnector", "reports go to files, not to sockets; ConnectivityONEReport writes the same link events"),
	ned.Refuse("MovementListenerTestReport", "it is a hook for the ONE's unit tests, and writes nothing"),
)
