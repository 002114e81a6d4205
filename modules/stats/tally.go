package stats

import (
	"math"
	"slices"
	"strconv"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/results"
)

// tally is what one statistic has gathered for one module.
type tally struct {
	module    *kernel.Module
	moments   Moments
	sketch    quantileSketch
	histogram histogram
	vector    *results.Vector
	// The integral of the values held, and the time for which they were.
	area, span float64
}

func newTally(s *spec, m *kernel.Module, recorder *results.Recorder) *tally {
	t := &tally{module: m}
	if s.records("quantiles") {
		t.sketch = quantileSketch{}
	}
	if len(s.Bins) > 0 {
		t.histogram = newFixedBins(s.Bins)
	} else if s.records("histogram") {
		t.histogram = newGrowingBins(!slices.ContainsFunc(s.sources, func(each *source) bool { return !each.isWhole() }))
	}
	if s.records("vector") {
		t.vector = recorder.NewVector(m, s.name+":vector", s.Unit)
	}
	return t
}

func (t *tally) add(now, value float64) {
	t.moments.Add(value)
	if t.sketch != nil {
		t.sketch.add(value)
	}
	if t.histogram != nil {
		t.histogram.add(value)
	}
	if t.vector != nil {
		if err := t.vector.Record(now, value); err != nil {
			t.module.Failf("%w", err)
		}
	}
}

func (t *tally) record(s *spec, recorder *results.Recorder) {
	m := &t.moments
	if s.records("count") {
		recorder.Scalar(t.module, s.name+":count", float64(m.Count()), "")
	}
	for _, figure := range []struct {
		name  string
		value float64
	}{{"sum", m.Sum()}, {"mean", m.Mean()}, {"stddev", m.StdDev()}, {"min", m.Min()}, {"max", m.Max()}, {"last", m.Last()}, {"timeavg", t.area / t.span}} {
		if s.records(figure.name) {
			recorder.Scalar(t.module, s.name+":"+figure.name, figure.value, s.Unit)
		}
	}
	if t.sketch != nil {
		for i, value := range t.sketch.quantiles(s.Quantiles, m) {
			percent := math.Round(s.Quantiles[i]*1e12) / 1e10
			recorder.Scalar(t.module, s.name+":p"+strconv.FormatFloat(percent, 'f', -1, 64), value, s.Unit)
		}
	}
	if t.histogram != nil {
		recorder.Histograms = append(recorder.Histograms, results.Histogram{
			Module: t.module.Path(), Name: s.name + ":histogram", Unit: s.Unit, Bins: t.histogram.bins(),
			Count: m.Count(), Sum: m.Sum(), Mean: m.Mean(), StdDev: m.StdDev(), Min: m.Min(), Max: m.Max(),
		})
	}
}
