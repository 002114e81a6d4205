package report

import (
	"github.com/passerby-sim/passerby/modules/channel"
	"github.com/passerby-sim/passerby/modules/internal/jdk"
)

type totalContactTimeParams struct {
	Params
	Granularity float64 `unit:"s" default:"1s" min:"0" one:"granularity" doc:"time from one line to the next; at 0, a tick"`
}

type totalContactTime struct {
	*Base
	granularity float64
	// open has when each link began. Its order decides the last bits of their sum.
	open           jdk.HashMap[*channel.Link, float64]
	ended, written float64
	due            float64
}

func newTotalContactTime(base *Base, p *totalContactTimeParams) *totalContactTime {
	r := &totalContactTime{Base: base, granularity: p.Granularity}
	r.beginFile()
	channel.LinkUp.Subscribe(r.Network, func(l *channel.Link) {
		if !r.InWarmup(l.Since) {
			*r.open.At(l, hashOf(l)) = l.Since
		}
	})
	channel.LinkDown.Subscribe(r.Network, func(l *channel.Link) {
		if r.Rotate() {
			r.beginFile()
		}
		if since, counts := r.open.Remove(l, hashOf(l)); counts {
			r.ended += r.Now() - since
		}
	})
	r.Observe(r.due, r.look)
	return r
}

func hashOf(l *channel.Link) int32 {
	lower, higher := l.Hosts()
	return jdk.StringHash(lower.Name + "-" + higher.Name)
}

func (r *totalContactTime) beginFile() {
	*r = totalContactTime{Base: r.Base, granularity: r.granularity, due: max(elapsedAt(r.Now(), r.granularity), r.warmup)}
	r.Text("# time totalContactTime").EndLine()
}

func (r *totalContactTime) look() (next float64) {
	if !r.Reached(r.due) {
		return r.due // a new file has put it off
	}
	now, ongoing := r.Now(), 0.0
	for _, since := range r.open.All() {
		ongoing += now - since
	}
	if total := r.ended + ongoing; total != r.written {
		r.Figure(now).Text(" ").Figure(total).EndLine()
		r.written = total
	}
	r.due = elapsedAt(now, r.granularity)
	return r.due
}
