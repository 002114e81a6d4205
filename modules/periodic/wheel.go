package periodic

import (
	"github.com/passerby-sim/passerby/modules/internal/prefetch"
	"github.com/passerby-sim/passerby/modules/world"
)

// booking is an alarm's request for a time. It is void, and left where it lies,
// once the alarm is set for an earlier one.
type booking struct {
	alarm *alarm
	at    float64
}

func (b booking) void() bool { return b.alarm.at != b.at }

// page holds some of a slot's bookings. Pages are reused.
type page struct {
	next     *page
	count    int
	bookings [15]booking
}

const wheelSlots = 1 << 12

// wheel holds bookings by the step in which they fall due, so that making one
// takes constant time. It may hand one back early, but never late.
type wheel struct {
	slots          [wheelSlots]*page
	spare          *page
	current        int
	stepsPerSecond float64
}

func (w *wheel) init(in *world.World) {
	// Each addition to the clock may round up, by at most this much.
	latest := max(in.Duration, -in.Now()) + in.Tick
	w.stepsPerSecond = 1 / (in.Tick + (world.After(latest) - latest))
}

// add files a booking that lies some time past the current step.
func (w *wheel) add(b booking, ahead float64) {
	const almostOne = 0.999
	steps := wheelSlots - 1
	if estimate := ahead*w.stepsPerSecond + almostOne; estimate < wheelSlots {
		steps = max(int(estimate), 1)
	}
	slot := &w.slots[(w.current+steps)%wheelSlots]
	p := *slot
	if p == nil || p.count == len(p.bookings) {
		if p = w.spare; p == nil {
			p = new(page)
		}
		w.spare = p.next
		p.next, p.count, *slot = *slot, 0, p
	}
	p.bookings[p.count] = b
	p.count++
}

// turn goes to the next step and hands back its bookings.
func (w *wheel) turn(each func(booking)) {
	w.current = (w.current + 1) % wheelSlots
	for slot := &w.slots[w.current]; *slot != nil; {
		p := *slot
		for _, b := range p.bookings[:p.count] {
			prefetch.Object(b.alarm)
		}
		prefetch.Object(p.next)
		for _, b := range p.bookings[:p.count] {
			each(b)
		}
		*slot, p.next, w.spare = p.next, w.spare, p
	}
}
