package routing

import (
	"maps"
	"math"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/world"
)

type waveParams struct {
	Params
	ImmunityTime    float64 `unit:"s" default:"300s" min:"0" max:"inf" one:"immunityTime,required" doc:"how long after getting a message the host refuses it"`
	CustodyFraction float64 `default:"0.5" min:"0" one:"custodyFraction,required" doc:"for this share of immunityTime a message is not dropped for room, unless it has been passed on"`
}

// wave floods, but a message that has passed a host cannot come back for a while.
type wave struct {
	Base
	immunity, custody float64
	immuneUntil       map[key]float64
	// sweepAt is the size at which immuneUntil is cleared of what has lapsed.
	sweepAt int
	// unsent are the messages that have arrived and not been passed on since.
	unsent keySet
}

func newWave(m *kernel.Module, p *waveParams, n *Network) (*wave, error) {
	w := &wave{immunity: p.ImmunityTime, immuneUntil: map[key]float64{}}
	if p.CustodyFraction > 0 {
		w.custody = p.ImmunityTime * p.CustodyFraction
	}
	return w, w.Init(m, &p.Params, n, w)
}

func (w *wave) Forward()          { w.OfferAll(nil) }
func (w *wave) Originate(c *Copy) { w.unsent.remove(c.key) }
func (w *wave) Sent(c *Copy)      { w.unsent.remove(c.key) }

func (w *wave) Received(c *Copy) {
	if len(w.immuneUntil) >= w.sweepAt {
		maps.DeleteFunc(w.immuneUntil, func(_ key, until float64) bool { return w.network.World.Reached(until) })
		w.sweepAt = 2*len(w.immuneUntil) + 16
	}
	w.immuneUntil[c.key] = c.Received + w.immunity
	w.unsent.add(c.key)
}

func (w *wave) Accepts(offered *Copy) bool {
	until, immune := w.immuneUntil[offered.key]
	if immune = immune && !w.network.World.Reached(until); immune {
		w.RefusesUntil(until)
	}
	return !immune
}

func (w *wave) Victim() *Copy {
	release := math.Inf(1)
	victim := w.VictimAmong(func(yield func(*Copy) bool) {
		for c := range w.Droppable() {
			if end := world.After(c.Received + w.custody); w.unsent.has(c.key) && !w.network.World.Reached(end) {
				release = min(release, end)
			} else if !yield(c) {
				return
			}
		}
	})
	if victim == nil {
		w.RefusesUntil(release)
	}
	return victim
}
