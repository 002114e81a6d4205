package stats

import (
	"fmt"
	"math"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/channel"
	"github.com/passerby-sim/passerby/modules/results"
	"github.com/passerby-sim/passerby/modules/routing"
	"github.com/passerby-sim/passerby/modules/world"
)

// Fingerprint is a hash of what happens in a run: each link and each step of a
// message with its time, and everything recorded. It leaves out the kernel's
// events where there is an engine, so that skipping idle work does not change it.
//
// Result folders store it. What goes in, and how, is part of their format.
type Fingerprint struct {
	hash
	// samples come in batches, whose size must not matter.
	samples hash
	network *kernel.Module
	world   *world.World
}

// NewFingerprint must be among the recorder's writers, to take in what is recorded.
func NewFingerprint(w *world.World) *Fingerprint { return &Fingerprint{world: w} }

// Listen is called with the network before it starts.
func (f *Fingerprint) Listen(network *kernel.Module) {
	f.network = network
	for kind, signal := range []kernel.Signal[*channel.Link]{channel.LinkUp, channel.LinkDown} {
		signal.Subscribe(network, func(l *channel.Link) { f.event(kind, l.First.Host, l.Second.Host.Address) })
	}
	routing.Created.Subscribe(network, func(c *routing.Copy) {
		f.event(2, c.Holder(), c.To.Address)
		f.mix(uint64(c.Size))
	})
	for kind, signal := range []kernel.Signal[routing.Transfer]{routing.Relayed, routing.Aborted} {
		signal.Subscribe(network, func(t routing.Transfer) { f.event(3+kind, t.Holder(), t.Key()) })
	}
	routing.Removed.Subscribe(network, func(r routing.Removal) { f.event(5, r.Holder(), r.Key()) })
}

func (f *Fingerprint) event(kind int, host *world.Host, other int) {
	f.mix(math.Float64bits(f.world.Now()))
	f.mix(uint64(kind+1)<<60 ^ uint64(host.Address)<<32 ^ uint64(other))
}

// Samples implements [results.Writer].
func (f *Fingerprint) Samples(batch []results.Sample) error {
	for _, s := range batch {
		f.samples.mix(uint64(s.Vector.ID))
		f.samples.number(s.Time)
		f.samples.number(s.Value)
	}
	return nil
}

// Finish implements [results.Writer].
func (f *Fingerprint) Finish(r *results.Recorder) error {
	if f.mix(uint64(f.samples)); f.world.Engine() == nil {
		f.mix(f.network.Simulation().Events())
	}
	// The summary only restates the events, and a later release may add to it.
	restating := ""
	if s, found := kernel.Submodule[*summary](f.network); found {
		restating = s.module.Path()
	}
	for _, s := range r.Scalars {
		if s.Module != restating {
			f.number(s.Value)
		}
	}
	for _, h := range r.Histograms {
		for _, b := range h.Bins {
			f.number(b.Upper)
			f.mix(uint64(b.Count))
		}
	}
	return nil
}

// String is 16 hexadecimal digits.
func (f *Fingerprint) String() string { return fmt.Sprintf("%016x", uint64(f.hash)) }

type hash uint64

// mix can be undone for a known word, so one word that differs always shows.
func (h *hash) mix(word uint64) {
	const goldenRatio = 0x9e3779b97f4a7c15
	product := ((*h ^ hash(word)) + 1) * goldenRatio
	*h = product ^ product>>32
}

func (h *hash) number(value float64) {
	if math.IsNaN(value) {
		value = math.NaN() // processors differ in the NaN that they make
	}
	h.mix(math.Float64bits(value))
}
