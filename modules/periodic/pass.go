package periodic

import (
	"math/bits"
	"slices"

	"github.com/passerby-sim/passerby/modules/internal/prefetch"
)

// pass is one update of the hosts. An alarm that is woken while it runs rings
// in the same pass if its turn is still to come, and otherwise in the next.
type pass struct {
	order   hostOrder
	waiting []*alarm // for the next pass

	// Hosts with woken alarms, by rank in this pass's order.
	queues   []*alarm
	occupied []uint64
	queued   int

	current *alarm // nil between passes
	rank    int
}

func (p *pass) add(a *alarm) {
	if a.woken {
		return
	}
	a.woken = true
	if p.current != nil && int(a.host) < len(p.queues) {
		if a.host == p.current.host {
			if a.order > p.current.order {
				p.enqueue(a, p.rank)
				return
			}
		} else if rank := p.order.rank(int(a.host)); rank > p.rank {
			p.enqueue(a, rank)
			return
		}
	}
	p.waiting = append(p.waiting, a)
}

func (p *pass) enqueue(a *alarm, rank int) {
	p.occupied[rank/64] |= 1 << (rank % 64)
	p.queued++
	link := &p.queues[rank]
	for *link != nil && (*link).order < a.order {
		link = &(*link).nextWoken
	}
	a.nextWoken, *link = *link, a
}

func (p *pass) run(now float64, hosts int, crowded bool) {
	if hosts > len(p.queues) {
		p.queues = slices.Grow(p.queues, hosts-len(p.queues))[:hosts]
		p.occupied = make([]uint64, (hosts+63)/64)
	}
	p.order.reshuffle(now, hosts)
	for _, a := range p.waiting {
		p.enqueue(a, p.order.rank(int(a.host)))
	}
	p.waiting = p.waiting[:0]
	for word := 0; p.queued > 0; word++ {
		if crowded {
			p.prefetch(word)
		}
		for p.occupied[word] != 0 {
			p.rank = word*64 + bits.TrailingZeros64(p.occupied[word])
			p.updateHost()
			p.occupied[word] &^= 1 << (p.rank % 64)
		}
	}
	p.current = nil
}

// prefetch has the hosts of the next 64 ranks loaded while these are updated,
// and the lists of what to load for the 64 after that.
func (p *pass) prefetch(word int) {
	for ahead, ranks := range p.occupied[word+1 : min(word+3, len(p.occupied))] {
		for ; ranks != 0; ranks &= ranks - 1 {
			if footprint := p.queues[(word+1+ahead)*64+bits.TrailingZeros64(ranks)].footprint; ahead == 0 {
				footprint.Fetch()
			} else {
				prefetch.Object(footprint)
			}
		}
	}
}

func (p *pass) updateHost() {
	for a := p.queues[p.rank]; a != nil; a = p.queues[p.rank] {
		p.queues[p.rank], p.current, a.woken = a.nextWoken, a, false
		p.queued--
		a.fire()
	}
}

func (p *pass) finishedWith(host int) bool {
	return p.current != nil && host < len(p.queues) && p.order.rank(host) < p.rank
}
