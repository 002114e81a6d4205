package stats_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/cmd/simtest"
	"github.com/passerby-sim/passerby/cmd/simulator"
	"github.com/passerby-sim/passerby/configs"
	"github.com/passerby-sim/passerby/modules/stats"
	"github.com/passerby-sim/passerby/ned"
	"github.com/passerby-sim/passerby/ned/scenario"
)

const crowd = `
duration: 10min
movementWarmup: 100s
worldSize: [200m, 200m]
groups:
  walker:
    count: 12
    mobility: {type: RandomWaypoint, speed: [1mps, 3mps]}
    nic: [{range: 20m, phy: {transmitSpeed: 1Mbps}}]
    router: {bufferSize: 2MB}
traffic: [{interval: [5s, 15s], size: [100kB, 300kB]}]
statistics:
  latency: messageDelivered.latency
  hops: messageDelivered.hops
  contact: {source: linkDown.duration, record: [count, sum, vector]}
  met: {source: linkUp, modules: "walker[3]"}
  metEither: {source: linkUp, modules: "walker[0..1]", pooled: true}
  fill: {source: bufferChanged.fill, record: timeavg}
  hostFill: {source: bufferChanged.fill, record: timeavg, modules: walker}
`

func TestTheUsualMeasuresAgreeWithTheRunUnderBothEngines(t *testing.T) {
	for _, engine := range []simtest.Option{simtest.Events(), simtest.Ticks(0.1)} {
		got := simtest.Run(t, crowd, engine)
		var contacts, fills stats.Moments
		var met, metEither float64
		for _, c := range got.Contacts {
			if c.Down >= 0 && !math.IsInf(c.Down, 1) {
				contacts.Add(c.Down - c.Up)
			}
			if c.Up >= 0 && (c.A == 3 || c.B == 3) {
				met++
			}
			if c.Up >= 0 && c.A <= 1 {
				metEither++
			}
		}
		for _, s := range got.Scalars {
			if s.Name == "hostFill:timeavg" {
				fills.Add(s.Value)
			}
		}
		if got.Scalar(stats.Delivered) < 10 || fills.Count() != 12 || fills.Min() <= 0 || fills.Max() >= 1 {
			t.Fatalf("the run shows too little: %v", got.Scalars)
		}
		wantScalars(t, got.Result, map[string]float64{
			"Network latency:count": got.Scalar(stats.Delivered), "Network latency:mean": got.Scalar(stats.Latency),
			"Network hops:mean": got.Scalar(stats.Hops), "Network fill:timeavg": fills.Mean(),
			"Network contact:count": float64(contacts.Count()), "Network contact:sum": contacts.Sum(),
			"Network.walker[3] met:count": met, "Network metEither:count": metEither,
		})
	}
}

func TestModulesThatCannotEmitTheSignalAreRefused(t *testing.T) {
	_, err := simtest.Try(t, crowd, simtest.Set("statistics.hostFill.modules=walker.mobility"))
	if want := "nothing there emits bufferChanged; it comes from modules such as Network.walker[0].router"; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestFingerprintsDifferOnlyIfRunsDo(t *testing.T) {
	bare, _, _ := strings.Cut(crowd, "statistics:")
	fingerprint := func(text string) string {
		return mustRun(t, map[string]string{"test.yaml": text}, simulator.Options{Fingerprint: true}).Fingerprint
	}
	seen := map[string]bool{}
	for _, text := range []string{
		bare, crowd, bare + "seed: 1", bare + "engine: tick", strings.Replace(bare, "20m,", "20.001m,", 1), strings.Replace(bare, "1Mbps", "1.001Mbps", 1),
	} {
		first := fingerprint(text)
		if again := fingerprint(text); again != first || seen[first] {
			t.Errorf("got %s and %s, after %v, for\n%s", first, again, seen, text)
		}
		seen[first] = true
	}
	if !seen[fingerprint(bare+"engine: {type: tick, wakeAll: true}")] {
		t.Error("idle work changes the fingerprint")
	}
}

func TestTheFingerprintOfAnyNetworkCoversWhatIsRecorded(t *testing.T) {
	for _, record := range []string{"mean", "vector", "histogram"} {
		statistics := fmt.Sprintf("{x: {source: gaugeRead.level, record: %s}}", record)
		if mustRunPlant(t, plant, statistics, level(1, 0, 1)).Fingerprint == mustRunPlant(t, plant, statistics, level(1, 0, 2)).Fingerprint {
			t.Errorf("a %s is left out", record)
		}
	}
}

func BenchmarkTown(b *testing.B) {
	for _, c := range []struct {
		name      string
		options   simulator.Options
		overrides []string
	}{
		{name: "plain"},
		{name: "fingerprint", options: simulator.Options{Fingerprint: true}},
		{name: "statistics", overrides: []string{`statistics={latency: messageDelivered.latency, hops: messageDelivered.hops,
			contact: {source: linkDown.duration, record: [quantiles, histogram]}, fill: {source: bufferChanged.fill, record: timeavg, modules: walker}}`}},
	} {
		b.Run(c.name, func(b *testing.B) {
			sim, err := simulator.New()
			if err != nil {
				b.Fatal(err)
			}
			source, err := sim.Load([]ned.File{configs.Town()}, c.overrides...)
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				sc, err := source.Scenario(scenario.Choice{})
				if err == nil {
					_, err = sim.Run(b.Context(), sc, c.options)
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
