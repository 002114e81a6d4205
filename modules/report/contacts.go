package report

import "github.com/passerby-sim/passerby/modules/channel"

type contactTimesParams struct {
	Params
	Granularity float64 `unit:"s" default:"1s" above:"0" one:"granularity" doc:"width of a class of durations"`
}

// maxClasses keeps a slip in granularity from filling the memory and the disk.
const maxClasses = 100_000_000

type contactTimes struct {
	*Base
	granularity float64
	counts      []int32
	// open are the links that began after the warm-up and within this file.
	open map[*channel.Link]bool
}

func newContactTimes(base *Base, p *contactTimesParams) *contactTimes {
	r := &contactTimes{Base: base, granularity: p.Granularity, open: map[*channel.Link]bool{}}
	channel.LinkUp.Subscribe(r.Network, func(l *channel.Link) {
		if !r.InWarmup(l.Since) {
			r.open[l] = true
		}
	})
	channel.LinkDown.Subscribe(r.Network, r.onDown)
	return r
}

func (r *contactTimes) onDown(l *channel.Link) {
	if r.IntervalOver() {
		r.writeTable()
		r.NextFile()
		r.counts = nil
		clear(r.open)
	}
	if !r.open[l] {
		return
	}
	delete(r.open, l)
	class := (r.Horizon() - l.Since) / r.granularity
	if class >= maxClasses {
		r.module.Failf("a granularity of %gs gives more than %d classes", r.granularity, maxClasses)
		return
	}
	// The ONE grows its table one further than it needs, so it may end in a 0.
	if index := int(class); index >= len(r.counts) {
		r.counts = append(r.counts, make([]int32, index+2-len(r.counts))...)
	}
	r.counts[int(class)]++
}

func (r *contactTimes) writeTable() {
	for class, count := range r.counts {
		r.Double(float64(class) * r.granularity).Text(" ").Int(int64(count)).EndLine()
	}
}

func (r *contactTimes) Finish() error {
	r.writeTable()
	return nil
}

// hostPair is the addresses of a link's hosts, the lower first.
type hostPair struct{ low, high int64 }

func pairOf(l *channel.Link) hostPair {
	a, b := int64(l.First.Host.Address), int64(l.Second.Host.Address)
	return hostPair{min(a, b), max(a, b)}
}

func newConnectivity(r *Base, _ *Params) *Base {
	write := func(hosts hostPair, state string) {
		r.Fixed(r.Now(), 2).Text(" CONN ").Int(hosts.low).Text(" ").Int(hosts.high).Text(state).EndLine()
	}
	fromWarmup := map[hostPair]bool{}
	channel.LinkUp.Subscribe(r.Network, func(l *channel.Link) {
		if r.InWarmup(r.Now()) {
			fromWarmup[pairOf(l)] = true
			return
		}
		if r.IntervalOver() {
			r.NextFile()
		}
		write(pairOf(l), " up")
	})
	channel.LinkDown.Subscribe(r.Network, func(l *channel.Link) {
		if hosts := pairOf(l); fromWarmup[hosts] || r.InWarmup(r.Now()) {
			delete(fromWarmup, hosts)
		} else {
			write(hosts, " down")
		}
	})
	return r
}
