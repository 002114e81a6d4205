package report

import (
	"cmp"
	"iter"
	"slices"

	"github.com/passerby-sim/passerby/modules/internal/jdk"
	"github.com/passerby-sim/passerby/modules/routing"
	"github.com/passerby-sim/passerby/modules/world"
)

type messageSnapshotParams struct {
	FileParams
	snapshotParams
	Messages []string `default:"" one:"messages" doc:"IDs of the messages to list; by default all"`
}

// heldBy makes a function that goes through the chosen messages in a host's buffer.
func (r *Base) heldBy(p *messageSnapshotParams) func(*world.Host) iter.Seq[*routing.Message] {
	chosen := chooser(p.Messages)
	return func(host *world.Host) iter.Seq[*routing.Message] {
		return func(yield func(*routing.Message) bool) {
			if router := r.routers.RouterOf(host); router != nil {
				for c := range router.Copies() {
					if chosen(c.ID) && !yield(c.Message) {
						return
					}
				}
			}
		}
	}
}

func newMessageLocations(r *Base, p *messageSnapshotParams) *Base {
	heldBy := r.heldBy(p)
	return r.snapshots(p.snapshotParams, func() {
		if len(p.Messages) == 0 {
			r.Engine().PlaceAll()
		}
		for host := range r.PresentHosts() {
			for m := range heldBy(host) {
				if len(r.line) == 0 {
					position := host.Position()
					r.Text("(").Fixed(position.X, 2).Text(",").Fixed(position.Y, 2).Text(")")
				}
				r.Text(" ", m.ID)
			}
			if len(r.line) > 0 {
				r.EndLine()
			}
		}
	})
}

func newCopyCounts(r *Base, p *messageSnapshotParams) *Base {
	heldBy := r.heldBy(p)
	var copies tally // by key
	return r.snapshots(p.snapshotParams, func() {
		var held []*routing.Message
		for host := range r.PresentHosts() {
			for m := range heldBy(host) {
				if copies.add(m.Key()); copies[m.Key()] == 1 {
					held = append(held, m)
				}
			}
		}
		slices.SortFunc(held, func(a, b *routing.Message) int { return cmp.Compare(a.ID, b.ID) })
		for _, m := range held {
			r.Text(m.ID, " ").Int(copies[m.Key()]).EndLine()
			copies[m.Key()] = 0
		}
	})
}

type availabilityParams struct {
	messageSnapshotParams
	NrofHosts int `default:"10" one:"nrofHosts" oneDefault:"0" doc:"how many hosts to list; they are drawn at the first snapshot"`
}

func newAvailability(r *Base, p *availabilityParams) *Base {
	heldBy := r.heldBy(&p.messageSnapshotParams)
	var tracked map[*world.Host]bool
	return r.snapshots(p.snapshotParams, func() {
		if tracked == nil {
			tracked = r.drawHosts(p.NrofHosts)
		}
		for host := range r.PresentHosts() {
			if !tracked[host] {
				continue
			}
			var available jdk.HashMap[string, struct{}]
			for _, holder := range r.withNeighbors(host) {
				for m := range heldBy(holder) {
					available.At(m.ID, jdk.StringHash(m.ID))
				}
			}
			r.Text(host.Name)
			for id := range available.All() {
				r.Text(" ", id)
			}
			r.EndLine()
		}
	})
}

// drawHosts picks so many different hosts, or all if they are fewer.
func (r *Base) drawHosts(count int) map[*world.Host]bool {
	random, hosts := r.Random(r.module, "tracked hosts", int64(count)), slices.Collect(r.PresentHosts())
	drawn := map[*world.Host]bool{}
	for len(drawn) < min(count, len(hosts)) {
		drawn[hosts[random.IntN(len(hosts))]] = true
	}
	return drawn
}

func (r *Base) withNeighbors(host *world.Host) []*world.Host {
	hosts := []*world.Host{host}
	if router := r.routers.RouterOf(host); router != nil {
		for _, n := range router.Neighbors() {
			hosts = append(hosts, n.Router.Host())
		}
	}
	return hosts
}
