package ned_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/passerby-sim/passerby/ned"
)

var moduleCases = []struct{ name, ned, want string }{
	{"packages and imports", `package top; import lib.exact.A; import lib.wild.*; import lib.**.D*;
		network Net { submodules: a: A; b: B; c: lib.exact.C; d: Deep; e: Own; }
		simple Own extends Box {}
---
package lib.exact; simple A extends Box {} simple C extends Box {}
---
package lib.wild; simple B extends Box {} simple A extends Box {}
---
package lib.x.y; simple Deep extends Box {}`,
		"a lib.exact.A; b lib.wild.B; c lib.exact.C; d lib.x.y.Deep; e top.Own"},
	{"a module extends another", `module Base { int k = default(1); submodules: a: Box { n = k; } }
		network Net extends Base { k = 2; submodules: b: Box { n = k + 1; } }`, "a Box n=2; b Box n=3"},
	{"inner types, inherited too", `module Base { types: simple One extends Box { n = default(1); } simple Two extends One { n = 2; } }
		network Net extends Base { submodules: a: One; b: Two; }`, "a Base.One n=1; b Base.Two n=2"},
	{"units are converted", `network Net { submodules: a: Box { t = 1h 30min; } b: Box { t = 100ms + 1s; } }`, "a Box t=5400s; b Box t=1.1s"},
	{"the outermost default wins", `simple A extends Box { n = default(1); } module M { submodules: a: A; b: A { n = default(2); } c: A; }
		network Net { m.c.n = default(3); submodules: m: M; }`, "m.a A n=1; m.b A n=2; m.c A n=3"},
	{"the innermost value wins", `module M { a.n = 1; submodules: a: Box; b: Box; } network Net { **.n = 2; submodules: m: M; }`,
		"m.a Box n=1; m.b Box n=2"},
	{"the first pattern of a body wins", `network Net { a[0].n = default(1); a[*].n = default(2); a[1..].t = 1s; *.t = 2s;
		submodules: a[2]: Box; }`, "a[0] Box n=1 t=2s; a[1] Box n=2 t=1s"},
	{"numbers in names", `network Net { a{9..10}.n = 1; a*1.n = 2; submodules: a8: Box; a9: Box; a10: Box; a11: Box; }`,
		"a8 Box; a9 Box n=1; a10 Box n=1; a11 Box n=2"},
	{"in a pattern, index and this mean the module that has it", `module M { int k = 7; b[*].t = this.k * 1s; submodules: b[2]: Box; }
		network Net { submodules: m[2]: M { b[1].n = index + 5; } }`,
		"m[0].b[0] Box t=7s; m[0].b[1] Box n=5 t=7s; m[1].b[0] Box t=7s; m[1].b[1] Box n=6 t=7s"},
	{"index, parent, this and siblings", `network Net { int n = 10; submodules:
		a[2]: Box { n = parent.n + index; t = this.n * 1s; } b: Box { n = a[1].n + n; } }`, "a[0] Box n=10 t=10s; a[1] Box n=11 t=11s; b Box n=21"},
	{"functions of the module's place", `module M { submodules: b: Box { n = parentIndex(); s = fullPath() + " " + fullName(); } }
		network Net { submodules: m[2]: M; }`, `m[0].b Box s="Net.m[0].b b"; m[1].b Box n=1 s="Net.m[1].b b"`},
	{"sizeof and exists", `network Net { submodules: a[3]: Box if false; b[2]: Box { n = sizeof(b); } c: Node { gates: in[4]; } d: Box if false;
		e: Box { n = sizeof(a) + sizeof(c.in); s = string(exists(c)) + string(exists(d)); } connections allowunconnected: }`,
		`b[0] Box n=2; b[1] Box n=2; c Node; e Box n=4 s="truefalse"`},
	{"a vector as large as the gates that ++ made", `module Hub { gates: inout port[]; submodules: b[sizeof(port)]: Node; connections: for i = 0..sizeof(b)-1 { port++ <--> b[i].port++; } }
		network Net { submodules: h[2]: Hub; n: Node; connections: h[0].port++ <--> n.port++; h[0].port++ <--> n.port++; h[1].port++ <--> n.port++; }`,
		"h[0].b[0] Node; h[0].b[1] Node; h[1].b[0] Node; n Node"},
	{"slots", `network Net { string kind = "Other"; c.typename = "Other"; d[1].typename = "Plug"; submodules:
		a: <kind> like INode; b: <default("Node")> like INode; c: <> like INode; d[2]: <default("Node")> like INode; }`,
		"a Other; b Node; c Other; d[0] Node; d[1] Plug"},
	{"a slot needs no import, and takes only what fits", `package top; moduleinterface I {} moduleinterface J extends I {}
		network Net { submodules: a: <"X"> like I; }
---
package fits; simple X extends Box like top.J {}
---
package misfits; simple X extends Box {}`, "a fits.X"},
	{"conditional submodules", `network Net { bool on = true; submodules: a: Box if on {} b: Box if !on; c: <> like INode if !on;
		d: <default("")> like INode if typename != ""; e: <"Node"> like INode if typename != ""; }`, "a Box; e Node"},
	{"a module contains itself, up to a point", `module Tree { int depth; submodules: sub: Tree if depth > 0 { depth = parent.depth - 1; } leaf: Box if depth == 0; }
		network Net { submodules: t: Tree { depth = 2; } }`, "t.sub.sub.leaf Box"},
	{"properties are accepted", `@namespace(x); network Net { @display("bgb=3,4;i=block/a"); @whatever[a](k=1,2;"x"); double d @prompt("?") = 1 @mutable;
		submodules: a: Node { @display("p=1,2"); gates: in[1] @loose @labels(a/b); } }`, "a Node"},
	{"as Windows saves it", "\ufeff// caf\xe9\r\n// a lone CR\rnetwork Net {\r\n submodules: é: Box { s = \"ü\"; }\r\n}", `é Box s="ü"`},
}

