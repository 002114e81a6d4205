package scenario_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const baseYAML = `name: base
duration: 1h
reports: [MessageStatsReport, EventLogReport]
groups:
  car:
    count: 3
    nic: [{range: 10m}, {range: 1km}]
    router: {type: EpidemicRouter, ttl: 5h, deleteDelivered: true}
  bus:
    nic: {range: 20m}
rules:
  "car[0].router.bufferSize": 1MB
  "**.bufferSize": 2000000B
  "**.transmitSpeed": 1Mbps
`

const baseTOML = `name = "base"
duration = "1h"
reports = ["MessageStatsReport", 'EventLogReport']

[groups.car]
count = 0b11
router = {type = "EpidemicRouter", ttl = "5h", deleteDelivered = true}
[[groups.car.nic]]
range = "10m"
[[groups.car.nic]]
range = "1km"

[groups]
bus.nic.range = "20m"

[rules]
"car[0].router.bufferSize" = "1MB"
"**.bufferSize" = "2000000B"
"**.transmitSpeed" = "1Mbps"
`

const baseFiles = "\n-- base.yaml --\n" + baseYAML + "-- base.toml --\n" + baseTOML

const variantFile = `
-- v.yaml --
include: base.yaml
variants:
  long: {duration: 2h, seed: 1}
  seeded: {extends: long, seed: 2}
  many: {extends: long, groups: {car: {count: 4}, bus: null}}
  both: {extends: [seeded, many]}
  named: {name: other}
  loop: {extends: pool}
  pool: {extends: loop}
  orphan: {extends: lung}`

var layerCases = []struct{ name, files, want string }{
	{"one file", "base.yaml", "name=base; duration=3600; engine.type=EventEngine; car[2].nic[1].channelAccess.range=1000m; " +
		"bus[0].nic[0].range=20m; reports[1].type=EventLogReport; car[0].router.bufferSize=1MB; car[1].router.bufferSize=2000000B"},
	{"mappings merge and lists are replaced", "base.yaml more.toml\n-- more.toml --\nreports = []\n[groups.car]\nnic = [{range = '5m'}]\nrouter.ttl = '1h'",
		"numReports=0; car[2].numNics=1; car[2].nic[0].range=5m; car[2].router.ttl=1h; car[2].router.deleteDelivered=true"},
	{"a type alone replaces the module", "base.yaml groups.car.router=EpidemicRouter", "car[0].router.ttl=inf"},
	{"a type alone takes parameters", "base.yaml reports[1].precision=2", "reports[1].type=EventLogReport; reports[1].precision=2"},
	{"an empty section changes nothing", "base.yaml a.yaml\n-- a.yaml --\nrules:\n#  x: 1", "car[0].router.bufferSize=1MB"},
	{"null removes", "base.yaml groups.bus=null groups.car.router.ttl=null name=null", "bus[0].type=; car[0].router.ttl=inf; name=base"},
	{"--set reaches into lists", "base.yaml groups.car.nic[1].range=2m groups.car.nic[2].range=3m traffic[0].interval=1s traffic[0].size=1B",
		"car[0].nic[0].range=10m; car[0].nic[1].range=2m; car[0].nic[2].range=3m; traffic[0].size=1B"},
	{"the later rule wins", "base.yaml **.router.bufferSize=3MB car[1..1].router.ttl=1s", "car[0].router.bufferSize=3MB; car[1].router.ttl=1s; car[2].router.ttl=5h"},
	{"a rule wins over the settings of its file", "a.yaml\n-- a.yaml --\n{duration: 1s, rules: {'**.ttl': 2s}, groups: {a: {nic: [], router: {ttl: 1s}}}}",
		"a[0].router.ttl=2s"},
	{"a later setting wins over a rule", "base.yaml groups.car.router.bufferSize=9MB car[2..].router.bufferSize=8MB",
		"car[0].router.bufferSize=9MB; car[1].router.bufferSize=9MB; car[2].router.bufferSize=8MB; bus[0].router.bufferSize=2000000B"},
	{"and so where it is handed on", "base.yaml **.range=7m groups.car.nic[1].range=8m",
		"car[0].nic[0].channelAccess.range=7m; car[0].nic[1].channelAccess.range=8m; bus[0].nic[0].channelAccess.range=7m"},
	{"a rule fills slots", "base.yaml bus[*].mobility.type=RandomWaypoint", "bus[0].mobility.type=RandomWaypoint; car[0].mobility.type=StationaryMovement"},
	{"values are expressions", "base.yaml groups.bus.count=1+1 groups.bus.nic.range=parentIndex()*2m", "bus[1].nic[0].range=2m"},
	{"an engine's short name", "base.yaml engine=tick engine.shuffleHosts=False", "engine.type=PeriodicUpdate; engine.shuffleHosts=false"},
	{"YAML's spellings", "base.yaml seed=+1_000 groups.car.router.ttl=.inf", "seed=1000; car[0].router.ttl=inf"},
	{"text stays text", `base.yaml name="null" groups.car.namePrefix=007 groups.bus.namePrefix="#:\n"`, `name=null; car[0].namePrefix="007"; bus[0].namePrefix="#:\n"`},
	{"anchors and merges", "a.yaml\n-- a.yaml --\nduration: 1s\ngroups:\n  a: &a {count: 2, nic: [], router: {ttl: 1s}}\n  b: {<<: *a, count: 1}", "b[0].router.ttl=1s; b[1].type="},
	{"a file is laid over its includes, each read once", "sub/top.yaml\n-- sub/top.yaml --\n{include: [a.yaml, b.toml], name: top}" +
		"\n-- sub/a.yaml --\n{include: ../base.yaml, duration: 5s, seed: 1}\n-- sub/b.toml --\ninclude = '..\\base.yaml'\nseed = 2", "name=top; duration=5; seed=2"},
	{"no variant", "v.yaml" + variantFile, "name=base; duration=3600"},
	{"a variant extends others", "v.yaml --variant=both" + variantFile, "name=base-both; duration=7200; seed=2; car[3].type=Host; bus[0].type="},
	{"--set is over the variant", "v.yaml --variant=seeded seed=3" + variantFile, "seed=3"},
	{"a variant's own name", "v.yaml --variant=named" + variantFile, "name=other"},
	{"files add to a variant", "v.yaml w.toml --variant=long\n-- w.toml --\nvariants.long.seed = 9" + variantFile, "duration=7200; seed=9"},
	{"NED files add up", "top.yaml\n-- top.yaml --\n{include: lib/lib.yaml, ned: [net.ned, lib/parts/a.ned], network: Mine, size: 2, duration: 1s}" +
		"\n-- lib/lib.yaml --\nned: parts\n-- lib/parts/a.ned --\nmodule A {}\n-- lib/parts/deep/b.ned --\nmodule B extends A {}" +
		"\n-- net.ned --\nnetwork Mine { int size; submodules: b[size]: B; }", "type=Mine; b[1].type=B; engine.type="},
}

