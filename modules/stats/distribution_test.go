package stats_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/passerby-sim/passerby/cmd/simtest"
	"github.com/passerby-sim/passerby/cmd/simulator"
	"github.com/passerby-sim/passerby/modules/results"
)

func recordValues(t rapid.TB, keys string, values ...float64) *simulator.Result {
	var acts []act
	for _, value := range values {
		acts = append(acts, level(1, 0, value))
	}
	return mustRunPlant(t, plant, "{x: {source: gaugeRead.level, "+keys+"}}", acts...)
}

// someValues are of any size, or are decimals that fall on the edges of bins.
var someValues = rapid.OneOf(
	rapid.SliceOfN(rapid.Float64().Filter(func(x float64) bool { return x == 0 || math.Abs(x) > 1e-300 }), 1, 30),
	rapid.SliceOfN(rapid.Float64Range(1e-3, 1e4), 1, 200),
	rapid.SliceOfN(rapid.Map(rapid.IntRange(-300, 300), func(n int) float64 { return float64(n) / 100 }), 1, 200),
)

func TestQuantilesStayWithinTheirStatedError(t *testing.T) {
	simtest.Check(t, func(t *rapid.T) {
		values, percent := someValues.Draw(t, "values"), rapid.IntRange(0, 100).Draw(t, "percent")
		got := recordValues(t, fmt.Sprintf("quantiles: %v", float64(percent)/100), values...).Scalar(fmt.Sprintf("x:p%d", percent))
		rank := max((percent*len(values)+99)/100, 1)
		if want := slices.Sorted(slices.Values(values))[rank-1]; !(math.Abs(got-want) <= math.Abs(want)/2048) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestQuantilesOfSmallWholeNumbersAreExact(t *testing.T) {
	result := recordValues(t, "quantiles: [0.4, 0.6, 0.999]", 1, 2047, 3, 5000, math.Inf(1))
	wantScalars(t, result, map[string]float64{"Plant x:p40": 3, "Plant x:p60": 2047, "Plant x:p99.9": math.Inf(1)})
}

func TestHistogramsCountExactly(t *testing.T) {
	simtest.Check(t, func(t *rapid.T) {
		values := someValues.Draw(t, "values")
		bins := recordValues(t, rapid.SampledFrom([]string{"record: histogram", "bins: [-1, 0, 0.3, 10]"}).Draw(t, "keys"), values...).Histograms[0].Bins
		if len(bins) > 100+2 {
			t.Fatalf("%d bins", len(bins))
		}
		edge := math.Inf(-1)
		for _, b := range bins {
			inside := slices.DeleteFunc(slices.Clone(values), func(x float64) bool { return x < b.Lower || x >= b.Upper })
			if b.Lower != edge || b.Upper <= b.Lower || b.Count != int64(len(inside)) {
				t.Fatalf("the bin %v after %v should count %v", b, edge, inside)
			}
			edge = b.Upper
		}
		if !math.IsInf(edge, 1) {
			t.Fatalf("the bins end at %v", edge)
		}
	})
}

func TestBinsHaveRoundWidths(t *testing.T) {
	bins := recordValues(t, "record: histogram", 0.3, 7.25).Histograms[0].Bins
	if want := (results.Bin{Lower: 0.3, Upper: 0.4, Count: 1}); len(bins) != 70+2 || bins[1] != want {
		t.Errorf("got the bins %v", bins)
	}
	whole := mustRunPlant(t, plant, "{x: {source: gaugeRead.open, record: histogram}}", level(1, 0, 0)).Histograms[0].Bins
	if want := (results.Bin{Lower: 0, Upper: 1, Count: 1}); len(whole) != 1+2 || whole[1] != want {
		t.Errorf("whole numbers got the bins %v", whole)
	}
}
