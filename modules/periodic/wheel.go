package periodic

import "github.com/passerby-sim/passerby/modules/world"

const wheelSlots = 1 << 12

// wheel holds alarms by the step in which they fall due, so that setting one
// takes constant time. It may hand an alarm back early, but never late.
type wheel struct {
	slots          [wheelSlots]alarmList
	current        int
	stepsPerSecond float64
}

func (w *wheel) init(in *world.World) {
	// Each addition to the clock may round up, by at most this much.
	latest := max(in.Duration, -in.Now()) + in.Tick
	w.stepsPerSecond = 1 / (in.Tick + (world.After(latest) - latest))
}

// slotFor finds the slot for a time that lies some way past the current step.
func (w *wheel) slotFor(ahead float64) *alarmList {
	const almostOne = 0.999
	steps := wheelSlots - 1
	if estimate := ahead*w.stepsPerSecond + almostOne; estimate < wheelSlots {
		steps = max(int(estimate), 1)
	}
	return &w.slots[(w.current+steps)%wheelSlots]
}

// turn goes to the next step and returns the chain of its alarms.
func (w *wheel) turn() *alarm {
	w.current = (w.current + 1) % wheelSlots
	return w.slots[w.current].takeAll()
}
