package trace

import (
	"math"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/channel"
	"github.com/passerby-sim/passerby/ned"
)

type managerParams struct {
	channel.ManagerParams
	File ned.File `default:"" one:"-" doc:"an event file with CONN lines; without one, links come only from an ExternalEventsQueue"`
}

// manager finds no links itself.
type manager struct {
	*player
	space *channel.Space
}

func newManager(m *kernel.Module, p *managerParams, s services) (_ *manager, err error) {
	t := &manager{}
	if t.player, err = newPlayer(m, p.File, p.Name, s); err != nil {
		return nil, err
	}
	if t.space, err = channel.NewSpace(&channel.SpaceParams{MaxInterfDist: math.Inf(1)}, s.Managers.World, channel.ShorterRange); err != nil {
		return nil, err
	}
	return t, s.Managers.Add(p.Name, t)
}

func (*manager) Register(*channel.NicEntry) channel.Registration { return channel.Unmanaged{} }
func (t *manager) Space() *channel.Space                         { return t.space }
