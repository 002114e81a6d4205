package kernel_test

import (
	"testing"

	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/passerby-sim/passerby/kernel"
)

type diarist struct {
	story *story
	name  string
}

func (d *diarist) Start() error  { d.story.note(d.name + " starts"); return nil }
func (d *diarist) Finish() error { d.story.note(d.name + " finishes"); return nil }
func (d *diarist) Close() error  { d.story.note(d.name + " closes"); return nil }

func TestDeletedModulesFinishAndFallSilent(t *testing.T) {
	s := newStory(t)
	car, post := s.sink(s.network, "car"), relay(s.network, "post")
	radio := car.NewChild("radio", kernel.Scalar)
	car.SetModel(&diarist{s, "car"})
	radio.SetModel(&diarist{s, "radio"})
	s.must(post.Gate("out").Connect(car.Gate("in"), &kernel.Channel{Delay: 2 * kernel.Second}))
	s.must(s.network.Start())

	post.Gate("out").Send("too late")
	radio.NewTimer(s.noter("radio rings")).At(2 * kernel.Second)
	post.NewTimer(func() { s.must(car.Delete()) }).At(kernel.Second)
	s.expect("0s car starts", "0s radio starts", "1s car finishes", "1s radio finishes", "1s car closes", "1s radio closes")

	if post.Gate("out").Next() != nil || len(s.network.Children()) != 1 || !radio.Deleted() {
		t.Error("the car is still part of the network")
	}
}

func TestModelsAreFoundByType(t *testing.T) {
	s := newStory(t)
	car := s.network.NewChild("car", 0)
	radio := car.NewChild("radio", kernel.Scalar)
	car.SetModel(&diarist{s, "car"})
	above, _ := kernel.Enclosing[*diarist](radio)
	below, _ := kernel.Submodule[*diarist](s.network)
	if _, found := kernel.Enclosing[*diarist](s.network); found || above != car.Model() || below != car.Model() {
		t.Errorf("found %v above and %v below", above, below)
	}
}

func TestStreamsDependOnSeedPathAndPurposeAlone(t *testing.T) {
	draw := func(seed int64, siblings, index int, purpose string) uint64 {
		network := kernel.New(seed, zap.NewNop()).NewRoot("net")
		for i := range siblings {
			network.NewChild("other", i).NewRand(purpose).Uint64()
		}
		return network.NewChild("car", index).NewRand(purpose).Uint64()
	}
	usual := draw(1, 0, 0, "speed")
	if draw(1, 5, 0, "speed") != usual {
		t.Error("other modules change the stream")
	}
	if draw(2, 0, 0, "speed") == usual || draw(1, 0, 1, "speed") == usual || draw(1, 0, 0, "size") == usual {
		t.Error("streams are shared")
	}
}

func TestLogsCarryTimeAndPath(t *testing.T) {
	core, logs := observer.New(zap.InfoLevel)
	sim := kernel.New(0, zap.New(core))
	car := sim.NewRoot("net").NewChild("car", 2)
	log := car.Logger()
	car.NewTimer(func() { log.Info("honk") }).At(1500 * kernel.Millisecond)
	if _, err := sim.Run(); err != nil {
		t.Fatal(err)
	}
	if fields := logs.All()[0].ContextMap(); fields["t"] != "1.5s" || fields["module"] != "net.car[2]" {
		t.Errorf("got %v", fields)
	}
}
