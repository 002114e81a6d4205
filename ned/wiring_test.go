package ned_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const twoNodes = "submodules: a: Node; b: Node; connections: "

var wiringCases = []struct{ name, ned, want string }{
	{"both arrows", `network Net { submodules: a: Pipe; b: Pipe; connections: a.out --> b.in; a.in <-- b.out; }`, "a.out > b.in; b.out > a.in"},
	{"++ grows a vector", `network Net {` + twoNodes + `a.out++ --> b.in++; a.out++ --> a.in++; }`, "a.out[0] > b.in[0]; a.out[1] > a.in[0]"},
	{"++ takes the first free gate", `network Net { submodules: a: Node { gates: out[2]; } b: Node; connections: a.out[1] --> b.in++; a.out++ --> b.in++; }`,
		"a.out[1] > b.in[0]; a.out[0] > b.in[1]"},
	{"inout", `network Net {` + twoNodes + `a.port++ <--> b.port++; }`, "a.port$o[0] > b.port$i[0]; b.port$o[0] > a.port$i[0]"},
	{"++ on halves fills the same pair", `network Net {` + twoNodes + `a.port$o++ --> b.in++; a.port$i++ <-- b.out++; }`,
		"a.port$o[0] > b.in[0]; b.out[0] > a.port$i[0]"},
	{"through a compound module", `module M { gates: input in; inout io; output out; submodules: n: Node;
		connections: in --> { delay = 1s; } --> n.in++; n.out++ --> out; io <--> n.port++; }
		network Net { submodules: a: Node; m: M; connections: a.out++ --> { delay = 2s; } --> m.in; m.out --> a.in++; m.io <--> a.port++; }`,
		"a.out[0] > m.n.in[0] 3s; m.n.out[0] > a.in[0]; a.port$o[0] > m.n.port$i[0]; m.n.port$o[0] > a.port$i[0]"},
	{"loops and conditions before", `network Net { submodules: n[3]: Node; connections: for i = 0..2, for j = i..2, if i != j { n[i].out++ --> n[j].in++; } }`,
		"n[0].out[0] > n[1].in[0]; n[0].out[1] > n[2].in[0]; n[1].out[0] > n[2].in[1]"},
	{"loops and conditions after", `network Net { submodules: n[3]: Node; connections: n[i].out++ --> n[(i+1) % sizeof(n)].in++ for i = 0..2, if i % 2 == 0; }`,
		"n[0].out[0] > n[1].in[0]; n[2].out[0] > n[0].in[0]"},
	{"sizeof sees what ++ has added", `network Net {` + twoNodes + `a.out++ --> b.in++; for i = 1..sizeof(a.out) { b.out++ --> a.in++; } }`,
		"a.out[0] > b.in[0]; b.out[0] > a.in[0]"},
	{"past a submodule that is left out", `network Net { submodules: x: Node if false; n[3]: Node if index != 1; connections: n[0].out++ --> n[2].in++; }`,
		"n[0].out[0] > n[2].in[0]"},
	{"inherited connections", `module Base {` + twoNodes + `a.out++ --> b.in++; } network Net extends Base { connections: a.out++ --> b.in++; }`,
		"a.out[0] > b.in[0]; a.out[1] > b.in[1]"},
	{"allowunconnected", `network Net { submodules: a: Pipe; b: Pipe; connections allowunconnected: a.out --> b.in; }`, "a.out > b.in"},
	{"gates declared in Go", `network Net { submodules: a: Plug; b: Plug; connections: a.out++ --> b.in++; a.spare$o --> b.spare$i; }`,
		"a.out[0] > b.in[0]; a.spare$o > b.spare$i"},
	{"each direction has its data rate to itself", `network Net {` + twoNodes + `a.port++ <--> { datarate = 1kbps; delay = 500ms; } <--> b.port++; }`,
		"a.port$o[0] > b.port$i[0] 1.5s; b.port$o[0] > a.port$i[0] 1.5s"},
	{"channel types", `import ned.DelayChannel; channelinterface ILink {}
		channel Cable extends DelayChannel like ILink { double length @unit(m) = default(2km); delay = default(length / 1km * 1s); }
		network Net { types: channel Fast extends ned.DatarateChannel { datarate = 1Mbps; }` + twoNodes + `
		a.out++ --> Cable --> b.in++; a.out++ --> Cable { length = 3km; } --> b.in++; a.out++ --> Fast --> b.in++;
		a.out++ --> <"Cable"> like ILink --> b.in++; a.out++ --> ned.IdealChannel --> b.in++; a.out++ --> { @display("ls=red"); } --> b.in++; }`,
		"a.out[0] > b.in[0] 2s; a.out[1] > b.in[1] 3s; a.out[2] > b.in[2] 0.001s; a.out[3] > b.in[3] 2s; a.out[4] > b.in[4]; a.out[5] > b.in[5]"},
	{"a channel reads the loop and the module", `network Net { double step @unit(s) = 2s; ` + twoNodes + `for i = 1..2 { a.out++ --> { delay = i * step; } --> b.in++; } }`,
		"a.out[0] > b.in[0] 2s; a.out[1] > b.in[1] 4s"},
	{"a channel's path is its source gate's", `network Net { n[0].out[*].channel.delay = 1s; b.port$o[0].channel.delay = 2s; **.wire.delay = 3s;
		submodules: n[3]: Node; b: Node; connections: for i = 0..2 { n[2-i].out++ --> ned.DelayChannel --> b.in++; }
		n[0].port++ <--> ned.DelayChannel <--> b.port++; b.out++ --> wire: ned.DelayChannel --> b.in++; }`,
		"n[2].out[0] > b.in[0]; n[1].out[0] > b.in[1]; n[0].out[0] > b.in[2] 1s; n[0].port$o[0] > b.port$i[0]; b.port$o[0] > n[0].port$i[0] 2s; b.out[0] > b.in[3] 3s"},
}

