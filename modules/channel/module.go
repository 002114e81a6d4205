// Package channel decides which NICs can hear each other.
//
// A NIC's [Access] hears its host's mobilityStateChanged, adds the antenna
// offset, and keeps a [NicEntry] up to date with the [ConnectionManager] that
// its connectionManagerName names. The manager calls [Connect] and [Disconnect]
// as NICs come into and out of range, and the NIC's [Listener], the PHY, is told.
//
// Managers do not poll. From two motions a [Space] makes a [Forecast] of when
// the range is crossed, and the NICs ask for a look at that time.
package channel

import (
	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/internal/pool"
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
)

// Module offers ChannelAccess and the connection managers that go by position.
var Module = fx.Options(
	fx.Provide(NewManagers),
	ned.RegisterGroup(ned.Declaration{
		Name: "ChannelAccess", Doc: "Keeps a NIC registered with its connection manager.",
		Signals: []kernel.AnySignal{LinkUp, LinkDown},
	}, prepareAccess),
	ned.Register(Declare("NicGrid", "Finds links from positions, looking only at NICs in nearby cells."),
		func(_ *kernel.Module, p *GridParams, all *Managers) (*Grid, error) {
			return NewGrid(p, all, ShorterRange)
		}),
	ned.Register(Declare("AllPairs", "Finds links from positions by looking at every pair: slow, and plainly right."),
		func(_ *kernel.Module, p *SpaceParams, all *Managers) (*AllPairs, error) {
			return NewAllPairs(p, all, ShorterRange)
		}),
)

// Declare is the declaration of a connection manager.
func Declare(name, doc string) ned.Declaration {
	return ned.Declaration{Name: name, Like: "IConnectionManager", Doc: doc}
}

// ConnectionManager links the NICs that register with it.
type ConnectionManager interface {
	// Register is called when a NIC first knows its motion.
	Register(nic *NicEntry) Registration
	// Space is the geometry that the manager works in.
	Space() *Space
}

// Registration is a manager's side of one NIC.
type Registration interface {
	// Changed says that the NIC has a new motion, or that someone else has made
	// or broken one of its links. The manager only asks for looks here.
	Changed()
	// Look is the NIC's turn to break and make links, and to ask for its next
	// look. It does not come while the radio is off.
	Look()
	// Leave unregisters a NIC that has no links left.
	Leave()
}

// Managers is the service that knows a run's connection managers by name.
type Managers struct {
	World *world.World

	names  []string
	byName map[string]ConnectionManager
	links  uint64 // made so far
	spare  pool.Pool[Link]
	// dying are the NICs that have been switched off and not had a turn since.
	dying []*NicEntry
}

// NewManagers is the fx constructor of the service.
func NewManagers(w *world.World) *Managers {
	return &Managers{World: w, byName: map[string]ConnectionManager{}}
}

// Add is called by a manager's constructor.
func (all *Managers) Add(name string, manager ConnectionManager) error {
	if all.byName[name] != nil {
		return ned.Invalid("name", "another connection manager is already named %s", name)
	}
	all.names, all.byName[name] = append(all.names, name), manager
	return nil
}

// find takes the empty name for the first manager.
func (all *Managers) find(name string) (ConnectionManager, error) {
	if name == "" && all.names != nil {
		name = all.names[0]
	}
	if manager := all.byName[name]; manager != nil {
		return manager, nil
	}
	return nil, ned.Invalid("connectionManagerName", "no connection manager is named %q; there are %q", name, all.names)
}
