package app

import (
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/report"
	"github.com/passerby-sim/passerby/modules/routing"
)

type pingReport struct {
	*report.Base
	pingsSent, pingsReceived, pongsSent, pongsReceived int64
}

func newPingReport(base *report.Base, _ *report.FileParams) *pingReport {
	r := &pingReport{Base: base}
	count := func(signal kernel.Signal[*routing.Message], total *int64) {
		signal.Subscribe(r.Network, func(*routing.Message) { *total++ })
	}
	count(PingSent, &r.pingsSent)
	count(PingReceived, &r.pingsReceived)
	count(PongSent, &r.pongsSent)
	count(PongReceived, &r.pongsReceived)
	return r
}

// Finish writes the report.
func (r *pingReport) Finish() error {
	r.Text("Ping stats for scenario ", r.Name).EndLine()
	r.Text("sim_time: ").Figure(r.Now()).EndLine()
	r.Text("pings sent: ").Int(r.pingsSent).EndLine()
	r.Text("pings received: ").Int(r.pingsReceived).EndLine()
	r.Text("pongs sent: ").Int(r.pongsSent).EndLine()
	r.Text("pongs received: ").Int(r.pongsReceived).EndLine()
	r.Text("ping delivery prob: ").Figure(share(r.pingsReceived, r.pingsSent)).EndLine()
	r.Text("pong delivery prob: ").Figure(share(r.pongsReceived, r.pongsSent)).EndLine()
	r.Text("ping/pong success prob: ").Figure(share(r.pongsReceived, r.pingsSent)).EndLine()
	return nil
}

// share is 0 when nothing was sent, and so nothing received.
func share(received, sent int64) float64 { return float64(received) / float64(max(sent, 1)) }
