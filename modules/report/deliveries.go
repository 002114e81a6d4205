package report

import (
	"slices"

	"github.com/passerby-sim/passerby/modules/internal/jdk"
	"github.com/passerby-sim/passerby/modules/routing"
)

func newDeliveryRatio(r *Base, _ *Params) *Base {
	r.Text("# time  created  delivered  delivered/created").EndLine()
	var created, delivered int64
	count := func(counter *int64) {
		*counter++
		r.Figure(r.Now()).Text(" ").Int(created).Text(" ").Int(delivered).Text(" ").Figure(float64(delivered) / float64(created)).EndLine()
	}
	r.onMessages(func(*routing.Copy) { count(&created) }, func(routing.Transfer) { count(&delivered) })
	return r
}

func newDelays(r *Base, _ *Params) *Base {
	r.Text("# messageDelay  cumulativeProbability").EndLine()
	var created float64
	var delays []float64
	r.onMessages(func(*routing.Copy) { created++ }, func(t routing.Transfer) { delays = append(delays, r.Now()-t.Created) })
	return r.Summarize(func() {
		if delays == nil {
			r.Text("# no messages delivered in sim time ").Figure(r.Now()).EndLine()
		}
		slices.Sort(delays)
		share := 0.0
		for _, delay := range delays {
			share += 1 / created
			r.Figure(delay).Text(" ").Figure(share).EndLine()
		}
	})
}

func newDistanceDelay(r *Base, _ *Params) *Base {
	r.Text("# Scenario ", r.Name).EndLine()
	r.Text("# distance at msg send, delivery time, hop count, MSG_ID").EndLine()
	write := func(id string, distance, delay float64, hops int) {
		r.Figure(distance).Text(" ").Figure(delay).Text(" ").Int(int64(hops)).Text(" ", id).EndLine()
	}
	type start struct{ time, distance float64 }
	var underWay jdk.HashMap[string, start]
	r.onMessages(func(c *routing.Copy) {
		*underWay.At(c.ID, jdk.StringHash(c.ID)) = start{r.Now(), c.From.Position().Distance(c.To.Position())}
	}, func(t routing.Transfer) {
		if s, found := underWay.Remove(t.ID, jdk.StringHash(t.ID)); found {
			write(t.ID, s.distance, r.Now()-s.time, t.Hops())
		}
	})
	return r.Summarize(func() {
		for id, s := range underWay.All() {
			write(id, s.distance, -1, -1)
		}
	})
}
