package cmd_test

import (
	"path/filepath"
	"strings"
	"testing"
)

// BenchmarkRun times the command on the scenarios of docs/performance.md. Under
// ticks a timing only counts if the report is the ONE's.
func BenchmarkRun(b *testing.B) {
	b.Chdir("testdata/one")
	files, err := filepath.Glob("bench/*.txt")
	if err != nil {
		b.Fatal(err)
	}
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".txt")
		for _, engine := range []string{"tick", "event"} {
			b.Run(name+"/"+engine, func(b *testing.B) {
				out := b.TempDir()
				for b.Loop() {
					mustRun(b, "run", "--engine", engine, "--out", out, file)
				}
				if report := name + "_MessageStatsReport.txt"; engine == "tick" {
					sameText(b, report, readFile(b, filepath.Join("bench/expected", report)), readFile(b, filepath.Join(out, report)))
				}
			})
		}
	}
}
