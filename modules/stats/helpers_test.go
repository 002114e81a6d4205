package stats_test

import (
	"context"
	"math"
	"sync"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/passerby-sim/passerby/cmd/simulator"
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/ned"
	"github.com/passerby-sim/passerby/ned/scenario"
)

var withTestTypes = sync.OnceValues(func() (*simulator.Simulator, error) { return simulator.New(gauge, queueing) })

// run simulates the file test.yaml.
func run(files map[string]string, o simulator.Options) (*simulator.Result, error) {
	disk := fstest.MapFS{}
	for name, text := range files {
		disk[name] = &fstest.MapFile{Data: []byte(text)}
	}
	sim, err := withTestTypes()
	if err != nil {
		return nil, err
	}
	source, err := sim.Load([]ned.File{{Path: "test.yaml", FS: disk}})
	if err != nil {
		return nil, err
	}
	sc, err := source.Scenario(scenario.Choice{})
	if err != nil {
		return nil, err
	}
	return sim.Run(context.Background(), sc, o)
}

func mustRun(t rapid.TB, files map[string]string, o simulator.Options) *simulator.Result {
	t.Helper()
	result, err := run(files, o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// wantScalars checks figures by "MODULE NAME", to nine digits.
func wantScalars(t rapid.TB, result *simulator.Result, want map[string]float64) {
	t.Helper()
	got := map[string]float64{}
	for _, s := range result.Scalars {
		got[s.Module+" "+s.Name] = s.Value
	}
	for name, value := range want {
		figure, found := got[name]
		if same := figure == value || math.IsNaN(figure) && math.IsNaN(value) || math.Abs(figure-value) <= 1e-9*math.Abs(value); !found || !same {
			t.Fatalf("%s should be %v; recorded: %v", name, value, got)
		}
	}
}

// reading is the payload of a Gauge's signal.
type reading struct {
	Level float64 `unit:"m"`
	Open  bool
	TTL   kernel.Time
	*Site
}

type Site struct{ Floor uint8 }

func (r reading) Doubled() float64 { return 2 * r.Level }
func (s *Site) Above() *Site       { return &Site{s.Floor + 1} }

var gaugeRead = kernel.NewSignal[reading]("gaugeRead")

var gauge = ned.Register(ned.Declaration{Name: "Gauge", Signals: []kernel.AnySignal{gaugeRead}},
	func(*kernel.Module, *struct{}, ned.NoServices) (*struct{}, error) { return nil, nil })

const plant = `
module Hall { submodules: gauge[2]: Gauge; }
network Plant { submodules: hall[2]: Hall; }
`

// act is something that a gauge does; they are numbered from 0 to 3.
type act struct {
	at    float64
	gauge int
	reading
	deletes bool
}

func level(at float64, gauge int, value float64) act {
	return act{at: at, gauge: gauge, reading: reading{Level: value}}
}

// runPlant simulates 100 s of four gauges in two halls.
func runPlant(nedText, statistics string, acts ...act) (*simulator.Result, error) {
	files := map[string]string{
		"plant.ned": nedText, "test.yaml": "ned: plant.ned\nnetwork: Plant\nduration: 100s\nstatistics: " + statistics,
	}
	return run(files, simulator.Options{KeepSamples: true, Fingerprint: true, Observe: func(network *kernel.Module) {
		for _, a := range acts {
			m := network.Children()[a.gauge/2].Children()[a.gauge%2]
			m.NewTimer(func() {
				if !a.deletes {
					gaugeRead.From(m).Emit(a.reading)
				} else if err := m.Delete(); err != nil {
					m.Failf("%w", err)
				}
			}).At(kernel.FromSeconds(a.at))
		}
	}})
}

func mustRunPlant(t rapid.TB, nedText, statistics string, acts ...act) *simulator.Result {
	t.Helper()
	result, err := runPlant(nedText, statistics, acts...)
	if err != nil {
		t.Fatal(err)
	}
	return result
}
