package kernel

import (
	"cmp"
	"math/bits"
	"slices"
	"sort"
)

// event is a timer's place in the queue. It is void, and left where it lies,
// once the timer has been cancelled or set again.
type event struct {
	at       Time
	timer    *Timer
	setting  uint32
	priority Priority
}

func (e *event) void() bool { return e.timer.setting != e.setting }

// A time is read as digits of so many bits.
const (
	digitBits = 6
	digits    = 64/digitBits + 1
)

// queue is a radix heap. An event lies in the bucket for the highest digit in
// which its time differs from the present instant, and for that digit's value.
// Going to the next instant spreads the first bucket over lower ones, so an event
// is moved about three times in all, in order, where a binary heap would jump
// through memory. Buckets keep the order of insertion, so no counter breaks ties.
type queue struct {
	instant Time
	// lone is the event of a queue that has no other, as under the tick engine.
	lone event
	// present are the events of the instant, by priority; those before next are done.
	present []event
	next    int

	levels   uint16         // which digits have a bucket in use
	occupied [digits]uint64 // which of their buckets
	buckets  [digits][1 << digitBits]bucket
	spare    *page

	pending, voided int
}

type bucket struct {
	first, last *page
}

type page struct {
	next   *page
	count  int
	events [20]event
}

// put schedules a timer, in place of its earlier time if it is pending.
func (q *queue) put(t *Timer, at Time) {
	if t.Pending() {
		q.cancel(t)
	}
	t.setting++
	e := event{at, t, t.setting, t.priority}
	if q.pending++; q.pending == 1 && q.voided == 0 {
		q.lone = e
		return
	}
	if q.lone.timer != nil {
		q.insert(q.lone)
		q.lone.timer = nil
	}
	q.insert(e)
}

func (q *queue) insert(e event) {
	switch last := len(q.present) - 1; {
	case e.at != q.instant:
		q.file(e)
	case last < q.next: // reusing the room keeps a long instant from growing the list
		q.present, q.next = append(q.present[:0], e), 0
	case q.present[last].priority <= e.priority:
		q.present = append(q.present, e)
	default:
		waiting := q.present[q.next:]
		place := sort.Search(len(waiting), func(i int) bool { return waiting[i].priority > e.priority })
		q.present = slices.Insert(q.present, q.next+place, e)
	}
}

func (q *queue) cancel(t *Timer) {
	t.setting++
	q.pending--
	if q.lone.timer == t {
		q.lone.timer = nil
	} else if q.voided++; q.voided > q.pending+1024 {
		q.sweep()
	}
}

func (q *queue) file(e event) {
	// With the sign bit flipped, negative times sort first.
	at := uint64(e.at) ^ 1<<63
	level := uint(bits.Len64(uint64(e.at^q.instant))-1) / digitBits
	digit := at >> (level * digitBits) % (1 << digitBits)
	b := &q.buckets[level][digit]
	p := b.last
	if p == nil {
		p = q.newPage()
		b.first, b.last = p, p
		q.levels |= 1 << level
		q.occupied[level] |= 1 << digit
	} else if p.count == len(p.events) {
		p.next = q.newPage()
		p, b.last = p.next, p.next
	}
	p.events[p.count] = e
	p.count++
}

func (q *queue) newPage() *page {
	p := q.spare
	if p == nil {
		return new(page)
	}
	q.spare, p.next, p.count = p.next, nil, 0
	return p
}

// recycle frees a page and returns the one after it.
func (q *queue) recycle(p *page) *page {
	next := p.next
	p.next, q.spare = q.spare, p
	return next
}

func (q *queue) takeBucket(level, digit int) *page {
	first := q.buckets[level][digit].first
	q.buckets[level][digit] = bucket{}
	if q.occupied[level] &^= 1 << digit; q.occupied[level] == 0 {
		q.levels &^= 1 << level
	}
	return first
}

// pop takes the next timer, whose time is then the queue's instant. It returns nil
// if there is none.
func (q *queue) pop() *Timer {
	if t := q.lone.timer; t != nil {
		q.instant, q.lone.timer, q.pending = q.lone.at, nil, 0
		t.setting++
		return t
	}
	for q.pending > 0 {
		var e *event
		if q.next < len(q.present) {
			e = &q.present[q.next]
			q.next++
		} else if e = q.nextInstant(); e == nil {
			continue
		}
		if t := e.timer; !e.void() {
			t.setting++
			q.pending--
			return t
		}
		q.voided--
	}
	return nil
}

// nextInstant fills present from the first bucket or, if that has only one
// event, returns it.
func (q *queue) nextInstant() *event {
	level := bits.TrailingZeros16(q.levels)
	first := q.takeBucket(level, bits.TrailingZeros64(q.occupied[level]))
	q.instant, q.present, q.next = first.events[0].at, q.present[:0], 0
	if first.count == 1 {
		q.recycle(first)
		return &first.events[0]
	}
	count := 0
	for p := first; p != nil; p = p.next {
		for i := range p.count {
			q.instant = min(q.instant, p.events[i].at)
		}
		count += p.count
	}
	if count <= shortBucket && q.pending > cachedTimers {
		warn(first)
	}
	for p := first; p != nil; p = q.recycle(p) {
		for _, e := range p.events[:p.count] {
			if e.at == q.instant {
				q.present = append(q.present, e)
			} else {
				q.file(e)
			}
		}
	}
	if len(q.present) > 1 {
		byPriority := func(a, b event) int { return cmp.Compare(a.priority, b.priority) }
		if !slices.IsSortedFunc(q.present, byPriority) {
			slices.SortStableFunc(q.present, byPriority)
		}
	}
	return nil
}

// The events of a short bucket come soon enough to stay in the cache if they are
// loaded now. Up to cachedTimers timers are there anyway.
const shortBucket, cachedTimers = 128, 4096

// warn looks at all timers first, so that their cache misses overlap.
func warn(first *page) {
	warns := false
	for p := first; p != nil; p = p.next {
		for i := range p.count {
			warns = p.events[i].timer.warns || warns
		}
	}
	for p := first; p != nil && warns; p = p.next {
		for _, e := range p.events[:p.count] {
			if e.timer.warns && !e.void() {
				e.timer.handler.(Warned).Soon()
			}
		}
	}
}

// sweep drops the void events, which bounds the memory that they take.
func (q *queue) sweep() {
	q.present = slices.DeleteFunc(slices.Delete(q.present, 0, q.next), func(e event) bool { return e.void() })
	q.next, q.voided = 0, 0
	for level := range digits {
		for buckets := q.occupied[level]; buckets != 0; buckets &= buckets - 1 {
			for p := q.takeBucket(level, bits.TrailingZeros64(buckets)); p != nil; p = q.recycle(p) {
				for _, e := range p.events[:p.count] {
					if !e.void() {
						q.file(e)
					}
				}
			}
		}
	}
}
