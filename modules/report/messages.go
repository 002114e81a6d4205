package report

import "github.com/passerby-sim/passerby/modules/routing"

func newCreatedMessages(r *Base, _ *Params) *Base {
	r.Text("# time  ID  size  fromHost  toHost  TTL  isResponse").EndLine()
	routing.Created.Subscribe(r.Network, func(c *routing.Copy) {
		if !r.InWarmup(c.Created) {
			r.Figure(r.Now()).Text(" ", c.ID, " ").Int(c.Size).endpoints(c.Message).EndLine()
		}
	})
	return r
}

func newDeliveredMessages(r *Base, _ *Params) *Base {
	r.Text("# time  ID  size  hopcount  deliveryTime  fromHost  toHost  remainingTtl  isResponse  path").EndLine()
	r.onMessages(nil, func(t routing.Transfer) {
		r.Figure(r.Now()).Text(" ", t.ID, " ").Int(t.Size).Text(" ").Int(int64(t.Hops())).Text(" ")
		r.Figure(r.Now() - t.Created).endpoints(t.Message).Text(t.From.Name)
		for _, hop := range t.Path()[1:] {
			r.Text("->", hop.Name)
		}
		r.EndLine()
	})
	return r
}

func newArrivals(r *Base, _ *FileParams) *Base {
	r.Text("# messages: ID, start time, end time").EndLine()
	routing.Relayed.Subscribe(r.Network, func(t routing.Transfer) {
		if t.To != t.Holder() {
			return
		}
		if r.Text(t.ID, " ").Figure(t.Created).Text(" ").Figure(r.Now()); !t.First {
			r.Text(" duplicate")
		}
		r.EndLine()
	})
	return r
}

// endpoints adds the hosts, the whole minutes left, and whether it is a response.
func (r *Base) endpoints(m *routing.Message) *Base {
	if r.Text(" ", m.From.Name, " ", m.To.Name, " "); m.Expires() {
		r.Int(int64(m.Lifetime(r.Now()) / 60))
	} else {
		r.Text("n/a")
	}
	if m.Request != nil {
		return r.Text(" Y ")
	}
	return r.Text(" N ")
}
