package results_test

import (
	"errors"
	"testing"

	"go.uber.org/zap"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/results"
)

type summingWriter struct {
	sum float64
	err error
}

func (w *summingWriter) Finish(*results.Recorder) error { return nil }

func (w *summingWriter) Samples(batch []results.Sample) error {
	for _, s := range batch {
		w.sum += s.Value
	}
	return w.err
}

func newVector(w results.Writer) (*results.Recorder, *results.Vector) {
	r := &results.Recorder{Writers: []results.Writer{w}}
	return r, r.NewVector(kernel.New(0, zap.NewNop()).NewRoot("net"), "level", "")
}

func TestVectorsStreamInConstantMemory(t *testing.T) {
	w := &summingWriter{}
	r, v := newVector(w)
	allocs := testing.AllocsPerRun(1, func() { // after a run to warm up
		for range 50_000 {
			check(t, v.Record(0, 1))
		}
	})
	check(t, r.Finish())
	if allocs != 0 || w.sum != 100_000 || v.Count != 100_000 {
		t.Errorf("%v allocations, and %v of %d samples written", allocs, w.sum, v.Count)
	}
}

func TestAWritersErrorIsNotLost(t *testing.T) {
	w := &summingWriter{err: errors.New("disk full")}
	r, v := newVector(w)
	for v.Record(0, 1) == nil && v.Count < 100_000 {
	}
	w.err = nil
	wantError(t, v.Record(0, 1), "disk full")
	wantError(t, r.Finish(), "disk full")
}
