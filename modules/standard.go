// Package modules gathers the built-in models. Each lives in a package of its
// own below this one, and enters by the same door as a user's: [ned.Register].
package modules

import (
	"embed"

	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/modules/app"
	"github.com/passerby-sim/passerby/modules/channel"
	"github.com/passerby-sim/passerby/modules/energy"
	"github.com/passerby-sim/passerby/modules/event"
	"github.com/passerby-sim/passerby/modules/mobility"
	"github.com/passerby-sim/passerby/modules/mobility/replay"
	"github.com/passerby-sim/passerby/modules/mobility/workday"
	"github.com/passerby-sim/passerby/modules/periodic"
	"github.com/passerby-sim/passerby/modules/phy"
	"github.com/passerby-sim/passerby/modules/report"
	"github.com/passerby-sim/passerby/modules/routing"
	"github.com/passerby-sim/passerby/modules/routing/maxprop"
	"github.com/passerby-sim/passerby/modules/routing/prophet"
	"github.com/passerby-sim/passerby/modules/routing/social"
	"github.com/passerby-sim/passerby/modules/stats"
	"github.com/passerby-sim/passerby/modules/trace"
	"github.com/passerby-sim/passerby/modules/traffic"
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
	"github.com/passerby-sim/passerby/ned/scenario"
)

//go:embed standard.ned
var files embed.FS

// Standard offers every built-in type, and the standard network and host.
var Standard = fx.Options(
	ned.RegisterNED(ned.File{Path: "standard.ned", FS: files}),
	world.Module, periodic.Module, event.Module, channel.Module, phy.Module,
	mobility.Module, workday.Module, replay.Module,
	routing.Module, prophet.Module, maxprop.Module, social.Module,
	energy.Module, traffic.Module, app.Module, trace.Module, report.Module, stats.Module,
	leftOut,
)

// Vocabulary names the types that scenarios stand on.
var Vocabulary = scenario.Vocabulary{
	Network: "Network", Host: "Host", TickEngine: "PeriodicUpdate", EventEngine: "EventEngine",
	ChannelAccess: "ChannelAccess", Grid: "NicGrid", Trace: "ContactTrace", EventFile: "ExternalEventsQueue",
	Battery: "Battery", TransferPolicy: "TransferPolicy",
}