func TestModulesAndValues(t *testing.T) {
	for _, c := range moduleCases {
		t.Run(c.name, func(t *testing.T) { sameLines(t, mustRun(t, design(c.ned)).modules(), c.want) })
	}
}

func TestAConstructorGetsItsUnits(t *testing.T) {
	got := mustRun(t, design(`network Net { submodules: a: Radio { range = 2km; } b: Radio { range = 0; power = 1W; } }`)).draws
	if want := []float64{2000, 100, 0, 1000}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPropertiesReachThePlan(t *testing.T) {
	p := mustRun(t, design("network Net {\n @statistic[wait](title=\"a, b\"; record=mean,max); }")).plan.Properties[0]
	want := map[string][]string{"title": {"a, b"}, "record": {"mean", "max"}}
	if p.Name != "statistic" || p.Index != "wait" || !reflect.DeepEqual(p.Keys, want) || p.Origin.Place() != "a.ned:2:2" {
		t.Errorf("got %+v", p)
	}
}

func TestOnlyVolatileParametersAreDrawnAnew(t *testing.T) {
	d := design(`network Net { double once = uniform(0, 1); volatile double each = uniform(0, 1);
		submodules: a: Dice { value = once; draws = 2; } b: Dice { value = each; draws = 2; } }`)
	got := mustRun(t, d).draws
	if got[0] != got[1] || got[2] == got[3] {
		t.Errorf("got %v, want two equal and two different", got)
	}
	if again := mustRun(t, d).draws; !slices.Equal(got, again) {
		t.Errorf("the same seed gave %v and %v", got, again)
	}
	d.Seed++
	if other := mustRun(t, d).draws; other[0] == got[0] || other[2] == got[2] {
		t.Errorf("another seed gave %v after %v", other, got)
	}
}

func TestEachElementDrawsItsOwnValue(t *testing.T) {
	n := mustRun(t, design(`module M { submodules: r: Radio { range = uniform(0m, 1m); power = 0; } } network Net { submodules: m[50]: M; }`))
	if distinct := slices.Compact(slices.Sorted(slices.Values(n.draws))); len(distinct) != 51 {
		t.Errorf("got %d ranges, want 50", len(distinct)-1)
	}
}

func TestEqualElementsShareAPlan(t *testing.T) {
	plan, err := catalog().Plan(design(`network Net { a[5..9].n = 1; submodules: a[1000000]: Box; }`))
	if err != nil || len(plan.Parts) != 3 {
		t.Fatalf("got %+v, %v; want three stretches", plan, err)
	}
}

// Elements share plans as far as the patterns allow; here each is worked out alone.
func TestSharedPlansGiveEachElementItsFirstMatch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const size = 5
		var want [size][size]int
		d := design(fmt.Sprintf(`module M { submodules: b[%d]: Box; } network Net { submodules: m[%[1]d]: M; }`, size))
		span := func() (low, high int) {
			low = rapid.IntRange(0, size-1).Draw(t, "low")
			return low, rapid.IntRange(low, size-1).Draw(t, "high")
		}
		for rule := range rapid.IntRange(0, 5).Draw(t, "rules") {
			firstM, lastM := span()
			firstB, lastB := span()
			pattern, err := ned.ParsePattern(fmt.Sprintf("m[%d..%d].b[%d..%d].n", firstM, lastM, firstB, lastB))
			if err != nil {
				t.Fatal(err)
			}
			d.Rules = append(d.Rules, &ned.Rule{Pattern: pattern, Value: &ned.Setting{Text: fmt.Sprint(rule + 1)}})
			for i := range size * size {
				if m, b := i/size, i%size; firstM <= m && m <= lastM && firstB <= b && b <= lastB && want[m][b] == 0 {
					want[m][b] = rule + 1
				}
			}
		}
		n, err := run(d)
		if err != nil {
			t.Fatal(err)
		}
		for i, got := range n.modules() {
			if want := strings.TrimSuffix(fmt.Sprintf("m[%d].b[%d] Box n=%d", i/size, i%size, want[i/size][i%size]), " n=0"); got != want {
				t.Fatalf("got %s, want %s", got, want)
			}
		}
	})
}
