package report

import (
	"cmp"

	"github.com/passerby-sim/passerby/modules/mobility"
	"github.com/passerby-sim/passerby/modules/world"
)

type ns2Params struct {
	FileParams
	NodeArray string `default:"$node_" doc:"the script's array of nodes"`
	NsCmd     string `default:"$ns_" doc:"the script's simulator object"`
}

type movementNs2 struct {
	*Base
	array  string
	placed map[*world.Host]bool
}

func newMovementNs2(base *Base, p *ns2Params) *movementNs2 {
	r := &movementNs2{Base: base, array: p.NodeArray, placed: map[*world.Host]bool{}}
	mobility.StateChanged.Subscribe(r.Network, func(s *mobility.State) {
		if !r.placed[s.Host] {
			r.placed[s.Host] = true
			r.node(s.Host).Text(" set X_")
			r.coordinate(s.Position.X).EndLine()
			r.node(s.Host).Text(" set Y_")
			r.coordinate(s.Position.Y).EndLine()
			r.node(s.Host).Text(" set Z_ 0").EndLine()
		}
	})
	mobility.DestinationChanged.Subscribe(r.Network, func(d mobility.Destination) {
		r.Text(p.NsCmd, " at ").Double(d.At).Text(` "\`)
		r.node(d.Host).Text(" setdest")
		r.coordinate(d.Point.X)
		r.coordinate(d.Point.Y).Text(" ").Double(d.Speed).Text(`"`).EndLine()
	})
	return r
}

func (r *movementNs2) node(host *world.Host) *Base {
	return r.Text(r.array, "(").Int(int64(host.Address)).Text(")")
}

// coordinate avoids 0, as the ONE does for the sake of ns-2.
func (r *movementNs2) coordinate(x float64) *Base { return r.Text(" ").Fixed(cmp.Or(x, 0.00001), 5) }
