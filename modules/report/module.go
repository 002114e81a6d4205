package report

import (
	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
)

// Module offers the reports.
var Module = fx.Options(
	Register("MessageStatsReport", "Counts, ratios and averages of all messages.", newMessageStats),
	Register("CreatedMessagesReport", "A line for each message that is created.", newCreatedMessages),
	Register("DeliveredMessagesReport", "A line for each first delivery, with its path.", newDeliveredMessages),
	Register("EventLogReport", "A line for everything that happens to a link or a message.", newEventLog),
	Register("ContactTimesReport", "How many contacts lasted how long.", newContactTimes),
	Register("ConnectivityONEReport", "Links going up and down, as a trace that can be replayed.", newConnectivity),
	Register("LocationSnapshotReport", "Where the hosts are, at regular times.", newLocationSnapshot),
)

// Settings is a struct of parameters that embeds [Params].
type Settings interface {
	common() *Params
}

func (p *Params) common() *Params { return p }

// Register offers a report type. Its constructor gets the [Base] to embed, with
// the file already open.
func Register[P any, S interface {
	*P
	Settings
}, M kernel.Model](name, doc string, construct func(*Base, S) M) fx.Option {
	return ned.Register(ned.Declaration{Name: name, Like: "IReport", Doc: doc},
		func(m *kernel.Module, p *P, s Services) (model M, err error) {
			if s.World.Engine() == nil {
				return model, world.ErrNoEngine
			}
			base := &Base{World: s.World, Network: m.Parent(), params: S(p).common(), module: m, folder: s.Folder, kind: name}
			if err := base.open(); err != nil {
				return model, err
			}
			return construct(base, p), nil
		})
}
