package omnetpp_test

import (
	"cmp"
	"math"
	"os"
	"path/filepath"
	"testing"

	"go.uber.org/zap"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/results"
	"github.com/passerby-sim/passerby/modules/results/omnetpp"
)

const head = `version 3
run my_town-7
attr configname "a \"b\"\x0A\\"
attr experiment "a \"b\"\x0A\\"
attr measurement ""
attr iterationvars ""
attr network Net
attr repetition 7
attr replication #7
attr seedset 7
`

func TestFiles(t *testing.T) {
	folder := &results.Folder{Dir: t.TempDir()}
	writer, err := omnetpp.Open(folder, omnetpp.Run{ID: "my town-7", Name: "a \"b\"\n\\", Network: "Net", Seed: 7})
	if err != nil {
		t.Fatal(err)
	}
	r, net := &results.Recorder{Writers: []results.Writer{writer}}, kernel.New(0, zap.NewNop()).NewRoot("Net")
	r.Scalar(net, "mean latency", math.NaN(), "s")
	r.Histograms = []results.Histogram{{
		Module: "Net", Name: "hops:histogram", Count: 3, Sum: 6, Mean: 2, StdDev: 1, Min: 1, Max: 3,
		Bins: []results.Bin{{Lower: math.Inf(-1), Upper: 1}, {Lower: 1, Upper: 3, Count: 2}, {Lower: 3, Upper: math.Inf(1), Count: 1}},
	}}
	first, second := r.NewVector(net, "first", "m"), r.NewVector(net.NewChild("car", 1), "second", "")
	r.NewVector(net, "silent", "")
	err = cmp.Or(first.Record(0.5, 1), second.Record(1, math.Inf(1)), first.Record(43200.1, -2.5), r.Finish(), folder.Commit())
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"results.sca": `scalar Net "mean latency" nan
attr unit s
statistic Net hops:histogram
field count 3
field mean 2
field stddev 1
field min 1
field max 3
field sum 6
field sqrsum 14
bin -inf 0
bin 1 2
bin 3 1
`,
		"results.vec": `vector 0 Net first TV
attr unit m
0	0.500000000	1
0	43200.100000000	-2.5
vector 1 Net.car[1] second TV
1	1.000000000	inf
vector 2 Net silent TV
`,
	} {
		if got, err := os.ReadFile(filepath.Join(folder.Dir, name)); string(got) != head+want {
			t.Errorf("%s holds (%v)\n%swant\n%s", name, err, got, head+want)
		}
	}
}