func TestConnections(t *testing.T) {
	for _, c := range wiringCases {
		t.Run(c.name, func(t *testing.T) { sameLines(t, mustRun(t, design(c.ned)).arrivals, c.want) })
	}
}

func TestEachChannelDrawsItsOwnDelay(t *testing.T) {
	var times []string
	for _, arrival := range mustRun(t, design(`module M {`+twoNodes+`for i = 1..3 { a.port++ <--> { delay = uniform(1s, 2s); } <--> b.port++; } }
		network Net { submodules: m[2]: M; }`)).arrivals {
		times = append(times, strings.Fields(arrival)[3])
	}
	if len(slices.Compact(times)) != 12 {
		t.Errorf("got the times %v, want 12 different ones", times)
	}
}

// An index of plain arithmetic is compiled once per loop; int() makes it take the
// way of every other expression.
func TestCompiledIndicesAreThePlainOnes(t *testing.T) {
	var arithmetic func(t *rapid.T, depth int) string
	arithmetic = func(t *rapid.T, depth int) string {
		if depth == 0 {
			return rapid.SampledFrom([]string{"i", "j", "k", "0", "1", "7", "sizeof(n)", "4611686018427387904"}).Draw(t, "operand")
		}
		words := []string{arithmetic(t, depth-1)}
		for _, operator := range rapid.SliceOfN(rapid.SampledFrom(strings.Fields("+ - * / % ^ & | # << >>")), 0, 3).Draw(t, "operators") {
			words = append(words, operator, arithmetic(t, depth-1))
		}
		return "(" + strings.Join(words, " ") + ")"
	}
	outcome := func(index string) string {
		n, err := run(design(`network Net { int k = 3; submodules: n[8]: Node; connections:
			for i = 1..3, for j = i..i+2 { n[0].out++ --> n[` + index + ` & 7].in++; } }`))
		if err != nil {
			return err.Error()
		}
		return strings.Join(n.arrivals, "; ")
	}
	rapid.Check(t, func(t *rapid.T) {
		index := arithmetic(t, rapid.IntRange(1, 2).Draw(t, "depth"))
		if compiled, plain := outcome(index), outcome("int"+index); compiled != plain {
			t.Fatalf("%s:\ncompiled %s\n   plain %s", index, compiled, plain)
		}
	})
}

// BenchmarkBuild plans and builds sibling modules with four connections each.
func BenchmarkBuild(b *testing.B) {
	for _, size := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			d := design(fmt.Sprintf(`simple Quiet { @class(Dice); draws = 0; gates: input in[]; output out[4]; }
				network Net { int n = %d; submodules: node[n]: Quiet; connections: for i = 0..n-1, for k = 0..3 {
					node[i].out[k] --> node[(i + 1 + (4*i + k + 1) * 2654435761 %% 4294967296 %% (n - 1)) %% n].in++; } }`, size))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := build(d); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
