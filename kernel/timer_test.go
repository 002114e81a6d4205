package kernel_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/passerby-sim/passerby/kernel"
)

func TestEventsRunByTimeThenPriorityThenInsertion(t *testing.T) {
	s := newStory(t)
	s.network.NewTimer(s.noter("late")).At(2 * kernel.Second)
	s.network.NewTimer(s.noter("first")).At(kernel.Second)
	s.network.NewTimer(s.noter("last")).WithPriority(1).At(kernel.Second)
	s.network.NewTimer(s.noter("second")).At(kernel.Second)
	s.network.NewTimer(s.noter("urgent")).WithPriority(-1).At(kernel.Second)
	s.expect("1s urgent", "1s first", "1s second", "1s last", "2s late")
}

func TestTimersCanBeMovedCancelledAndReused(t *testing.T) {
	s := newStory(t)
	moved, cancelled := s.network.NewTimer(s.noter("moved")), s.network.NewTimer(s.noter("cancelled"))
	moved.At(5 * kernel.Second)
	moved.At(kernel.Second)
	cancelled.At(kernel.Second)
	cancelled.Cancel()
	s.network.NewTimer(func() { moved.After(kernel.Millisecond) }).At(2 * kernel.Second)
	if !moved.Pending() || cancelled.Pending() {
		t.Error("Pending is wrong")
	}
	s.expect("1s moved", "2.001s moved")
}

func TestRunIncludesItsLastInstantAndAWarmup(t *testing.T) {
	s := newStory(t)
	s.BeginAt(-kernel.Second)
	s.EndAt(kernel.Second)
	for _, at := range []kernel.Time{kernel.Second + 1, kernel.Second, 0, -kernel.Millisecond} {
		s.network.NewTimer(s.noter("ring")).At(at)
	}
	s.network.NewTimer(s.noter("never")).After(kernel.FromSeconds(math.Inf(1)))
	s.expect("-0.001s ring", "0s ring", "1s ring")
}

func TestPausedRunGoesOn(t *testing.T) {
	s := newStory(t)
	s.network.NewTimer(s.Pause).At(kernel.Second)
	s.network.NewTimer(s.noter("after")).At(2 * kernel.Second)
	if over, err := s.Run(); over || err != nil || s.Now() != kernel.Second {
		t.Fatalf("over=%v, err=%v at %v", over, err, s.Now())
	}
	s.expect("2s after")
}

func TestFailuresNameTheModuleAndTime(t *testing.T) {
	s := newStory(t)
	car := s.network.NewChild("car", 3)
	car.NewTimer(func() { car.NewTimer(nil).At(0) }).At(kernel.Second)
	s.expectFailure("net.car[3] at 1s: timer set for 0s, which is in the past")

	s = newStory(t)
	s.network.NewChild("bus", kernel.Scalar).NewTimer(func() { panic("flat tyre") }).At(kernel.Second)
	s.expectFailure("net.bus at 1s: panic: flat tyre")
}

// The reference is a list that is searched for its first event.
func TestQueueAgreesWithAPlainList(t *testing.T) {
	type booked struct {
		at           kernel.Time
		priority     kernel.Priority
		order, timer int
	}
	for seed := range uint64(24) {
		random, s := rand.New(rand.NewPCG(seed, 0)), newStory(t)
		s.BeginAt(-kernel.Time(random.Int64N(1 << 40)))
		timers := make([]*kernel.Timer, 1+random.IntN(1<<(seed%12)))
		var list []booked
		inserted, fired := 0, 0
		change := func() {
			i := random.IntN(len(timers))
			list = slices.DeleteFunc(list, func(b booked) bool { return b.timer == i })
			if random.IntN(5) == 0 {
				timers[i].Cancel()
				return
			}
			inserted++
			b := booked{s.Now() + kernel.Time(random.Int64N(1<<random.IntN(45))), kernel.Priority(random.IntN(3) - 1), inserted, i}
			timers[i].WithPriority(b.priority).At(b.at)
			list = append(list, b)
		}
		for i := range timers {
			timers[i] = s.network.NewTimer(func() {
				first := slices.MinFunc(list, func(a, b booked) int {
					return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.priority, b.priority), cmp.Compare(a.order, b.order))
				})
				if first.timer != i || first.at != s.Now() {
					t.Fatalf("seed %d: timer %d fired at %v, want %+v", seed, i, s.Now(), first)
				}
				list = slices.DeleteFunc(list, func(b booked) bool { return b == first })
				for n := 0; fired < 2000 && n < 4; n++ {
					change()
				}
				fired++
			})
		}
		for range 3000 {
			change()
		}
		if s.expect(); len(list) > 0 {
			t.Fatalf("seed %d: %d timers never fired", seed, len(list))
		}
	}
}

func TestSteadyStateAllocatesNothing(t *testing.T) {
	s := newStory(t)
	a, b := relay(s.network, "a"), relay(s.network, "b")
	s.must(a.Gate("out").Connect(b.Gate("in"), &kernel.Channel{Delay: kernel.Millisecond}))
	counted, sum := kernel.NewSignal[int]("counted"), 0
	counted.Subscribe(s.network, func(n int) { sum += n })
	emitter, out, message := counted.From(b), a.Gate("out"), new(int)
	timer := a.NewTimer(func() { out.Send(message) })
	kernel.Receive(b.Gate("in"), func(*int) {
		emitter.Emit(1000)
		timer.After(kernel.Second)
		s.Pause()
	})
	timer.After(0)
	allocations := testing.AllocsPerRun(100, func() {
		_, err := s.Run()
		s.must(err)
	})
	if allocations > 0 || sum != 101_000 {
		t.Errorf("%v allocations per round, and a sum of %d", allocations, sum)
	}
}
