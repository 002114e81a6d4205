package report_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/passerby-sim/passerby/cmd/simtest"
	"github.com/passerby-sim/passerby/modules/report"
)

func TestTheMedianIsTheMiddleOfTheSortedValues(t *testing.T) {
	simtest.Check(t, func(t *rapid.T) {
		// Few different values make long runs of ties.
		value := rapid.IntRange(0, rapid.SampledFrom([]int{0, 3, 1000}).Draw(t, "largest"))
		count := rapid.IntRange(1, 300).Draw(t, "count")
		values := rapid.SliceOfN(value, count, count).Draw(t, "values")
		var sample report.Sample
		for _, v := range values {
			sample.Add(float64(v))
		}
		slices.Sort(values)
		if got, want := sample.Median(), float64(values[count/2]); got != want {
			t.Fatalf("median %v, want %v", got, want)
		}
	})
}

func TestAnEmptySampleHasNoFigures(t *testing.T) {
	var sample report.Sample
	if !math.IsNaN(sample.Mean()) || !math.IsNaN(sample.Median()) {
		t.Errorf("mean %v and median %v, want NaN", sample.Mean(), sample.Median())
	}
}
