package cmd_test

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTheONEsSettingsAsYAMLGiveTheSameReports(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "data"), os.DirFS("testdata/one/data")); err != nil {
		t.Fatal(err)
	}
	benches, err := filepath.Abs("testdata/one/bench")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	const name = "town-epidemic"
	for _, engine := range []string{"tick", "event"} {
		t.Run(engine, func(t *testing.T) {
			input := []string{filepath.Join(benches, name+".txt"), "--engine", engine,
				"--set", "Scenario.endTime=600", "--set", "Report.nrofReports=2", "--set", "Report.report2=EventLogReport"}
			if err := os.WriteFile("native.yaml", []byte(mustRun(t, append([]string{"check", "--yaml"}, input...)...)), 0o666); err != nil {
				t.Fatal(err)
			}
			one, native := t.TempDir(), t.TempDir()
			mustRun(t, append([]string{"run", "--out", one}, input...)...)
			mustRun(t, "run", "--out", native, "native.yaml")
			for _, report := range []string{name + "_MessageStatsReport.txt", name + "_EventLogReport.txt"} {
				sameText(t, report, readFile(t, filepath.Join(one, report)), readFile(t, filepath.Join(native, report)))
			}
			sameText(t, "native.yaml", readFile(t, "native.yaml"), mustRun(t, "check", "--yaml", "native.yaml"))
		})
	}
}
