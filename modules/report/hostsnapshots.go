package report

import "github.com/passerby-sim/passerby/modules/world"

type hostSnapshotParams struct {
	Params
	snapshotParams
	Nodes []int `default:"" one:"nodes" doc:"addresses of the hosts to list; by default all"`
}

// hostSnapshots has a line for each chosen host, to which describe adds.
func (r *Base) hostSnapshots(p *hostSnapshotParams, describe func(*world.Host)) *Base {
	chosen := chooser(p.Nodes)
	return r.snapshots(p.snapshotParams, func() {
		for host := range r.PresentHosts() {
			if chosen(host.Address) {
				r.Text(host.Name, " ")
				describe(host)
				r.EndLine()
			}
		}
	})
}

func newLocationSnapshot(r *Base, p *hostSnapshotParams) *Base {
	return r.hostSnapshots(p, func(host *world.Host) {
		position := host.Position()
		r.Figure(position.X).Text(" ").Figure(position.Y)
	})
}
