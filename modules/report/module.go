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
	Register("MessageReport", "A line for each copy that reaches its destination.", newArrivals),
	Register("MessageDeliveryReport", "The share of messages delivered, as it changes.", newDeliveryRatio),
	Register("MessageDelayReport", "The share of messages delivered within each delay.", newDelays),
	Register("DistanceDelayReport", "Each message's delay and hops, beside how far it had to go.", newDistanceDelay),
	Register("MessageGraphvizReport", "The paths of delivered messages, as a Graphviz graph.", newMessageGraph),

	Register("ContactTimesReport", "How many contacts lasted how long.", newContactTimes),
	Register("InterContactTimesReport", "How many gaps between a pair's contacts lasted how long.", newInterContactTimes),
	Register("TotalContactTimeReport", "The summed length of all contacts, as it grows.", newTotalContactTime),
	Register("ContactsPerHourReport", "How many contacts began in each whole hour.", newContactsPerHour),
	Register("ContactsDuringAnICTReport", "How often a host had so many contacts between two with the same peer.", newContactsInGaps),
	Register("TotalEncountersReport", "How many hosts had how many contacts.", newTotalEncounters),
	Register("UniqueEncountersReport", "How many hosts met how many thousandths of all hosts.", newUniqueEncounters),
	Register("EncountersVSUniqueEncountersReport", "Each host's numbers of contacts and of hosts met.", newEncountersByHost),
	Register("ConnectivityONEReport", "Links going up and down, as a trace that can be replayed.", newConnectivityONE),
	Register("ConnectivityDtnsim2Report", "Links going up and down, as a trace for dtnsim2.", newConnectivityDtnsim2),
	Register("AdjacencyGraphvizReport", "Who met whom how often, as a Graphviz graph.", newAdjacencyGraph),

	Register("MessageLocationReport", "Where copies of messages are, at regular times.", newMessageLocations),
	Register("MessageCopyCountReport", "How many copies each message has, at regular times.", newCopyCounts),
	Register("MessageAvailabilityReport", "The messages that some hosts hold or have within reach, at regular times.", newAvailability),
	Register("BufferOccupancyReport", "The mean and variance of how full buffers are, in percent, at regular times.", newBufferOccupancy),
	Register("NodeDensityReport", "How many hosts are in each cell of a grid, at regular times.", newDensity),
	Register("JumpSizeDistributionReport", "How far hosts move from one sample to the next.", newJumpSizes),
	Register("RadiusOfGyrationReport", "Each host's mean position, and how far it strays from there.", newGyration),
	Register("EnergyLevelReport", "The energy left in each host that has a battery, at regular times.", newEnergyLevels),
	Register("LocationSnapshotReport", "Where the hosts are, at regular times.", newLocationSnapshot),
	Register("MovementNs2Report", "The hosts' movement as an ns-2 script.", newMovementNs2),
)

// Settings is a struct of parameters that embeds [Params] or [FileParams].
type Settings interface {
	common() (file *FileParams, warmup float64)
}

func (p *FileParams) common() (*FileParams, float64) { return p, 0 }
func (p *Params) common() (*FileParams, float64)     { return &p.FileParams, p.Warmup }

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
			base := &Base{World: s.World, Network: m.Parent(), routers: s.Routers, module: m, folder: s.Folder, kind: name}
			base.params, base.warmup = S(p).common()
			if err := base.open(); err != nil {
				return model, err
			}
			return construct(base, p), nil
		})
}
