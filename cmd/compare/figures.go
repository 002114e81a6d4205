package compare

import (
	"github.com/passerby-sim/passerby/cmd/simulator"
	"github.com/passerby-sim/passerby/modules/stats"
)

// Figure is something that is measured in every run.
type Figure int

// The figures, and their number. Each contact of the event run is found, missed
// or merged; each of a tick run is found or extra.
const (
	Contacts Figure = iota
	Found
	Missed
	// Merged contacts are seen as part of the pair's previous one.
	Merged
	// Extra contacts have no counterpart, as when a scan comes at another time.
	Extra
	Duration
	// DurationError is the mean absolute error of the contacts that are found.
	DurationError
	DeliveryRatio
	Latency
	Overhead
	WallTime
	Figures = iota
)

var figures = [Figures]struct {
	name, unit string
	base       Figure
}{
	Contacts:      {"contacts", "", Contacts},
	Found:         {"contacts found", "", Contacts},
	Missed:        {"contacts missed", "", Contacts},
	Merged:        {"contacts merged", "", Contacts},
	Extra:         {"contacts extra", "", Contacts},
	Duration:      {"contact duration", "s", Duration},
	DurationError: {"duration error", "s", Duration},
	DeliveryRatio: {stats.DeliveryRatio, "", DeliveryRatio},
	Latency:       {stats.Latency, "s", Latency},
	Overhead:      {stats.Overhead, "", Overhead},
	WallTime:      {"wall time", "s", WallTime},
}

// String is the figure's name.
func (f Figure) String() string { return figures[f].name }

// Unit is empty for counts and ratios.
func (f Figure) Unit() string { return figures[f].unit }

// Base is the figure of the event run that differences are a share of.
func (f Figure) Base() Figure { return figures[f].base }

// Judged reports whether the tolerance applies: the figure is a result that a
// study would publish, and does not just explain one.
func (f Figure) Judged() bool { return f.Base() == f && f != WallTime }

func valuesOf(c *contactCount, result *simulator.Result) [Figures]float64 {
	return [Figures]float64{
		Contacts:      float64(c.all),
		Found:         float64(c.found),
		Missed:        float64(c.book.count - c.found - c.merged),
		Merged:        float64(c.merged),
		Extra:         float64(c.all - c.found),
		Duration:      c.duration / float64(c.all),
		DurationError: c.durationError / float64(c.found),
		DeliveryRatio: result.Scalar(stats.DeliveryRatio),
		Latency:       result.Scalar(stats.Latency),
		Overhead:      result.Scalar(stats.Overhead),
		WallTime:      result.Took.Seconds(),
	}
}
