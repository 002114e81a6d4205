package cmd_test

import (
	"context"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/cmd"
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/routing"
	"github.com/passerby-sim/passerby/ned"
)

// meddler is a router that does something else when it is asked to forward.
type meddler struct {
	routing.Base
	act func()
}

func (r *meddler) Forward() { r.act() }

// runMeddled runs the town with such routers on the trams, in an empty folder that
// must still be empty afterwards.
func runMeddled(ctx context.Context, t *testing.T, engine string, act func()) (status int, message string) {
	t.Helper()
	t.Chdir(t.TempDir())
	module := ned.Register(routing.Declare("Meddler", ""), func(m *kernel.Module, p *routing.Params, n *routing.Network) (*meddler, error) {
		r := &meddler{act: act}
		return r, r.Init(m, p, n, r)
	})
	var printed strings.Builder
	status = cmd.Execute(ctx, []string{"run", "--engine", engine, "--set", "groups.tram.router=Meddler", "--set", "duration=100d"}, &printed, &printed, module)
	if left, err := os.ReadDir("."); err != nil || len(left) > 0 {
		t.Errorf("the run left %v (%v)", left, err)
	}
	return status, printed.String()
}

func TestAPanicNamesTheModuleAndTheTime(t *testing.T) {
	for _, engine := range []string{"tick", "event"} {
		status, message := runMeddled(t.Context(), t, engine, func() { panic("derailed") })
		if named := regexp.MustCompile(`^passerby: Network\.tram\[\d\]\.router at [\d.]+s: panic: derailed`); status != 1 || !named.MatchString(message) {
			t.Errorf("%s: status %d, %.200s", engine, status, message)
		}
	}
}

func TestAnInterruptedRunLeavesNoReport(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	if status, message := runMeddled(ctx, t, "tick", func() { interrupt(); runtime.Gosched() }); status != 130 {
		t.Errorf("status %d, %s", status, message)
	}
}
