package report

import "github.com/passerby-sim/passerby/modules/world"

// SnapshotParams are those of the reports that list a state at regular times.
type SnapshotParams struct {
	Params
	Granularity int `unit:"s" default:"60s" min:"1" one:"granularity,required" doc:"whole seconds between snapshots"`
}

// snapshots writes the time and calls list, at regular times from a time on.
func (r *Base) snapshots(p *SnapshotParams, from float64, list func()) {
	r.EveryMultiple(float64(p.Granularity), from, func() {
		r.Text("[").Int(int64(r.Now())).Text("]").EndLine()
		list()
	})
}

type hostSnapshotParams struct {
	SnapshotParams
	Nodes []int `default:"" one:"nodes" doc:"addresses of the hosts to list; by default all"`
}

// hostSnapshots has a line for each chosen host, to which describe adds.
func (r *Base) hostSnapshots(p *hostSnapshotParams, describe func(*world.Host)) *Base {
	chosen := chooser(p.Nodes)
	r.snapshots(&p.SnapshotParams, p.Warmup, func() {
		for host := range r.PresentHosts() {
			if chosen(host.Address) {
				r.Text(host.Name, " ")
				describe(host)
				r.EndLine()
			}
		}
	})
	return r
}

// chooser tells what is on a list. An empty list chooses everything.
func chooser[T comparable](list []T) func(T) bool {
	listed := map[T]bool{}
	for _, item := range list {
		listed[item] = true
	}
	return func(item T) bool { return len(list) == 0 || listed[item] }
}

func newLocationSnapshot(r *Base, p *hostSnapshotParams) *Base {
	return r.hostSnapshots(p, func(host *world.Host) {
		position := host.Position()
		r.Figure(position.X).Text(" ").Figure(position.Y)
	})
}
