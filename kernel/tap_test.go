package kernel_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"go.uber.org/zap"

	"github.com/passerby-sim/passerby/kernel"
)

func TestTapHearsEachValueWithItsSource(t *testing.T) {
	sim := kernel.New(0, zap.NewNop())
	root := sim.NewRoot("net")
	signal := kernel.NewSignal[int]("level")
	var heard []string
	signal.Subscribe(root, func(level int) { heard = append(heard, fmt.Sprint("listener ", level)) })
	kernel.AnySignal(signal).Tap(sim, func(source *kernel.Module, payload reflect.Value) {
		heard = append(heard, fmt.Sprint(source.Path(), " ", payload.Int()))
	})
	signal.From(root.NewChild("tank", 3)).Emit(7)
	signal.From(root).Emit(8)
	if want := []string{"net.tank[3] 7", "listener 7", "net 8", "listener 8"}; !slices.Equal(heard, want) {
		t.Errorf("heard %q, want %q", heard, want)
	}
}

func TestTapAllocatesNothing(t *testing.T) {
	sim := kernel.New(0, zap.NewNop())
	signal, sum := kernel.NewSignal[[4]float64]("levels"), 0.0
	signal.Tap(sim, func(_ *kernel.Module, payload reflect.Value) { sum += payload.Index(0).Float() })
	emitter := signal.From(sim.NewRoot("net"))
	if allocs := testing.AllocsPerRun(9, func() { emitter.Emit([4]float64{1}) }); allocs != 0 || sum != 10 {
		t.Errorf("%v allocations an emit and a sum of %v, want 0 and 10", allocs, sum)
	}
}
