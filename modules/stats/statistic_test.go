package stats_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/ned"
)

var nan = math.NaN()

func TestFigures(t *testing.T) {
	result := mustRunPlant(t, plant, "{x: {source: gaugeRead.level, record: [count, sum, mean, stddev, min, max, last, timeavg, vector]}}",
		level(10, 0, 2), level(20, 0, 9), level(30, 0, nan), level(60, 0, 4))
	wantScalars(t, result, map[string]float64{
		"Plant x:count": 3, "Plant x:sum": 15, "Plant x:mean": 5, "Plant x:stddev": math.Sqrt(13), "Plant x:min": 2, "Plant x:max": 9,
		"Plant x:last": 4, "Plant x:timeavg": (2*10 + 9*10 + 4*40) / 60.0,
	})
	v := result.Vectors[0]
	if v.Name != "x:vector" || v.Unit != "m" || !slices.Equal(v.Times, []float64{10, 20, 60}) || !slices.Equal(v.Values, []float64{2, 9, 4}) {
		t.Errorf("the vector is %+v", v)
	}
}

func TestSourcesFollowFieldsAndMethods(t *testing.T) {
	result := mustRunPlant(t, plant, `{gaugeRead: {}, doubled: gaugeRead.doubled, open: gaugeRead.open, ttl: gaugeRead.ttl,
  floor: gaugeRead.floor, above: gaugeRead.site.above.above.floor}`,
		act{reading: reading{Level: 1, Open: true, TTL: 500 * kernel.Millisecond, Site: &Site{3}}}, level(1, 1, 2))
	wantScalars(t, result, map[string]float64{
		"Plant gaugeRead:count": 2, "Plant doubled:mean": 3, "Plant open:mean": 0.5, "Plant ttl:max": 0.5,
		// The second reading has no site.
		"Plant floor:count": 1, "Plant floor:mean": 3, "Plant above:count": 1, "Plant above:mean": 5,
	})
}

func TestModulesGetResultsOfTheirOwnOrTogether(t *testing.T) {
	result := mustRunPlant(t, plant, `
  each: {source: gaugeRead.level, modules: "**.gauge[*]"}
  hall: {source: gaugeRead.level, modules: hall}
  pool: {source: gaugeRead.level, modules: "**.gauge[0]", pooled: true}
  nested: {source: gaugeRead.level, modules: "**", pooled: true}`,
		level(1, 0, 1), level(1, 1, 10), level(1, 2, 100))
	wantScalars(t, result, map[string]float64{
		"Plant.hall[0].gauge[1] each:mean": 10, "Plant.hall[1].gauge[1] each:count": 0, "Plant.hall[1].gauge[1] each:mean": nan,
		"Plant.hall[0] hall:mean": 5.5, "Plant.hall[1] hall:mean": 100, "Plant pool:mean": 50.5, "Plant nested:count": 3,
	})
}

func TestATimeAverageHoldsEachEmittersOwnValue(t *testing.T) {
	const statistics = "{x: {source: gaugeRead.level, record: timeavg}}"
	acts := []act{level(0, 0, 10), level(0, 1, 0), level(50, 1, 2)}
	wantScalars(t, mustRunPlant(t, plant, statistics, acts...), map[string]float64{"Plant x:timeavg": (10 + 1) / 2.0})

	acts = append(acts, act{at: 20, gauge: 0, deletes: true})
	wantScalars(t, mustRunPlant(t, plant, statistics, acts...), map[string]float64{"Plant x:timeavg": (10*20 + 2*50) / 120.0})
}

func TestWarmup(t *testing.T) {
	result := mustRunPlant(t, plant, `
  warmup: 1min
  common: {source: gaugeRead.level, record: [count, timeavg]}
  own: {source: gaugeRead.level, record: [count, timeavg], warmup: 10s}
  late: {source: gaugeRead.level, record: [count, timeavg], warmup: 1h}`,
		level(0, 0, 1000), level(10, 0, 8), level(70, 0, 4))
	wantScalars(t, result, map[string]float64{
		"Plant common:count": 1, "Plant common:timeavg": 5, "Plant own:count": 2, "Plant own:timeavg": (8*60 + 4*30) / 90.0,
		"Plant late:count": 0, "Plant late:timeavg": nan,
	})
}

