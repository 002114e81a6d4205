package results

import "github.com/passerby-sim/passerby/kernel"

// Scalar is one figure of a run.
type Scalar struct {
	Module, Name string
	Value        float64
	Unit         string
}

// Recorder is the service that collects a run's figures. The command prints
// them as its summary.
type Recorder struct {
	Scalars []Scalar
}

// Scalar records a figure, usually in Finish. What is undefined, such as the
// mean of nothing, is NaN.
func (r *Recorder) Scalar(m *kernel.Module, name string, value float64, unit string) {
	r.Scalars = append(r.Scalars, Scalar{m.Path(), name, value, unit})
}
