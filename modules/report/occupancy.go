package report

import (
	"github.com/passerby-sim/passerby/modules/routing"
)

type occupancyParams struct {
	FileParams
	OccupancyInterval float64 `unit:"s" default:"5s" min:"0" one:"occupancyInterval" doc:"time from one line to the next; at 0, a tick"`
}

func newBufferOccupancy(r *Base, p *occupancyParams) *Base {
	r.OmitIfEmpty()
	var percents []float64 // by address
	routing.BufferChanged.Subscribe(r.Network, func(o routing.Occupancy) { *at(&percents, o.Host.Address) = min(100*o.Fill, 100) })
	r.Every(p.OccupancyInterval, func() {
		var hosts, sum, squares float64
		for host := range r.PresentHosts() {
			percent := *at(&percents, host.Address)
			hosts, sum, squares = hosts+1, sum+percent, squares+percent*percent/100
		}
		mean := sum / hosts
		r.Figure(r.Now()).Text(" ").Figure(mean).Text(" ").Figure(squares/hosts - mean*mean/100).EndLine()
	})
	return r
}
