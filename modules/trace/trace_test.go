package trace_test

import (
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/cmd/simtest"
	"github.com/passerby-sim/passerby/modules/trace"
)

// The hosts stand in one place, which a trace pays no heed to.
const traced = `
duration: 20s
connectionManagers: [ContactTrace]
groups:
  n: {count: 4, nic: [{range: 20m, phy: {transmitSpeed: 1kBps}}]}
`

// The logs are what the ONE reports for the same lines.
func TestUntidyTraces(t *testing.T) {
	for _, c := range []struct {
		name, lines string
		want        []string
	}{
		{"repeated up", "2 CONN 0 1 up\n2.5 CONN 0 1 up\n4 CONN 0 1 down", []string{"2 up n0 n1", "4 down n0 n1"}},
		{"down without up", "1 CONN 0 1 down\n6 CONN 1 2 down\n6 CONN 1 2 up", []string{"6 up n1 n2"}},
		{"both directions", "2 CONN 0 1 up\n2 CONN 1 0 up\n4 CONN 1 0 down\n4 CONN 0 1 down", []string{"2 up n0 n1", "4 down n0 n1"}},
		{"a host with itself", "8 CONN 1 1 up", nil},
		{"a contact of no length", "8 C A 0 3 1000\n9 CONN 0 3 up\n9 CONN 0 3 down", []string{
			"8 created A n0 n3", "9 up n0 n3", "9 started A n0 n3", "9 down n0 n3", "9 aborted A n0 n3",
		}},
		{"a gap of no length", "8 C A 0 3 1000\n12 CONN 3 0 up\n12.5 CONN 0 3 down\n12.5 CONN 0 3 up", []string{
			"8 created A n0 n3", "12 up n0 n3", "12 started A n0 n3", "12.5 down n0 n3", "12.5 aborted A n0 n3",
			"12.5 up n0 n3", "12.5 started A n0 n3", "13.5 relayed A n0 n3", "13.5 delivered A n0 n3",
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			for _, engine := range []simtest.Option{simtest.Events(), simtest.Ticks(0.5)} {
				simtest.Run(t, traced, engine, simtest.Script(c.lines)).Expect(t, c.want...)
				simtest.Run(t, traced, engine, simtest.Set("**.sendDirect=false"),
					simtest.File("contacts.txt", c.lines), simtest.Layer("connectionManagers: [{type: ContactTrace, file: contacts.txt}]")).Expect(t, c.want...)
			}
		})
	}
}

func TestLinesChooseTheirInterface(t *testing.T) {
	got := simtest.Run(t, traced, simtest.Script("1 CONN 0 1 up far\n2 CONN 0 1 up\n3 CONN 0 1 down far"), simtest.Layer(`
connectionManagers: [{type: ContactTrace, name: near}, {type: ContactTrace, name: far}]
groups: {n: {nic: [{range: 1m, phy: &phy {transmitSpeed: 1Bps}}, {range: 1m, phy: *phy, connectionManagerName: far}]}}`)).Contacts
	if len(got) != 2 || got[0] != (simtest.Contact{B: 1, Manager: "far", Up: 1, Down: 3}) || got[1].Manager != "near" || got[1].Down < 20 {
		t.Fatalf("got %+v", got)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "0.5 C A 0 1 1500\n2 CONN 0 1 up\n4 CONN 0 1 down\n"
	want := simtest.Run(t, traced, simtest.Script(clean)).Lines()
	if len(want) != 6 {
		t.Fatalf("got %q", want)
	}
	for name, text := range map[string]string{
		"Windows":      "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR alone":     strings.ReplaceAll("# a walk\n"+clean, "\n", "\r"),
		"commas":       "time,event\n0.5,C,\"A\",0,1,1500\n2, CONN, 0, 1, up,\n,,,,,\n4,CONN,0,1,down,",
		"semicolons":   strings.ReplaceAll(clean, " ", ";"),
		"typed":        "A walk\n\n .5\tC  A n0 n1 1.5k # one, two, three, four, five\n2 conn 0 1 UP\n4 CONN 0 1 down",
		"out of order": "4 CONN 0 1 down\n2 CONN 0 1 up\n0.5 C A 0 1 1500",
	} {
		t.Run(name, func(t *testing.T) { simtest.Run(t, traced, simtest.Script(text)).Expect(t, want...) })
	}
}

func TestAFaultyLineIsNamedBeforeTheRun(t *testing.T) {
	for line, want := range map[string]string{
		"19 CONN 0 4 up":                         "there is no host 4",
		"19 CONN 0 1 up wifi":                    "host 0 has no interface wifi",
		"19 CONN 0 1 sideways":                   `expected up or down, got "sideways"`,
		"19 CONN 0 1":                            "expected TIME CONN",
		"-1 CONN 0 1 up":                         `expected a time in seconds, got "-1"`,
		"1,5 CONN 0 1 up":                        `expected a time in seconds, got "1,5"`,
		"19 C A 0 1 1,500":                       `expected a size in bytes such as 1500 or 250k, got "1,500"`,
		`19,C,A,0,1,"1,500"`:                     `expected a size in bytes such as 1500 or 250k, got "1,500"`,
		strings.Repeat("1", trace.MaxLineLength): "the line is longer",
	} {
		if _, err := simtest.Try(t, traced, simtest.Script("1 CONN 0 1 up\r\n"+line)); err == nil || !strings.Contains(err.Error(), "events.txt:2: "+want) {
			t.Errorf("for %.30q, got %v", line, err)
		}
	}
}
