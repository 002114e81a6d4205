package report

import (
	"math"

	"github.com/passerby-sim/passerby/modules/routing"
)

// births knows when each message ID was created, and whether that counts.
type births struct {
	times []float64 // by key; NaN in the warm-up
}

func (b *births) note(r *Base, c *routing.Copy) (counts bool) {
	at(&b.times, c.Key())
	if r.InWarmup(c.Created) {
		b.times[c.Key()] = math.NaN()
		return false
	}
	if b.counts(c) {
		b.times[c.Key()] = c.Created
	}
	return true
}

func (b *births) counts(c *routing.Copy) bool { return !math.IsNaN(b.times[c.Key()]) }

// onMessages calls created for each new message and delivered for each first
// delivery, but not for the messages of the warm-up. The first may be nil.
func (r *Base) onMessages(created func(*routing.Copy), delivered func(routing.Transfer)) {
	var born births
	routing.Created.Subscribe(r.Network, func(c *routing.Copy) {
		if born.note(r, c) && created != nil {
			created(c)
		}
	})
	routing.Delivered.Subscribe(r.Network, func(t routing.Transfer) {
		if born.counts(t.Copy) {
			delivered(t)
		}
	})
}
