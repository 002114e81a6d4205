package kernel_test

import (
	"testing"

	"github.com/passerby-sim/passerby/kernel"
)

var shouted = kernel.NewSignal[string]("shouted")

func (s *story) listen(at *kernel.Module) *kernel.Subscription[string] {
	return shouted.Subscribe(at, func(text string) { s.note(at.Name() + " hears " + text) })
}

func TestSignalsTravelUpTheTreeOnly(t *testing.T) {
	s := newStory(t)
	car, bus := s.network.NewChild("car", kernel.Scalar), s.network.NewChild("bus", kernel.Scalar)
	horn := car.NewChild("horn", kernel.Scalar)
	fromHorn := shouted.From(horn)
	if fromHorn.Heard() {
		t.Error("heard without a listener")
	}
	for _, m := range []*kernel.Module{s.network, bus, car, horn} {
		s.listen(m)
	}
	fromHorn.Emit("honk")
	fromHorn.From(car).Emit("vroom")
	shouted.From(newStory(t).network).Emit("from another run")
	s.expect("0s horn hears honk", "0s car hears honk", "0s net hears honk", "0s car hears vroom", "0s net hears vroom")
}

func TestCancellingInTheMiddleOfAnEmit(t *testing.T) {
	s := newStory(t)
	var first, second *kernel.Subscription[string]
	first = shouted.Subscribe(s.network, func(string) {
		first.Cancel()
		second.Cancel()
	})
	second = s.listen(s.network)
	s.listen(s.network)
	shouted.From(s.network).Emit("one")
	shouted.From(s.network).Emit("two")
	s.expect("0s net hears one", "0s net hears two")
}
