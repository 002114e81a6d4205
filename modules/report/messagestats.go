package report

import (
	"math"

	"github.com/passerby-sim/passerby/modules/routing"
)

type messageStats struct {
	*Base
	births births

	created, started, relayed, aborted, dropped, removed, requests int64
	latency, hops, bufferTime, roundTrip                           Sample
}

func newMessageStats(base *Base, _ *Params) *messageStats {
	r := &messageStats{Base: base}
	routing.Created.Subscribe(r.Network, r.onCreated)
	routing.Started.Subscribe(r.Network, r.counter(&r.started))
	routing.Relayed.Subscribe(r.Network, r.counter(&r.relayed))
	routing.Aborted.Subscribe(r.Network, r.counter(&r.aborted))
	routing.Delivered.Subscribe(r.Network, r.onDelivered)
	routing.Removed.Subscribe(r.Network, r.onRemoved)
	return r
}

func (r *messageStats) counter(count *int64) func(routing.Transfer) {
	return func(t routing.Transfer) {
		if r.births.counts(t.Copy) {
			*count++
		}
	}
}

func (r *messageStats) onCreated(c *routing.Copy) {
	if r.births.note(r.Base, c) {
		if r.created++; c.ResponseSize > 0 {
			r.requests++
		}
	}
}

func (r *messageStats) onDelivered(t routing.Transfer) {
	if !r.births.counts(t.Copy) {
		return
	}
	r.latency.Add(r.Now() - r.births.times[t.Key()])
	r.hops.Add(float64(t.Hops()))
	if t.Request != nil {
		r.roundTrip.Add(r.Now() - t.Request.Created)
	}
}

func (r *messageStats) onRemoved(removal routing.Removal) {
	if !r.births.counts(removal.Copy) {
		return
	}
	if r.bufferTime.Add(r.Now() - removal.Received); removal.Dropped {
		r.dropped++
	} else {
		r.removed++
	}
}

func (r *messageStats) Finish() error {
	count := func(name string, n int64) { r.Text(name, ": ").Int(n).EndLine() }
	figure := func(name string, x float64) { r.Text(name, ": ").Figure(x).EndLine() }
	share := func(part int, whole int64) float64 {
		if whole == 0 {
			return 0
		}
		return float64(part) / float64(whole)
	}
	delivered, overhead, medianHops := r.latency.Count(), math.NaN(), 0.0
	if delivered > 0 {
		overhead, medianHops = float64(r.relayed-int64(delivered))/float64(delivered), r.hops.Median()
	}
	r.Text("Message stats for scenario ", r.Name).EndLine()
	figure("sim_time", r.Now())
	count("created", r.created)
	count("started", r.started)
	count("relayed", r.relayed)
	count("aborted", r.aborted)
	count("dropped", r.dropped)
	count("removed", r.removed)
	count("delivered", int64(delivered))
	figure("delivery_prob", share(delivered, r.created))
	figure("response_prob", share(r.roundTrip.Count(), r.requests))
	figure("overhead_ratio", overhead)
	figure("latency_avg", r.latency.Mean())
	figure("latency_med", r.latency.Median())
	figure("hopcount_avg", r.hops.Mean())
	count("hopcount_med", int64(medianHops))
	figure("buffertime_avg", r.bufferTime.Mean())
	figure("buffertime_med", r.bufferTime.Median())
	figure("rtt_avg", r.roundTrip.Mean())
	figure("rtt_med", r.roundTrip.Median())
	return nil
}
