package cmd_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/cmd"
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/ned"
)

// The stored folder is never written anew: it stands for those that users keep.
func TestAFolderOfVersion1IsRepeated(t *testing.T) {
	const stored = "testdata/stored/version1"
	out := t.TempDir()
	if printed := mustRun(t, "run", stored, "--out", out); !strings.Contains(printed, "the fingerprint is the same") {
		t.Errorf("it printed\n%s", printed)
	}
	for _, name := range []string{"scalars.csv", "histograms.csv", "vectors.csv"} {
		now := readFile(t, filepath.Join(out, name))
		for row := range strings.Lines(readFile(t, filepath.Join(stored, name))) {
			if !strings.Contains(now, row) {
				t.Errorf("%s lacks the row %s", name, row)
			}
		}
	}
}

func TestAnUnfinishedRunLeavesNothing(t *testing.T) {
	for status, stop := range map[int]func(*kernel.Module, context.CancelFunc){
		1:   func(m *kernel.Module, _ context.CancelFunc) { m.Failf("broken") },
		130: func(m *kernel.Module, interrupt context.CancelFunc) { interrupt(); m.Simulation().Pause() },
	} {
		t.Chdir(t.TempDir())
		ctx, interrupt := context.WithCancel(t.Context())
		stopper := ned.Register(ned.Declaration{Name: "Stopper", Like: "ITraffic"},
			func(m *kernel.Module, _ *struct{}, _ ned.NoServices) (*struct{}, error) {
				m.NewTimer(func() { stop(m, interrupt) }).At(60 * kernel.Second)
				return nil, nil
			})
		var printed strings.Builder
		args := []string{"run", "--set", "traffic=[Stopper]", "--set", "statistics.speed={source: mobilityStateChanged.velocity.x, record: vector}"}
		got := cmd.Execute(ctx, args, &printed, &printed, stopper)
		if left, err := os.ReadDir("."); got != status || len(left) > 0 || err != nil {
			t.Errorf("status %d, want %d; it left %v (%v) and printed\n%s", got, status, left, err, &printed)
		}
		interrupt()
	}
}
