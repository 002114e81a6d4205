package report

import "github.com/passerby-sim/passerby/modules/channel"

type durationParams struct {
	Params
	Granularity float64 `unit:"s" default:"1s" above:"0" one:"granularity" doc:"width of a class of durations"`
}

// maxClasses keeps a slip in granularity from filling the memory and the disk.
const maxClasses = 100_000_000

// durations is a report that counts spells by their length.
type durations struct {
	*Base
	granularity float64
	counts      []int32
}

func newDurations(base *Base, p *durationParams) *durations {
	r := &durations{Base: base, granularity: p.Granularity}
	r.Summarize(func() {
		for class, count := range r.counts {
			r.Double(float64(class) * r.granularity).Text(" ").Int(int64(count)).EndLine()
		}
		r.counts = nil
	})
	return r
}

// endSpell counts a spell that ends now.
func (r *durations) endSpell(since float64) {
	class := (r.Horizon() - since) / r.granularity
	if class >= maxClasses {
		r.module.Failf("a granularity of %gs gives more than %d classes", r.granularity, maxClasses)
		return
	}
	// The ONE grows its table one further than it needs, so it may end in a 0.
	if int(class) >= len(r.counts) {
		at(&r.counts, int(class)+1)
	}
	r.counts[int(class)]++
}

func newContactTimes(base *Base, p *durationParams) *durations {
	r := newDurations(base, p)
	// These are the links that began after the warm-up and within this file.
	open := map[*channel.Link]bool{}
	channel.LinkUp.Subscribe(r.Network, func(l *channel.Link) {
		if !r.InWarmup(l.Since) {
			open[l] = true
		}
	})
	channel.LinkDown.Subscribe(r.Network, func(l *channel.Link) {
		if r.Rotate() {
			clear(open)
		}
		if open[l] {
			delete(open, l)
			r.endSpell(l.Since)
		}
	})
	return r
}

func newInterContactTimes(base *Base, p *durationParams) *durations {
	r := newDurations(base, p)
	parted := map[hostPair]float64{}
	channel.LinkDown.Subscribe(r.Network, func(l *channel.Link) {
		if !r.InWarmup(r.Now()) {
			parted[pairOf(l)] = r.Now()
		}
	})
	channel.LinkUp.Subscribe(r.Network, func(l *channel.Link) {
		since, metBefore := parted[pairOf(l)]
		if !metBefore {
			return
		}
		if delete(parted, pairOf(l)); r.Rotate() {
			clear(parted)
		}
		r.endSpell(since)
	})
	return r
}
