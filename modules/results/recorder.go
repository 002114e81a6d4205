package results

import (
	"github.com/passerby-sim/passerby/kernel"
)

// Scalar is one figure of a run.
type Scalar struct {
	Module, Name string
	Value        float64
	Unit         string
}

// Histogram counts values by size.
type Histogram struct {
	Module, Name, Unit string
	// Bins adjoin one another. The first has no lower bound, the last no upper.
	Bins []Bin
	// The rest describes the values themselves.
	Count                       int64
	Sum, Mean, StdDev, Min, Max float64
}

// Bin counts the values from Lower up to, but not including, Upper.
type Bin struct {
	Lower, Upper float64
	Count        int64
}

// Vector is a series of values in time.
type Vector struct {
	// ID numbers the vectors of a run from 0.
	ID                 int
	Module, Name, Unit string
	Count              int64
	// Times and Values are only filled if the recorder keeps samples.
	Times, Values []float64

	recorder *Recorder
}

// Sample is a value of a vector.
type Sample struct {
	Vector      *Vector
	Time, Value float64
}

// Writer stores what a run records.
type Writer interface {
	// Samples takes the next samples of all vectors, in the order of recording.
	// The list is reused.
	Samples(batch []Sample) error
	// Finish takes the rest, when the run is over.
	Finish(r *Recorder) error
}

// Recorder is the service that collects a run's figures.
type Recorder struct {
	Scalars    []Scalar
	Histograms []Histogram
	Vectors    []*Vector

	Writers []Writer
	// KeepSamples holds all of each vector in memory.
	KeepSamples bool

	batch []Sample
	err   error
}

// Scalar records a figure, usually in Finish. What is undefined, such as the
// mean of nothing, is NaN.
func (r *Recorder) Scalar(m *kernel.Module, name string, value float64, unit string) {
	r.Scalars = append(r.Scalars, Scalar{m.Path(), name, value, unit})
}

// NewVector begins a series. It holds no samples: they stream to the writers.
func (r *Recorder) NewVector(m *kernel.Module, name, unit string) *Vector {
	v := &Vector{ID: len(r.Vectors), Module: m.Path(), Name: name, Unit: unit, recorder: r}
	r.Vectors = append(r.Vectors, v)
	return v
}

const batchSize = 8192

// Record adds a value at a time in seconds, which must not go back. An error
// fails the run when it ends; a caller can give up sooner.
func (v *Vector) Record(time, value float64) error {
	r := v.recorder
	if v.Count++; r.KeepSamples {
		v.Times, v.Values = append(v.Times, time), append(v.Values, value)
	}
	if r.batch = append(r.batch, Sample{v, time, value}); len(r.batch) == batchSize {
		r.flush()
	}
	return r.err
}

func (r *Recorder) flush() {
	for _, w := range r.Writers {
		if r.err == nil && len(r.batch) > 0 {
			r.err = w.Samples(r.batch)
		}
	}
	r.batch = r.batch[:0]
}

// Finish hands everything to the writers, once all modules have finished.
func (r *Recorder) Finish() error {
	r.flush()
	for _, w := range r.Writers {
		if r.err == nil {
			r.err = w.Finish(r)
		}
	}
	return r.err
}
