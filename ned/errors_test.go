package ned_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/ned"
)

// In each text, § marks the place that the error must name.
var faultCases = []struct{ ned, want string }{
	{"network Net { submodules: a: Box §}", `unexpected token "}"`},
	{"network Net { int n = 1 + §; }", `unexpected token ";"`},
	{"network Net {\n submodules:\n  a: §Bax; }", "unknown type Bax; did you mean Box?"},
	{"network Net extends §Nothing {}", "unknown type Nothing"},
	{"network Net {" + twoNodes + "a.out++ --> §DelayChannel --> b.in++; }", "unknown type DelayChannel; import ned.DelayChannel"},
	{`network Net { submodules: a: <§"Nod"> like INode; }`, "unknown type Nod; did you mean Node?"},
	{`network Net { submodules: a: <§"Nod"> like INode if typename != ""; }`, "unknown type Nod"},
	{"§simple Lonely {} network Net { submodules: a: Lonely; }", "Lonely needs a Go type named Lonely"},
	{"network Net {} §module Net {}", "Net is already declared at a.ned:1:1"},

	{`network Net { submodules: a: <§"Box"> like INode; }`, "Box does not fit here: it is not like INode"},
	{`network Net { submodules: §a: <> like INode; }`, "Net.a needs a type; expected one of Node, Other, Plug"},
	{`network Net { submodules: a: <"Box"> like §Box; }`, "Box is no interface"},
	{`network Net { submodules: §a: INode; }`, "INode is a moduleinterface, not a module"},
	{"simple A extends Box like §INode {} network Net { submodules: a: A; }", "A lacks the gate in as INode declares it"},
	{"module M {} simple A extends §M {} network Net { submodules: a: A; }", "a simple cannot extend the module M"},
	{"network Net {" + twoNodes + "§a.out++ --> Box --> b.in++; }", "Box is a simple, not a channel"},

	{"network Net { submodules: a: Box { t = §5m; } }", "expected a time such as 30s, 5min or 12h, got 5m"},
	{"network Net { submodules: a: Box { t = §5; } }", "expected a time"},
	{"network Net { submodules: a: Box { n = §1.5; } }", "expected a whole number"},
	{"network Net { submodules: a: Radio { range = §-1m; } }", "range: expected at least 0m, got -1m"},
	{"network Net { submodules: a: Radio { range = §13m; } }", "range: is unlucky"},
	{`network Net { submodules: a: Radio { range = 1m; mode = §"x"; } }`, "expected one of half, full"},
	{"network Net { submodules: §a: Radio; }", "Net.a (Radio) needs a value for range"},
	{"network Net { submodules: a: Radio { range = 1m; §powr = 1W; } }", "Radio has no parameter powr; did you mean power?"},
	{"simple A extends Box { n = 1; } network Net { submodules: a: A { n = §2; } }", "cannot be set: a.ned:1:28 fixes it"},
	{"network Net { int a; submodules: §a: Box; }", "the name a is already taken"},
	{"network Net { submodules: a: Box { n = §index; } }", "Net.a has no index"},
	{"network Net { submodules: a: Box if §1; }", "expected true or false"},
	{"network Net { submodules: a: Node { gates: §in[-1]; } }", "gate in cannot have the size -1"},

	{"network Net { submodules: §a[2]: Pipe; connections: a[0].out --> a[0].in; }", "gate Net.a[1].in is not connected"},
	{"§module M { gates: input in; } network Net { submodules: m: M; connections allowunconnected: }", "gate in of M is not connected inside"},
	{"network Net { submodules: a: Pipe; connections: a.out --> a.in; §a.out --> a.in; }", "gate out is already connected"},
	{"network Net { submodules: a: Pipe; connections: §a.in --> a.out; }", "gate in points the wrong way"},
	{"network Net {" + twoNodes + "§a.port++ --> b.in++; }", "whole inout gates take <-->"},
	{"network Net {" + twoNodes + "§a.ouy++ --> b.in++; }", "Node has no gate ouy; did you mean out?"},
	{"network Net {" + twoNodes + "§a.out[0] --> b.in++; }", "gate out[0] does not exist"},
	{"network Net { submodules: a[2]: Node; connections: §a[2].out++ --> a[0].in++; }", "a[2] does not exist"},
	{"network Net { submodules: a: Node if false; connections: §a.out++ --> a.in++; }", "submodule a is left out"},

	{"§network Net extends B {} module B extends Net {}", "Net inherits from itself"},
	{"network Net { submodules: §again: Net; other: Net; }", "Net contains itself"},
	{"network Net { int a = b; int b = §a + 1; }", "parameter a of Net depends on itself"},
	{"network Net { submodules: §a[sizeof(a)]: Box; }", "the size of a depends on itself"},

	{`network Net { xml x = §xmldoc("a.xml"); }`, "function xmldoc is not supported"},
	{`network Net { object o = §{a: 1}; }`, "objects and their members are not supported"},
	{`network Net { bool b = §"a" =~ "a*"; }`, "the operator =~ is not supported"},
	{"network Net {" + twoNodes + "a.out++ --> { ber = §0.1; } --> b.in++; }", "the channel parameter ber is not supported"},

	{"network Net { submodules: §a[2000000000]: Box; }", "expected from 0 to 20000000 elements"},
	{"module M { submodules: b[10000]: Box; } network Net { submodules: §m[10000]: M; }", "more than 20000000 modules"},
	{"network Net { submodules: §a[100000]: Node { gates: in[100000]; } }", "more than 200000000 gates"},
	{"network Net {" + twoNodes + "for i = §0..1e12 { a.out++ --> b.in++; } }", "connection loops run more than"},
	{"network Net { int n = " + strings.Repeat("(", 99) + "§(1); }", "nested more than 100 deep"},
}

func TestFaultsNameTheirPlace(t *testing.T) {
	for _, c := range faultCases {
		t.Run(c.want, func(t *testing.T) {
			before, after, _ := strings.Cut(c.ned, "§")
			place := fmt.Sprintf("a.ned:%d:%d: ", strings.Count(before, "\n")+1, len(before)-strings.LastIndex(before, "\n"))
			_, err := build(design(before + after))
			if fault, ok := errors.AsType[*ned.Error](err); !ok || !strings.HasPrefix(fault.Error(), place) || !strings.Contains(fault.Error(), c.want) {
				t.Errorf("got %v\nwant %s... %s", err, place, c.want)
			}
		})
	}
}

func TestFaultsAreListedTogether(t *testing.T) {
	_, err := build(design("network Net { submodules:\na[9]: Box { n = 1s;\nt = 1m; }\nb: Radio; }"))
	var places []string
	for line := range strings.Lines(fmt.Sprint(err)) {
		places = append(places, strings.Fields(line)[0])
	}
	sameLines(t, places, "a.ned:2:17:; a.ned:3:5:; a.ned:4:1:")
}

func TestValuesCannotDoubleWithoutEnd(t *testing.T) {
	for _, c := range []struct{ first, doubled string }{
		{`string p0 = "x";`, "string p%d = p%d + p%[2]d;"},
		{`object p0 = [1];`, "object p%d = [p%d, p%[2]d];"},
		{`volatile double p0 = uniform(0, 1);`, "volatile double p%d = p%d + p%[2]d;"},
	} {
		params := []string{c.first}
		for i := range 64 {
			params = append(params, fmt.Sprintf(c.doubled, i+1, i))
		}
		if _, err := build(design("network Net {" + strings.Join(params, "\n") + "}")); err == nil || !strings.Contains(err.Error(), " than ") {
			t.Errorf("%s: got %v, want a limit", c.first, err)
		}
	}
}
