package report_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/cmd/simtest"
)

// scripted has three hosts that link only when a script says so.
const scripted = `
name: t
duration: 100s
connectionManagers: [ContactTrace]
groups:
  n:
    count: 3
    nic: [{range: 10m, phy: {transmitSpeed: 100Bps}}]
`

// driveBy has a car that is within 10 m of a post from 51.7 s to 53.3 s.
const driveBy = `
name: t
duration: 100s
worldSize: [1km, 10m]
groups:
  car:
    mobility: {type: WaypointMovement, x: [0m, 1km], y: [0m, 0m], speed: 10mps}
    nic: &radio [{range: 10m, phy: {transmitSpeed: 100Bps}}]
  post:
    mobility: {position: [525m, 6m]}
    nic: *radio
`

// script is an event file with its lines on one, between semicolons.
func script(lines string) simtest.Option {
	return simtest.Script(strings.ReplaceAll(lines, "; ", "\n"))
}

// written runs a scenario with one report, and gives the lines of all its files.
func written(t *testing.T, yaml, report string, options ...simtest.Option) []string {
	t.Helper()
	dir := t.TempDir()
	simtest.Run(t, yaml, append(options, simtest.Layer("reports: ["+report+"]"), simtest.Into(dir))...)
	files, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, file := range files {
		text, err := os.ReadFile(filepath.Join(dir, file.Name()))
		if err != nil {
			t.Fatal(err)
		}
		if len(files) > 1 {
			lines = append(lines, "== "+file.Name())
		}
		for line := range strings.Lines(string(text)) {
			lines = append(lines, strings.TrimSuffix(line, "\n"))
		}
	}
	return lines
}

// example is a report with what it must write, under events and under ticks of 1 s.
type example struct {
	name, report string
	options      []simtest.Option
	want         []string
}

func with(options ...simtest.Option) []simtest.Option { return options }

func checkExamples(t *testing.T, yaml string, examples []example) {
	for _, e := range examples {
		for name, engine := range map[string]simtest.Option{"events": simtest.Events(), "ticks": simtest.Ticks(1)} {
			t.Run(e.name+"/"+name, func(t *testing.T) {
				simtest.SameLines(t, written(t, yaml, e.report, append(with(engine), e.options...)...), e.want...)
			})
		}
	}
}
