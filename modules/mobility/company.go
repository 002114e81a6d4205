package mobility

import (
	"container/heap"

	"github.com/passerby-sim/passerby/modules/world"
)

// company is the gliders whose models depend on each other, as a heap by the end
// of their motions. They advance together, in order of time, so that who catches
// which bus does not depend on when the engine looks.
type company struct {
	gliders []*glider
	moved   []*glider
}

func (c *company) join(g *glider)    { heap.Push(c, g) }
func (c *company) reorder(g *glider) { heap.Fix(c, int(g.seat-1)) }

func (c *company) catchUp(clock *world.Clock) {
	for len(c.gliders) > 0 && clock.Moved(c.gliders[0].motion.Until) {
		// It is out of the heap while it may rouse others.
		if g := heap.Pop(c).(*glider); !g.mover.module.Deleted() {
			g.advance()
			if c.join(g); !clock.Moved(g.motion.Until) {
				c.moved = append(c.moved, g)
			}
		}
	}
	for _, g := range c.moved {
		g.mover.Announce(g.motion, g.heading)
		g.alarm.By(g.motion.Until)
	}
	c.moved = c.moved[:0]
}

func (c *company) Len() int { return len(c.gliders) }

// Less has departures come last in an instant, so that passengers are at the
// stop before a bus leaves that makes no pause.
func (c *company) Less(i, j int) bool {
	a, b := c.gliders[i], c.gliders[j]
	if a.motion.Until != b.motion.Until {
		return a.motion.Until < b.motion.Until
	}
	if early := a.arrives || a.roused; early != (b.arrives || b.roused) {
		return early
	}
	return a.mover.state.Host.Address < b.mover.state.Host.Address
}

func (c *company) Swap(i, j int) {
	a, b := c.gliders[i], c.gliders[j]
	c.gliders[i], c.gliders[j], a.seat, b.seat = b, a, b.seat, a.seat
}

func (c *company) Push(item any) {
	g := item.(*glider)
	c.gliders = append(c.gliders, g)
	g.seat = int32(len(c.gliders))
}

func (c *company) Pop() any {
	last := c.gliders[len(c.gliders)-1]
	c.gliders, last.seat = c.gliders[:len(c.gliders)-1], 0
	return last
}
