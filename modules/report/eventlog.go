package report

import (
	"github.com/passerby-sim/passerby/modules/channel"
	"github.com/passerby-sim/passerby/modules/internal/jdk"
	"github.com/passerby-sim/passerby/modules/routing"
)

type eventLog struct {
	*Base
	// Many lines share a time, and writing one is most of a line's cost.
	stamp   []byte
	stamped float64
}

func newEventLog(base *Base, _ *FileParams) *eventLog {
	r := &eventLog{Base: base}
	r.OmitIfEmpty()
	channel.LinkUp.Subscribe(r.Network, func(l *channel.Link) { r.link(l, up) })
	channel.LinkDown.Subscribe(r.Network, func(l *channel.Link) { r.link(l, down) })
	routing.Created.Subscribe(r.Network, func(c *routing.Copy) { r.held(" C ", c) })
	routing.Started.Subscribe(r.Network, func(t routing.Transfer) { r.transfer(" S ", t, "") })
	routing.Aborted.Subscribe(r.Network, func(t routing.Transfer) { r.transfer(" A ", t, "") })
	routing.Relayed.Subscribe(r.Network, func(t routing.Transfer) {
		switch {
		case t.First:
			r.transfer(" DE ", t, " D")
		case t.To == t.Holder():
			r.transfer(" DE ", t, " A")
		default:
			r.transfer(" DE ", t, " R")
		}
	})
	routing.Removed.Subscribe(r.Network, func(removal routing.Removal) {
		if removal.Dropped {
			r.held(" DR ", removal.Copy)
		} else {
			r.held(" R ", removal.Copy)
		}
	})
	return r
}

func (r *eventLog) write(words ...string) {
	if now := r.Now(); now != r.stamped || r.stamp == nil {
		r.stamp, r.stamped = jdk.AppendDouble(r.stamp[:0], now), now
	}
	r.line = append(r.line, r.stamp...)
	r.Text(words...).EndLine()
}

func (r *eventLog) link(l *channel.Link, state string) {
	r.write(" CONN ", l.First.Host.Name, " ", l.Second.Host.Name, state)
}

func (r *eventLog) held(action string, c *routing.Copy) { r.write(action, c.Holder().Name, " ", c.ID) }

func (r *eventLog) transfer(action string, t routing.Transfer, outcome string) {
	r.write(action, t.Sender().Name, " ", t.Holder().Name, " ", t.ID, outcome)
}
