package compare_test

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/passerby-sim/passerby/cmd/compare"
	"github.com/passerby-sim/passerby/cmd/simulator"
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/modules/routing"
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
)

// newStudy takes files as a name and a text in turn; the first is the scenario.
func newStudy(t *testing.T, ticks []float64, repeats int, files ...string) *compare.Study {
	t.Helper()
	folder := fstest.MapFS{}
	for file := range slices.Chunk(files, 2) {
		folder[file[0]] = &fstest.MapFile{Data: []byte(file[1])}
	}
	sim, err := simulator.New()
	if err != nil {
		t.Fatal(err)
	}
	source, err := sim.Load([]ned.File{{Path: files[0], FS: folder}})
	if err != nil {
		t.Fatal(err)
	}
	return &compare.Study{Simulator: sim, Source: source, Ticks: ticks, Repeats: repeats, Tolerance: 0.05}
}

func mustCompare(t *testing.T, study *compare.Study) *compare.Comparison {
	t.Helper()
	c, err := study.Compare(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func expectMeans(t *testing.T, column *compare.Column, want map[compare.Figure]float64) {
	t.Helper()
	for f, mean := range want {
		if got := column.Cells[f].Mean; !(math.Abs(got-mean) < 1e-6) {
			t.Errorf("%s: %s is %v, want %v", column, f, got, mean)
		}
	}
}

const crowd = `
duration: 595s
seed: 7
worldSize: [200m, 200m]
groups:
  walker:
    count: 12
    mobility: {type: RandomWaypoint, speed: [1mps, 5mps], waitTime: [0s, 20s]}
    nic: [{range: 20m, phy: {transmitSpeed: 10kBps}}]
traffic: [{interval: [1s, 3s], size: [1kB, 9kB]}]
`

const crowdForTheONE = `
Scenario.name = crowd
Scenario.endTime = 595
Scenario.updateInterval = 0.5
Scenario.simulateConnections = true
Scenario.nrofHostGroups = 1
MovementModel.worldSize = 200, 200
radio.type = SimpleBroadcastInterface
radio.transmitSpeed = 10k
radio.transmitRange = 20
Group.groupID = w
Group.nrofHosts = 12
Group.movementModel = RandomWaypoint
Group.speed = 1, 5
Group.waitTime = 0, 20
Group.router = EpidemicRouter
Group.nrofInterfaces = 1
Group.interface1 = radio
Events.nrof = 1
Events1.class = MessageEventGenerator
Events1.interval = 1, 3
Events1.size = 1k, 9k
Events1.hosts = 0, 12
Events1.prefix = M
Report.nrofReports = 0
`

// input is what the ticks must not touch.
type input struct {
	positions []geo.Vec
	messages  []string
}

func (in *input) record(network *kernel.Module) {
	w, _ := kernel.Enclosing[*world.World](network)
	for _, at := range []kernel.Time{70, 280, 560} { // on a tick of every length
		network.NewTimer(func() {
			for _, host := range w.Hosts() {
				in.positions = append(in.positions, host.Position())
			}
		}).At(at*kernel.Second + kernel.Nanosecond)
	}
	routing.Created.Subscribe(network, func(c *routing.Copy) {
		in.messages = append(in.messages, fmt.Sprintf("%.6f %s %s %s %d", c.Created, c.ID, c.From, c.To, c.Size))
	})
}

func (in *input) sameTracks(other *input) bool {
	return slices.EqualFunc(in.positions, other.positions, func(a, b geo.Vec) bool { return a.Distance(b) < 1e-6 })
}

func expectAlike(t *testing.T, c *compare.Comparison, runs []*input) {
	t.Helper()
	if len(runs) != 4 || len(runs[0].positions) != 36 || len(runs[0].messages) < 200 {
		t.Fatalf("too little was recorded: %d runs", len(runs))
	}
	for i, run := range runs {
		if !run.sameTracks(runs[0]) || !slices.Equal(run.messages, runs[0].messages) {
			t.Errorf("%s have other tracks or traffic than events", &c.Columns[i])
		}
	}
}

func TestTheRunsOfARepeatShareTracksAndTraffic(t *testing.T) {
	for name, text := range map[string]string{
		"native.yaml":   crowd,
		"settings.txt":  crowdForTheONE,
		"roundings.yml": crowd + "javaStreams: true\ntick: 3s\nengine: {type: tick, steppedMotion: true}\n",
		"rules.yaml":    crowd + `rules: {"**.javaStreams": true, "**.steppedMotion": true, "**.wholeBytes": true, "**.tick": 3s, engine.type: PeriodicUpdate}`,
	} {
		t.Run(name, func(t *testing.T) {
			study := newStudy(t, []float64{0.5, 7, 10}, 2, name, text)
			var runs [2][]*input
			study.Observe = func(repeat int, tick float64, network *kernel.Module) {
				if w, _ := kernel.Enclosing[*world.World](network); tick != 0 && w.Tick != tick {
					t.Errorf("the run for %v s ticks has %v s", tick, w.Tick)
				}
				in := &input{}
				in.record(network)
				runs[repeat] = append(runs[repeat], in)
			}
			c := mustCompare(t, study)
			expectAlike(t, c, runs[0])
			expectAlike(t, c, runs[1])
			if runs[0][0].sameTracks(runs[1][0]) || slices.Equal(runs[0][0].messages, runs[1][0].messages) {
				t.Error("two repeats are alike")
			}
			for i := range c.Columns {
				expectMeans(t, &c.Columns[i], map[compare.Figure]float64{compare.Extra: 0})
			}
		})
	}
}

func TestARoundingThatNEDFixesIsRefused(t *testing.T) {
	_, err := newStudy(t, nil, 1, "fixed.yaml", crowd+"ned: [fixed.ned]\nnetwork: Fixed\n",
		"fixed.ned", "network Fixed extends Network {\n parameters:\n javaStreams = true;\n}").Compare(t.Context())
	if err == nil || !strings.Contains(err.Error(), "fixed.ned:3") || !strings.Contains(err.Error(), "NED fixes it") {
		t.Fatalf("got %v", err)
	}
}

// The car is in range from 9.2 to 11.2 s, turns, is in range again from 11.8 to
// 13.8 s, turns, and once more from 30.2 s to the end.
const shuttle = `
duration: 35s
groups:
  car:
    mobility: {type: WaypointMovement, x: [-102m, 13m, -92m, 0m], y: [0m, 0m, 0m, 0m], speed: 10mps}
    nic: &radio [{range: 10m, phy: {transmitSpeed: 1kBps}}]
  post: {nic: *radio}
`

func TestContactsAreMatchedPairByPair(t *testing.T) {
	c := mustCompare(t, newStudy(t, []float64{7, 0.5, 1, 1}, 1, "shuttle.yaml", shuttle))
	for i, want := range []map[compare.Figure]float64{
		{compare.Contacts: 3, compare.Found: 3, compare.Duration: 8.8 / 3, compare.DurationError: 0},
		// 9.5 to 11.5, 12 to 14, and from 30.5
		{compare.Contacts: 3, compare.Found: 3, compare.Missed: 0, compare.Duration: 8.5 / 3, compare.DurationError: 0.1},
		// 10 to 14, and from 31
		{compare.Contacts: 2, compare.Found: 2, compare.Missed: 0, compare.Merged: 1, compare.Duration: 4, compare.DurationError: 1.4},
		// from 35
		{compare.Contacts: 1, compare.Found: 1, compare.Missed: 2, compare.Merged: 0, compare.DurationError: 4.8},
	} {
		expectMeans(t, &c.Columns[i], want)
	}
	if tick, found := c.LongestWithin(); tick != 0.5 || !found {
		t.Errorf("the longest tick is %v, want 0.5", tick)
	}
}

func TestTheContactsOfATraceAreAllFound(t *testing.T) {
	c := mustCompare(t, newStudy(t, []float64{10}, 1, "trace.yaml", `
duration: 30s
connectionManagers: [{type: ContactTrace, file: contacts.txt}]
groups: {node: {count: 2, nic: [{range: 1m, phy: {transmitSpeed: 1kBps}}]}}
`, "contacts.txt", "1 CONN 0 1 up\n2 CONN 0 1 down\n2 CONN 1 0 up\n2 CONN 0 1 down\n2 CONN 0 1 up\n5 CONN 0 1 down\n"))
	expectMeans(t, &c.Columns[1], map[compare.Figure]float64{compare.Found: 3, compare.Merged: 0, compare.Extra: 0, compare.DurationError: 0})
}

func TestIntervalsAreStudentsTOnThePairedDifferences(t *testing.T) {
	c := mustCompare(t, newStudy(t, []float64{5}, 3, "crowd.yaml", crowd))
	exact, ticked := c.Columns[0].Cells[compare.Latency], c.Columns[1].Cells[compare.Latency]
	var sum, squares float64
	for i := range 3 {
		difference := ticked.Values[i] - exact.Values[i]
		sum, squares = sum+difference, squares+difference*difference
	}
	const quantile = 4.302653 // at 97.5% with two degrees of freedom
	margin := quantile * math.Sqrt((squares-sum*sum/3)/2/3)
	for _, ratio := range []float64{
		ticked.Difference / (sum / 3), ticked.Margin / margin,
		ticked.RelativeDifference / (sum / 3 / exact.Mean), ticked.RelativeMargin / (margin / exact.Mean),
	} {
		if !(math.Abs(ratio-1) < 1e-6) {
			t.Fatalf("got %+v, want a difference of %v ± %v", ticked, sum/3, margin)
		}
	}
}

func TestAVerdictTakesTheWholeInterval(t *testing.T) {
	study := newStudy(t, []float64{5}, 4, "crowd.yaml", crowd)
	contacts := func() compare.Cell { return mustCompare(t, study).Columns[1].Cells[compare.Contacts] }
	cell := contacts()
	for margins, want := range map[float64]compare.Verdict{-1.01: compare.Beyond, -0.99: compare.Unsure, 0.99: compare.Unsure, 1.01: compare.Within} {
		study.Tolerance = -cell.RelativeDifference + margins*cell.RelativeMargin
		if got := contacts().Verdict; got != want {
			t.Errorf("with a tolerance %v margins from the difference, got %q, want %q", margins, got, want)
		}
	}
}

func TestTheScenariosOwnTickIsComparedByDefault(t *testing.T) {
	var ticks []float64
	for _, column := range mustCompare(t, newStudy(t, nil, 1, "shuttle.yaml", shuttle+"tick: 2s")).Columns {
		ticks = append(ticks, column.Tick)
	}
	if want := []float64{0, 0.1, 1, 2, 10}; !slices.Equal(ticks, want) {
		t.Fatalf("got %v, want %v", ticks, want)
	}
}

func TestProgressRisesToOneAndAStudyCanBeCancelled(t *testing.T) {
	study := newStudy(t, []float64{1}, 2, "shuttle.yaml", shuttle)
	var shares []float64
	study.Progress = func(done float64) { shares = append(shares, done) }
	if mustCompare(t, study); !slices.IsSorted(shares) || shares[len(shares)-1] != 1 {
		t.Errorf("progress went %v", shares)
	}
	ctx, cancel := context.WithCancel(t.Context())
	study.Progress = func(float64) { cancel() }
	if _, err := study.Compare(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestExportsKeepTextAsTextAndLeaveUndefinedFiguresOut(t *testing.T) {
	c := mustCompare(t, newStudy(t, []float64{7}, 1, "shuttle.yaml", shuttle+`name: '=SUM(1,"2")'`))
	var table, document strings.Builder
	if err := errors.Join(c.WriteCSV(&table), c.WriteJSON(&document)); err != nil {
		t.Fatal(err)
	}
	lines, err := csv.NewReader(strings.NewReader(table.String())).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for f, want := range map[compare.Figure]string{
		compare.Contacts: `'=SUM(1,"2")|1|0.05|tick|7|contacts||1|-2||-0.6666666666666666||beyond`,
		compare.Latency:  `'=SUM(1,"2")|1|0.05|tick|7|mean latency|s||||||`,
	} {
		if got := strings.Join(lines[1+compare.Figures+f], "|"); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	var got struct {
		Scenario                   string
		LongestTickWithinTolerance *float64
		Rows                       []struct{ Mean *float64 }
	}
	if err := json.Unmarshal([]byte(document.String()), &got); err != nil {
		t.Fatal(err)
	}
	if got.Scenario != c.Name || got.LongestTickWithinTolerance != nil || got.Rows[compare.Latency].Mean != nil || *got.Rows[compare.Contacts].Mean != 3 {
		t.Errorf("got %s", &document)
	}
}