func TestLayers(t *testing.T) {
	for _, c := range layerCases {
		t.Run(c.name, func(t *testing.T) {
			in := archive(c.files + baseFiles)
			o := in.mustPlan(t)
			o.has(t, c.want)
			in.survivesYAML(t, o)
		})
	}
}

func TestTOMLSaysWhatYAMLSays(t *testing.T) {
	archive("base.toml"+baseFiles).mustPlan(t).equals(t, archive("base.yaml"+baseFiles).mustPlan(t))
}

func TestPathsStartFromTheFileThatNamesThem(t *testing.T) {
	in := archive(`top/top.yaml groups.a.mobility.maps[2]=set.wkt
-- top/top.yaml --
include: ../lib/lib.yaml
groups: {a: {mobility: {maps: {1: 'maps\top.wkt'}}}}
rules: {"**.poiFiles": poi.wkt}
-- lib/lib.yaml --
duration: 1s
groups: {a: {nic: [], mobility: {type: ShortestPathMapBasedMovement, maps: [lib.wkt, x, y, /abs.wkt]}}}`)
	o := in.mustPlan(t)
	if want := []string{"lib/lib.wkt", "top/maps/top.wkt", "set.wkt", "/abs.wkt", "top/poi.wkt"}; !slices.Equal(o.files, want) {
		t.Errorf("got %q, want %q", o.files, want)
	}
	in.survivesYAML(t, o)
}

