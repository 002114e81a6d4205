package scenario_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/passerby-sim/passerby/ned/scenario"
)

const baseSettings = `Scenario.name = base
Scenario.simulateConnections = true
Scenario.updateInterval = 1
Scenario.endTime = 100
Scenario.nrofHostGroups = 2
MovementModel.worldSize = 100, 100
radio.type = SimpleBroadcastInterface
radio.transmitSpeed = 250k
radio.transmitRange = 10
Group.groupID = p
Group.nrofHosts = 2
Group.movementModel = RandomWaypoint
Group.router = EpidemicRouter
Group.bufferSize = 1M
Group.nrofInterfaces = 1
Group.interface1 = radio
Group2.groupID = c
Events.nrof = 1
Events1.class = MessageEventGenerator
Events1.interval = 5, 10
Events1.size = 1k
Events1.hosts = 0, 4
Events1.prefix = M
Report.nrofReports = 1
Report.report1 = MessageStatsReport
`

// overDefaults is a user's file in a folder whose default_settings.txt is complete.
func overDefaults(text string) input {
	return archive("my.txt\n-- " + scenario.DefaultSettings + " --\n" + baseSettings + "-- my.txt --\n" + text)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	for form, save := range map[string]func(string) string{
		"byte-order mark": func(text string) string { return "\ufeff" + text },
		"UTF-16": func(text string) string {
			encoded, _ := utf16.String(crlf(text)) // every character has a form in UTF-16
			return encoded
		},
		"CRLF":                     crlf,
		"GBK and Latin-1 comments": func(text string) string { return "# \xb2\xe2\xca\xd4\n# caf\xe9\n" + text },
		"blanks and blank rows":    strings.NewReplacer("\n", " \t\n\n").Replace,
		"comments after values":    strings.NewReplacer("\n", " # was 5M\n").Replace,
		"no last newline":          strings.TrimSpace,
	} {
		for name, text := range map[string]string{"a.txt": baseSettings, "a.yaml": baseYAML, "a.toml": baseTOML} {
			t.Run(form+"/"+name, func(t *testing.T) {
				oneFile(name, save(text)).mustPlan(t).equals(t, oneFile(name, text).mustPlan(t))
			})
		}
	}
}

var settingsCases = []struct{ text, want string }{
	{"", `engine.type=PeriodicUpdate; duration=100; Group1[1].namePrefix="p"; Group2[0].namePrefix="c"; Group2[0].nic[0].phy.transmitSpeed=250000Bps`},
	{"Scenario.endTime = 1\nScenario.endTime = 2", "duration=2"},
	{"[ Section ]\n! comment\nScenario.endTime: 3\nScenario.name two\\\r\n  lines", "duration=3; name=twolines"},
	{"Scenario.name = 测试_\\u00e9", "name=测试_é"},
	{"Scenario.name = a#1", "name=a#1"},
	{"Scenario.name = s_%%Group.router%%_%%Group.bufferSize%%", "name=s_EpidemicRouter_1M"},
	{"Scenario.endTime = [5]", "duration=5"},
	{"Group.bufferSize = 1000000 # was 5M", "Group1[0].router.bufferSize=1000000B"},
	{"Group1.bufferSize = 5MB\nGroup2.bufferSize = 250K", "Group1[0].router.bufferSize=5000000B; Group2[0].router.bufferSize=250000B"},
	{"Group1.bufferSize = 1.5M\nGroup2.bufferSize = 3G", "Group1[0].router.bufferSize=1500000B; Group2[0].router.bufferSize=3000000000B"},
	{"Group.bufferSize = 1MiB\nGroup2.msgTtl = 90", "Group1[0].router.bufferSize=1048576B; Group1[0].router.ttl=inf; Group2[0].router.ttl=90min"},
	{"Group.sendQueue = 2", `Group1[0].router.sendQueue="fifo"`},
	{"Optimization.connectionAlg = 2\nGUI.UnderlayImage.scale = 4", "duration=100"},
	{"Scenario.simulateConnections = false", "connectionManagers[0].type=ContactTrace"},
}

func TestTheONEsSettings(t *testing.T) {
	for _, c := range settingsCases {
		t.Run(c.text, func(t *testing.T) {
			in := overDefaults(c.text)
			o := in.mustPlan(t)
			o.has(t, c.want)
			in.survivesYAML(t, o)
		})
	}
}

func TestRunIndexing(t *testing.T) {
	in := overDefaults("Scenario.endTime = [1; 2; 3;]\nGroup.speed = [1, 2; 3, 4]")
	for run, want := range []string{"duration=1; Group1[0].mobility.speed=[1mps, 2mps]", "duration=2; Group1[0].mobility.speed=[3mps, 4mps]", "duration=3", "duration=1"} {
		in.choice.Run = run
		in.mustPlan(t).has(t, want)
	}
}

