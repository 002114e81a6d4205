package report

import (
	"github.com/passerby-sim/passerby/modules/channel"
)

// hostPair is the addresses of a link's hosts, the lower first.
type hostPair [2]int32

func pairOf(l *channel.Link) hostPair {
	lower, higher := l.Hosts()
	return hostPair{int32(lower.Address), int32(higher.Address)}
}

// onLinks calls changed when a link comes up or goes down, but not for the links
// of the warm-up.
func (r *Base) onLinks(changed func(l *channel.Link, state string)) *Base {
	// A trace names hosts, not NICs, so this goes by pairs.
	fromWarmup := map[hostPair]bool{}
	channel.LinkUp.Subscribe(r.Network, func(l *channel.Link) {
		if r.InWarmup(r.Now()) {
			fromWarmup[pairOf(l)] = true
		} else {
			changed(l, up)
		}
	})
	channel.LinkDown.Subscribe(r.Network, func(l *channel.Link) {
		if hosts := pairOf(l); fromWarmup[hosts] || r.InWarmup(r.Now()) {
			delete(fromWarmup, hosts)
		} else {
			changed(l, down)
		}
	})
	return r
}

// The ends of the lines about a link.
const up, down = " up", " down"

func newConnectivityONE(r *Base, _ *Params) *Base {
	return r.onLinks(func(l *channel.Link, state string) {
		if state == up {
			r.Rotate()
		}
		hosts := pairOf(l)
		r.Fixed(r.Now(), 2).Text(" CONN ").Int(int64(hosts[0])).Text(" ").Int(int64(hosts[1])).Text(state).EndLine()
	})
}

func newConnectivityDtnsim2(r *Base, _ *Params) *Base {
	return r.onLinks(func(l *channel.Link, state string) {
		r.Rotate()
		lower, higher := l.Hosts()
		r.Text("@").Fixed(r.Now(), 2).Text(" ", lower.Name, " <-> ", higher.Name, state).EndLine()
	})
}