var nativeFaults = []struct{ files, want string }{
	{"a.yaml\n-- a.yaml --\nduration: 1s\nsead: 1", "a.yaml:2: sead: Network has no parameter or submodule sead; did you mean seed?"},
	{"a.yaml\n-- a.yaml --\nduraton: 1s", "a.yaml:1: duraton: is unknown, and duration is missing"},
	{"base.yaml groups.car.cuont=1", "Host has no parameter or submodule cuont; did you mean count?"},
	{"base.yaml groups.car.router.tll=1s", "--set: groups.car.router.tll: EpidemicRouter has no parameter or submodule tll; did you mean ttl?"},
	{"base.yaml **.rnage=1m", "matches no parameter that can be set; did you mean range?"},
	{"base.yaml **.router.typename=X", "did you mean type?"},
	{"base.yaml groups.car.router=RandomWaypoint", "RandomWaypoint does not fit here: it is not like IRouter"},
	{"base.yaml groups.car.nic[5].range=1m", "groups.car.nic is a list"},
	{"base.yaml groups.car.nic.range=1m", "groups.car.nic is a list"},
	{"base.yaml duration=10", "expected a time such as"},
	{"base.yaml duration=.nan", "got nan"},
	{"base.yaml groups.car.count=2000000000", "--set: groups.car.count: expected from 0 to 20000000 elements"},
	{"base.yaml ned=nowhere.ned", "--set: ned: cannot open nowhere.ned"},
	{"base.yaml a.txt\n-- a.txt --\n", "a.txt: cannot be layered on base.yaml"},
	{"a.ned\n-- a.ned --\n", "a.ned: is no scenario"},

	{"a.yaml\n-- a.yaml --\nseed: 1\n\nseed: 2", "a.yaml:3: seed: is already set on line 1"},
	{"a.yaml\n-- a.yaml --\ngroups:\n\ta: 1", "line 2 is indented with a tab; use blanks"},
	{"a.yaml\n-- a.yaml --\nseed:\u00a01\nname: a", "line 1 has a no-break space; retype it as a blank"},
	{"a.yaml\n-- a.yaml --\ngroups:\n  a:\n    count:\n", "a.yaml:3: groups.a.count: has no value"},
	{"a.yaml\n-- a.yaml --\nrules:\n  **.range: 1m", `a.yaml:2: not valid YAML: did not find expected alphabetic or numeric character; the pattern on line 2 needs quotes, as in "**.range"`},
	{"a.yaml\n-- a.yaml --\nseed: 1\n---\nseed: 2", "a.yaml:2: a second YAML document"},
	{"a.yaml\n-- a.yaml --\n# caf\xe9\nname: caf\xe9", "a.yaml:2: name: is not valid UTF-8"},
	{"a.yaml\n-- a.yaml --\ninclude: b.yaml\n-- b.yaml --\nversion: 2\nnovelty: 1", "b.yaml:1: version: this passerby reads versions up to 1"},
	{"a.toml\n-- a.toml --\nseed = 1\n\nseed = 2", "a.toml:3: not valid TOML"},
	{"a.toml\n-- a.toml --\n[x]\n[y]\n[x]", "a.toml:3: not valid TOML"},
	{"a.toml\n-- a.toml --\nseed = 1\nduration = 12h", `the value on line 2 needs quotes, as in "12h"`},
	{"base.yaml a.toml\n-- a.toml --\n[groups.car]\nnic = [\n {range = '1m'},\n {range = '1s'},\n]", "a.toml:4: groups.car.nic[1].range: expected a distance"},
	{"base.yaml a.toml\n-- a.toml --\n[rules]\nbus.nic.range = '1m'", "a.toml:2: rules.bus: expected a value; write the whole pattern in quotes"},

	{"a.yaml\n-- a.yaml --\ninclude: b.yaml\n-- b.yaml --\n\ninclude: ./a.yaml", "b.yaml:2: include: the files include one another: a.yaml -> b.yaml -> a.yaml"},
	{"a.yaml\n-- a.yaml --\ninclude: [base.yaml, b.yaml]", "a.yaml:1: include[1]: cannot open b.yaml"},
	{"a.yaml\n-- a.yaml --\ninclude: one.txt", "expected a .yaml or .toml file"},
	{"v.yaml --variant=mant" + variantFile, "--variant: there is no variant mant; did you mean many?"},
	{"v.yaml --variant=orphan" + variantFile, "v.yaml:10: variants.orphan.extends: there is no variant lung; did you mean long?"},
	{"v.yaml --variant=loop" + variantFile, "v.yaml:9: variants.pool.extends: the variants extend one another: loop -> pool -> loop"},
	{"a.yaml\n-- a.yaml --\nvariants: {../up: {seed: 1}}", "expected a name of letters"},
}

func TestNativeFaults(t *testing.T) {
	for _, c := range nativeFaults {
		t.Run(c.want, func(t *testing.T) { archive(c.files+baseFiles).mustFail(t, c.want) })
	}
}

func TestAllOfAFilesFaultsAreListed(t *testing.T) {
	in := oneFile("a.yaml", "duration: 1s\ntik: 1s\ngroups:\n  a:\n    nic: {range: 1}\n    router: {ttl: -1s}\n  b:\n    mobility: Walk\n")
	for _, place := range []string{"a.yaml:2: ", "a.yaml:5: ", "a.yaml:6: ", "a.yaml:8: "} {
		in.mustFail(t, place)
	}
}

func TestNativeLimits(t *testing.T) {
	chain, aliases := []string{"0.yaml"}, []string{"a0: &a0 x"}
	for i := range 40 {
		chain = append(chain, fmt.Sprintf("-- %d.yaml --\ninclude: %d.yaml", i, i+1))
		aliases = append(aliases, fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]", i+1, i))
	}
	archive(strings.Join(chain, "\n")).mustFail(t, "32.yaml:1: include: includes nest more than 32 deep")
	oneFile("a.yaml", strings.Join(aliases, "\n")).mustFail(t, "more than 1000000 values")
	oneFile("a.yaml", "a: &a [*a]").mustFail(t, "nested more than 100 deep")
	oneFile("a.toml", "a = "+strings.Repeat("[", 200)+strings.Repeat("]", 200)).mustFail(t, "nested more than 100 deep")
	oneFile("a.toml", strings.Repeat("a.", 200)+"a = 1").mustFail(t, "nested more than 100 deep")
	oneFile("a.yaml", strings.Repeat("#", 17<<20)).mustFail(t, "larger than the limit of 16 MiB")
}