func TestWindowsPaths(t *testing.T) {
	o := overDefaults(`Group.movementModel = MapBasedMovement
MapBasedMovement.nrofMapFiles = 3
MapBasedMovement.mapFile1 = data\roads.wkt
MapBasedMovement.mapFile2 = data\\trams.wkt
MapBasedMovement.mapFile3 = Töölö\users\new\ map.wkt`).mustPlan(t)
	if want := []string{"data/roads.wkt", "data/trams.wkt", "Töölö/users/new map.wkt"}; !slices.Equal(o.files[:3], want) {
		t.Errorf("got %q, want %q", o.files, want)
	}
}

var settingsFaults = []struct{ text, want string }{
	{"\nGroup.bufferSize = [1M, 2M]", `my.txt:2: Group.bufferSize: expected a number such as 10, 0.5 or 250k, got "1M, 2M"; for one value per run use semicolons`},
	{"Group.msgTTL = 5", "my.txt:1: Group.msgTTL: differs from Group.msgTtl only in letter case, so the ONE ignores it; write Group.msgTtl to make it count, or delete the line"},
	{"Events1.toHosts = 0, 1", "Events1.toHosts: differs from Events1.tohosts only in letter case"},
	{"Group.router = EpidemicRuoter", "my.txt:1: Group.router: unknown type EpidemicRuoter; did you mean EpidemicRouter?"},
	{"Scenario.updateInterval = 0", "my.txt:1: Scenario.updateInterval: expected at least"},
	{"Scenario.updateInterval = -1", "my.txt:1: Scenario.updateInterval: expected at least"},
	{"radio.transmitRange = -5", "my.txt:1: radio.transmitRange: expected at least 0m"},
	{"Events1.interval = 10, 5", "my.txt:1: Events1.interval: the minimum is above the maximum"},
	{"Scenario.endTime = NaN", "my.txt:1: Scenario.endTime: expected a number"},
	{"Scenario.simulateConnections = yes", "expected true or false"},
	{"Group.nrofHosts = 2G", "my.txt:1: Group.nrofHosts: expected a whole number from 0 to"},
	{"Group.nrofInterfaces = 2", "my.txt: Group1.interface2 or Group.interface2 is missing"},
	{"Scenario.name = %%nothing%%", "%%nothing%% names a key that is not set"},
	{"Scenario.name = caf\xe9", "my.txt:1: Scenario.name: is not valid UTF-8"},
}

func TestFaultsInTheONEsSettings(t *testing.T) {
	for _, c := range settingsFaults {
		t.Run(c.text, func(t *testing.T) { overDefaults(c.text).mustFail(t, c.want) })
	}
}

func TestAMissingKeyMentionsTheMissingDefaults(t *testing.T) {
	without := strings.Replace(baseSettings, "Group.interface1 = radio\n", "", 1)
	_, err := oneFile("a.txt", without).plan()
	want := "a.txt: Group1.interface1 or Group.interface1 is missing (and the working folder has no default_settings.txt to supply it)"
	if lines := strings.Split(fmt.Sprint(err), "\n"); len(lines) != 2 || lines[0] != want {
		t.Errorf(" got %v\nwant %s, and the same for Group2", err, want)
	}
}

func TestAllOfTheSettingsFaultsAreListed(t *testing.T) {
	for _, text := range []string{
		"Group.bufferSize = x\nEvents1.size = y\nScenario.endTime = z",
		"Group1.router = Nothing\nradio.transmitRange = -1\nEvents1.interval = 2, 1",
		"Group.msgTTL = 1\nEvents1.toHosts = 0, 1\nGroup.Speed = 1, 1",
	} {
		for line := range 3 {
			overDefaults(text).mustFail(t, fmt.Sprintf("my.txt:%d: ", line+1))
		}
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{
		"":                       "<nil>",
		"GUI.anything = 1":       "<nil>",
		"Group.bufferSise = 1M":  "my.txt:1: Group.bufferSise: nothing reads this key; did you mean Group.bufferSize?",
		"Scenaro.endTime = 1":    "my.txt:1: Scenaro.endTime: nothing reads this key; did you mean Scenario.endTime?",
		"Group3.nrofHosts = 100": "my.txt:1: Group3.nrofHosts: nothing reads this key",
		"Group.groupID = x":      "my.txt:1: Group.groupID: does not apply where default_settings.txt:17 sets Group2.groupID",
	} {
		if got := fmt.Sprint(errors.Join(overDefaults(text).mustPlan(t).warnings...)); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}