func TestPropertiesAreInheritedAndOverriddenKeyByKey(t *testing.T) {
	result := mustRunPlant(t, `
simple Meter extends Gauge {
    @signal[gaugeRead];
    @statistic[x](source=gaugeRead.level; record=stats,histogram?; title="level, in m"; interpolationmode=none);
    @statistic[off](source=unknown; record=vector?);
}
module Hall {
    parameters: @statistic[total](source="gaugeRead.level"; record=sum);
    submodules: first: Meter; second: Meter { @statistic[x](record=last); }
}
network Plant { submodules: hall[2]: Hall; }`, "{warmup: 5s}", level(1, 0, 100), level(6, 0, 1), level(7, 0, 3), level(8, 1, 5))
	wantScalars(t, result, map[string]float64{
		"Plant.hall[0].first x:mean": 2, "Plant.hall[0].second x:last": 5, "Plant.hall[0] total:sum": 9, "Plant.hall[1] total:sum": 0,
	})
	if got, want := len(result.Scalars), 2*(6+1+1); got != want || result.Histograms != nil {
		t.Errorf("%d scalars and %d histograms, want %d and none", got, len(result.Histograms), want)
	}
}

func TestSlipsAreRefusedWithTheirPlace(t *testing.T) {
	for _, c := range []struct{ statistics, property, want string }{
		{statistics: "[x]", want: "test.yaml:4: statistics: expected a mapping"},
		{statistics: "{x: [a]}", want: "statistics.x: expected a name"},
		{statistics: "{'=x': gaugeRead}", want: "expected a name"},
		{statistics: "{x: gaugeRed}", want: `test.yaml:4: statistics.x: no type declares a signal "gaugeRed"; did you mean gaugeRead?`},
		{statistics: "{x: gaugeRead.Level}", want: `gaugeRead has no field "Level"; did you mean level?`},
		{statistics: "{x: gaugeRead.site.zzzzzz}", want: "expected one of above, floor"},
		{statistics: "{x: gaugeRead.level.}", want: `gaugeRead.level has no field ""`},
		{statistics: "{x: {source: gaugeRead, record: mean}}", want: "add one of the fields doubled, floor, level, open, ttl"},
		{statistics: "{x: {sorce: gaugeRead}}", want: `statistics.x.sorce: a statistic has no key "sorce"; did you mean source?`},
		{statistics: "{gaugeRead: {record: median}}", want: "statistics.gaugeRead.record: expected one of count, sum"},
		{statistics: "{gaugeRead: {modules: 'hal[*]'}}", want: "statistics.gaugeRead.modules: matches no module"},
		{statistics: "{gaugeRead: {modules: 'hall['}}", want: "cannot read the pattern"},
		{statistics: "{gaugeRead: {warmup: 5m}}", want: "statistics.gaugeRead.warmup"},
		{statistics: "{warmup: -1s}", want: "statistics.warmup: expected at least"},
		{statistics: "{x: {source: gaugeRead.level, bins: [1, 1]}}", want: "statistics.x.bins: expected two edges or more"},
		{statistics: "{x: {source: gaugeRead.level, quantiles: [95]}}", want: "statistics.x.quantiles: expected at most 1"},
		{statistics: "{x: {source: gaugeRead.ttl, unit: ms}}", want: "gaugeRead.ttl is in s"},
		{statistics: "{x: gaugeRead}", property: "[x](source=gaugeRead)", want: "taken by the @statistic at plant.ned:1:"},
		{property: "[x](source=count(gaugeRead))", want: "plant.ned:1:29: @statistic[x]: cannot record count(gaugeRead)"},
		{property: "[x](source=gaugeRead; recorb=count)", want: "did you mean record?"},
		{property: "[x](source=gaugeRead; modules=a)", want: "modules is for scenarios"},
		{property: "(source=gaugeRead)", want: "expected a name"},
	} {
		nedText := plant
		if c.property != "" {
			nedText = "network Plant { parameters: @statistic" + c.property + "; }"
		}
		_, err := runPlant(nedText, c.statistics)
		if _, isBadInput := errors.AsType[*ned.Error](err); !isBadInput || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s%s gave %v, want %s", c.statistics, c.property, err, c.want)
		}
	}
}

func FuzzSource(f *testing.F) {
	for _, source := range []string{"gaugeRead.site.above.floor", "gaugeRead..", "messageDelivered.holder.position.x", "tick", "é.É"} {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		_, err := runPlant(plant, "\n  x: |-\n    "+source, level(1, 0, 1), act{reading: reading{Site: &Site{}}})
		if _, isBadInput := errors.AsType[*ned.Error](err); err != nil && !isBadInput {
			t.Fatal(err)
		}
	})
}
