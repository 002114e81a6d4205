package compare

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Confidence is the level of all intervals.
const Confidence = 0.95

// Comparison is the outcome of a study. What is undefined, such as the latency
// of no deliveries, is NaN.
type Comparison struct {
	Name string
	// Duration is the simulated time of each run, in seconds.
	Duration float64
	// Seed is that of the first repeat.
	Seed      int64
	Repeats   int
	Tolerance float64
	// Columns has the event engine first, and then the ticks from the shortest.
	Columns []Column
}

// Column is the runs of one engine and tick.
type Column struct {
	// Tick is 0 for the event engine.
	Tick  float64
	Cells [Figures]Cell
	// Verdict is the worst of the cells'.
	Verdict Verdict
}

// String names the runs.
func (c *Column) String() string {
	if c.Tick == 0 {
		return "events"
	}
	return strconv.FormatFloat(c.Tick, 'f', -1, 64) + " s ticks"
}

// Cell is one figure of a column.
type Cell struct {
	// Values has one for each repeat, and Mean is of those that are defined.
	Values []float64
	Mean   float64
	// Difference is the mean of the paired differences from the event runs, and
	// Margin half the width of its confidence interval. It needs two repeats.
	Difference, Margin float64
	// The same as shares of the event runs' mean of the figure's Base.
	RelativeDifference, RelativeMargin float64
	Verdict                            Verdict
}

// Verdict says how a difference stands to the tolerance.
type Verdict uint8

// The verdicts, from best to worst.
const (
	// NotJudged is for the event runs, and figures that are not judged or undefined.
	NotJudged Verdict = iota
	// Within means that the whole confidence interval is.
	Within
	// Unsure means that the interval reaches both within and beyond.
	Unsure
	Beyond
)

// String is empty for NotJudged.
func (v Verdict) String() string { return [...]string{"", "within", "unsure", "beyond"}[v] }

// LongestWithin is the longest tick whose figures are all within the tolerance.
func (c *Comparison) LongestWithin() (tick float64, found bool) {
	for _, column := range slices.Backward(c.Columns) {
		if column.Verdict == Within {
			return column.Tick, true
		}
	}
	return 0, false
}

func (c *Comparison) conclude() {
	exact := &c.Columns[0]
	for i := range c.Columns {
		column := &c.Columns[i]
		for f := range Figure(Figures) {
			cell := &column.Cells[f]
			cell.Mean, _ = estimate(cell.Values)
			cell.contrast(&exact.Cells[f], exact.Cells[f.Base()].Mean)
			if column != exact && f.Judged() {
				cell.Verdict = cell.judge(&exact.Cells[f], c.Tolerance)
				column.Verdict = max(column.Verdict, cell.Verdict)
			}
		}
	}
}

func (c *Cell) contrast(exact *Cell, base float64) {
	differences := make([]float64, len(c.Values))
	for repeat, value := range c.Values {
		differences[repeat] = value - exact.Values[repeat]
	}
	c.Difference, c.Margin = estimate(differences)
	c.RelativeDifference, c.RelativeMargin = c.Difference/math.Abs(base), c.Margin/math.Abs(base)
}

// negligible is a share that only rounding accounts for.
const negligible = 1e-9

func (c *Cell) judge(exact *Cell, tolerance float64) Verdict {
	allowed, difference, margin := (tolerance+negligible)*math.Abs(exact.Mean), math.Abs(c.Difference), c.Margin
	if len(c.Values) == 1 {
		margin = 0 // the one run is all that was asked about
	}
	switch {
	case math.IsNaN(c.Mean) && math.IsNaN(exact.Mean):
		return NotJudged
	case math.IsNaN(difference) || difference-margin > allowed:
		return Beyond
	case difference+margin <= allowed:
		return Within
	}
	return Unsure
}

// estimate gives the mean of the values that are defined, and half the width of
// its confidence interval by Student's t.
func estimate(values []float64) (mean, margin float64) {
	values = slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	mean, deviation := stat.MeanStdDev(values, nil)
	n := float64(len(values))
	if n < 2 {
		return mean, math.NaN()
	}
	return mean, distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile((1+Confidence)/2) * stat.StdErr(deviation, n)
}
