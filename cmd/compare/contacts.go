package compare

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/channel"
	"github.com/passerby-sim/passerby/modules/world"
)

// pair names two NICs in a way that holds from one run to the next.
type pair struct{ lowerHost, higherHost, lowerNIC, higherNIC int32 }

func pairOf(l *channel.Link) pair {
	a, b := l.First, l.Second
	if a.Host.Address > b.Host.Address || a.Host == b.Host && a.Index > b.Index {
		a, b = b, a
	}
	return pair{int32(a.Host.Address), int32(b.Host.Address), int32(a.Index), int32(b.Index)}
}

func (p pair) compare(q pair) int {
	return cmp.Or(cmp.Compare(p.lowerHost, q.lowerHost), cmp.Compare(p.higherHost, q.higherHost),
		cmp.Compare(p.lowerNIC, q.lowerNIC), cmp.Compare(p.higherNIC, q.higherNIC))
}

type contact struct{ up, down float64 }

func (c contact) duration() float64 { return c.down - c.up }

// sighting is a contact, with the time of the positions that began it. That is
// earlier than up in the update that follows a new message.
type sighting struct {
	contact
	placed float64
}

// contactBook holds the contacts of an event run, each pair's in order. It is
// all that is kept from one run to the next.
type contactBook struct {
	byPair map[pair][]contact
	count  int
}

// contactCount follows the contacts of one run. Those that outlast the run end with it.
type contactCount struct {
	book      *contactBook
	fillsBook bool
	end       float64

	open map[pair]sighting
	// unseen is what is left of the book for each pair that has had a contact.
	unseen map[pair][]contact

	all, found, merged int
	// These are sums, in seconds.
	duration, durationError float64
}

func (c *contactCount) listen(network *kernel.Module) {
	if c.open, c.unseen = map[pair]sighting{}, map[pair][]contact{}; c.fillsBook {
		c.book.byPair = map[pair][]contact{}
	}
	w, _ := kernel.Enclosing[*world.World](network) // there is one wherever there are links
	channel.LinkUp.Subscribe(network, func(l *channel.Link) { c.open[pairOf(l)] = sighting{contact{up: l.Since}, w.Placed()} })
	channel.LinkDown.Subscribe(network, func(l *channel.Link) { c.close(pairOf(l), w.Now()) })
}

// finish goes in a fixed order, since sums of floats depend on it.
func (c *contactCount) finish() {
	for _, p := range slices.SortedFunc(maps.Keys(c.open), pair.compare) {
		c.close(p, c.end)
	}
}

func (c *contactCount) close(p pair, down float64) {
	seen := c.open[p]
	seen.down = max(down, seen.up)
	delete(c.open, p)
	c.all++
	c.duration += seen.duration()
	if c.fillsBook {
		c.book.byPair[p] = append(c.book.byPair[p], seen.contact)
		c.book.count++
		c.found++
		return
	}
	exact, begun := c.unseen[p]
	if !begun {
		exact = c.book.byPair[p]
	}
	c.unseen[p] = c.match(seen, exact)
}

// sameTime is the gap below which the engines' clocks cannot be told apart.
const sameTime = 1e-6

// match pairs a contact of a tick run with the first exact one that it overlaps.
// Later ones that lie within it are merged: no tick fell into the gap before
// them. It returns those that are still to come.
func (c *contactCount) match(seen sighting, exact []contact) []contact {
	for len(exact) > 0 && exact[0].down < seen.placed-sameTime {
		exact = exact[1:]
	}
	if len(exact) == 0 || exact[0].up > seen.down+sameTime {
		return exact
	}
	c.found++
	c.durationError += math.Abs(seen.duration() - exact[0].duration())
	for exact = exact[1:]; len(exact) > 0 && exact[0].up < seen.down-sameTime && exact[0].down <= seen.down+sameTime; exact = exact[1:] {
		c.merged++
	}
	return exact
}
