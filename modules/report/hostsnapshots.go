package report

import (
	"errors"
	"slices"

	"github.com/passerby-sim/passerby/modules/world"
)

type hostSnapshotParams struct {
	Params
	snapshotParams
	Nodes []int `default:"" one:"nodes" doc:"addresses of the hosts to list; by default all"`
}

func newLocationSnapshot(r *Base, p *hostSnapshotParams) *Base {
	chosen := chooser(p.Nodes)
	return r.snapshots(p.snapshotParams, func() {
		if len(p.Nodes) == 0 {
			r.Engine().PlaceAll()
		}
		for host := range r.PresentHosts() {
			if chosen(host.Address) {
				position := host.Position()
				r.Text(host.Name, " ").Figure(position.X).Text(" ").Figure(position.Y).EndLine()
			}
		}
	})
}

type energyLevels struct{ *Base }

func newEnergyLevels(r *Base, p *hostSnapshotParams) energyLevels {
	chosen := chooser(p.Nodes)
	return energyLevels{r.snapshots(p.snapshotParams, func() {
		for host := range r.PresentHosts() {
			if chosen(host.Address) && host.Battery != nil {
				r.Text(host.Name, " ").Figure(host.Battery.Level()).EndLine()
			}
		}
	})}
}

func (r energyLevels) Start() error {
	if !slices.ContainsFunc(r.Hosts(), func(host *world.Host) bool { return host.Battery != nil }) {
		return errors.New("needs hosts with a battery; give some an initialEnergy")
	}
	return nil
}
