package channel

import (
	"errors"
	"slices"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/modules/mobility"
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
)

// AccessParams are the parameters of ChannelAccess.
type AccessParams struct {
	Range                 float64   `unit:"m" min:"0" max:"1e12" one:"^transmitRange" doc:"how far the radio reaches; at 0 it finds no links"`
	ConnectionManagerName string    `default:"" one:"-" doc:"the manager to register with; by default the first"`
	AntennaOffset         []float64 `unit:"m" default:"" len:"0,2,3" doc:"where the antenna sits: along the heading, across it, and up"`
	SendDirect            bool      `default:"true" doc:"deliver straight to the peer's radioIn gate, instead of connecting gates for each link"`
	ScanInterval          float64   `unit:"s" default:"0s" min:"0" doc:"time between looks for new neighbours; at 0 they are found at once"`
	world.Schedule
	ActivenessOffsetJitter int `unit:"s" default:"0s" min:"0" doc:"each NIC runs ahead of the active times by a random number of seconds below this"`
}

// Listener is told of a NIC's links. It is the PHY.
type Listener interface {
	LinkUp(link *Link)
	LinkDown(link *Link)
}

// Access is the model of the ChannelAccess module.
type Access struct {
	NicEntry
	moves *kernel.Subscription[*mobility.State]
}

func prepareAccess(p *AccessParams, all *Managers) (ned.Factory[*Access], error) {
	manager, err := all.find(p.ConnectionManagerName)
	if err != nil {
		return nil, err
	}
	return func(m *kernel.Module) (*Access, error) { return newAccess(m, p, all, manager) }, p.Check()
}

func newAccess(m *kernel.Module, p *AccessParams, all *Managers, manager ConnectionManager) (*Access, error) {
	host, err := world.HostOf(m)
	if err != nil {
		return nil, err
	}
	a := &Access{NicEntry: NicEntry{Index: len(host.Radios), module: m, manager: manager, nicState: nicState{
		Host: host, params: p, all: all, radioIn: m.Parent().Gate("radioIn"), up: LinkUp.From(m), down: LinkDown.From(m),
	}}}
	if a.radioIn == nil {
		return nil, errors.New("ChannelAccess must be inside a NIC that has the gate radioIn")
	}
	a.radioIn, a.links = a.radioIn.End(), a.fewLinks[:0]
	host.Footprint(world.Interfaces).Add(&a.nicState)
	if len(p.AntennaOffset) > 0 {
		a.offset = new(geo.Vec)
	}
	a.drawPhases()
	a.alarm = host.NewAlarm(m, world.Interfaces, a.look)
	a.moves = mobility.StateChanged.Subscribe(host.Module, a.moved)
	host.Radios = append(host.Radios, &a.NicEntry)
	return a, nil
}

// Attach is called by the PHY's constructor. It finds the NIC's ChannelAccess.
func Attach(phy *kernel.Module, listener Listener) (*NicEntry, error) {
	a, found := kernel.Submodule[*Access](phy.Parent())
	if !found {
		return nil, errors.New("a PHY must come after a ChannelAccess in its NIC")
	}
	a.listener = listener
	return &a.NicEntry, nil
}

// Start makes sure that a PHY has attached.
func (a *Access) Start() error {
	if a.listener == nil {
		return errors.New("the NIC has no PHY")
	}
	return nil
}

func (a *Access) moved(state *mobility.State) {
	if a.motion = state.Motion; a.offset != nil {
		*a.offset = geo.VecOf(a.params.AntennaOffset).Turned(state.Heading)
		a.motion.Position = a.motion.Position.Add(*a.offset)
	}
	if a.registration == nil {
		a.registration = a.manager.Register(&a.NicEntry)
		a.alarm.Wake()
	}
	a.registration.Changed()
}

func (a *Access) look() {
	on, until := a.On()
	a.alarm.By(until)
	switch {
	case on:
		a.scan()
		dying := a.all.dying // not those that this very look exhausts
		a.registration.Look()
		if len(dying) > 0 {
			a.noticeOutages(dying)
		}
	default:
		a.all.dying = slices.DeleteFunc(a.all.dying, func(n *NicEntry) bool { return n == &a.NicEntry })
		a.dropLinks()
	}
}

func (a *Access) dropLinks() {
	for len(a.links) > 0 {
		Force(&a.NicEntry, a.links[0].Other(&a.NicEntry), false)
	}
}

// Finish takes a deleted NIC off the air.
func (a *Access) Finish() error {
	if a.module.Deleted() && a.registration != nil {
		a.moves.Cancel()
		a.dropLinks()
		a.registration.Leave()
	}
	return nil
}
