package traffic

// A pattern says who writes to whom. The order of its draws is the ONE's.
type pattern interface {
	// start follows the draw of the first message's time.
	start(g *generator) error
	// step creates at most one message, and moves the generator on.
	step(g *generator)
	// endless says that only time ends it.
	endless() bool
}

// randomPairs draws both ends of each message.
type randomPairs struct{}

func (*randomPairs) endless() bool { return true }

func (*randomPairs) start(g *generator) error {
	if g.destinations.Count() == 1 && g.sources.Has(g.destinations.First) {
		return g.lonely()
	}
	return nil
}

func (*randomPairs) step(g *generator) {
	from := g.sources.Draw(g.random)
	g.create(from, g.destinations.DrawOther(g.random, from))
	g.wait()
}

// bursts goes through all pairs at one instant, source by source.
type bursts struct{ pair int }

func (*bursts) endless() bool { return true }

func (b *bursts) start(g *generator) error {
	b.skipToPair(g)
	return g.needPair()
}

func (b *bursts) ends(g *generator) (from, to int) {
	return g.sources.First + b.pair/g.destinations.Count(), g.destinations.First + b.pair%g.destinations.Count()
}

// skipToPair passes over hosts that would write to themselves, and reports whether
// the burst goes on.
func (b *bursts) skipToPair(g *generator) bool {
	for ; b.pair < g.sources.Count()*g.destinations.Count(); b.pair++ {
		if from, to := b.ends(g); from != to {
			return true
		}
	}
	return false
}

func (b *bursts) step(g *generator) {
	g.create(b.ends(g))
	if b.pair++; !b.skipToPair(g) {
		b.pair = 0
		b.skipToPair(g)
		g.wait()
	}
	g.stopIfOver()
}

// roll has the addresses that are still to have their one message.
type roll struct{ left []int }

func (*roll) endless() bool { return false }

// call takes the next address that is not unfit.
func (r *roll) call(unfit func(address int) bool) (address int, found bool) {
	for len(r.left) > 0 {
		if address, r.left = r.left[0], r.left[1:]; !unfit(address) {
			return address, true
		}
	}
	return 0, false
}

// moveOn waits for the next message, if there is to be one.
func (r *roll) moveOn(g *generator) {
	switch {
	case len(r.left) == 0:
		g.stop()
	case g.params.WholeSeconds:
		g.next += g.drawInterval()
	default:
		g.wait()
	}
}

// oneToEach writes once to each destination, but for one that is drawn as its own source.
type oneToEach struct{ roll }

func (o *oneToEach) start(g *generator) error {
	o.left = g.destinations.shuffled(g.random)
	return g.needPair()
}

func (o *oneToEach) step(g *generator) {
	from := g.sources.Draw(g.random)
	to, found := o.call(func(to int) bool { return to == from })
	if o.moveOn(g); found {
		g.create(from, to)
	}
}

// oneFromEach has each source write once, but for one that is the only destination.
type oneFromEach struct{ roll }

func (o *oneFromEach) start(g *generator) error {
	o.left = g.sources.shuffled(g.random)
	return g.needPair()
}

func (o *oneFromEach) step(g *generator) {
	from, found := o.call(g.destinations.Only)
	if !found {
		g.stop()
		return
	}
	to := g.destinations.DrawOther(g.random, from)
	o.moveOn(g)
	g.create(from, to)
}
