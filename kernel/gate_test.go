package kernel_test

import (
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/kernel"
)

func TestGatesAreFoundByNameAndID(t *testing.T) {
	m := newStory(t).network.NewChild("switch", kernel.Scalar)
	halves := kernel.GateSpec{Name: "port", Direction: kernel.Inout, Vector: true}.Halves()
	m.AddGates(halves...)
	added := m.AddGates(halves...)[1]

	if vector := m.GateVector("port$o"); len(vector) != 2 || vector[1] != added || m.GateByID(added.ID()) != added {
		t.Errorf("port$o is %v", vector)
	}
	if added.Path() != "net.switch.port$o[1]" || added.Direction() != kernel.Output {
		t.Errorf("got %s", added.Path())
	}
	if !m.HasGate("port$i") || m.HasGate("port") || m.GateByID(4) != nil {
		t.Error("found a gate that is not there, or missed one")
	}
}

func TestPathsCrossCompoundModulesAndAddUpDelays(t *testing.T) {
	s := newStory(t)
	box := relay(s.network, "box")
	from, to := relay(box, "from"), s.sink(s.network, "to")
	s.must(from.Gate("out").Connect(box.Gate("out"), &kernel.Channel{Delay: kernel.Second}))
	s.must(box.Gate("out").Connect(to.Gate("in"), &kernel.Channel{Delay: 2 * kernel.Second}))
	from.Gate("out").SendAfter(kernel.Second, "later")
	from.Gate("out").Send("sent")
	from.Gate("out").HandOver("handed")
	kernel.SendDirect(to.Gate("in"), kernel.Millisecond, "direct")
	s.expect("0s to got handed", "0.001s to got direct", "3s to got sent", "4s to got later")
}

type packet int64

func (p packet) Bits() int64 { return int64(p) }

func TestPacketsQueueOnAChannelWithADataRate(t *testing.T) {
	s := newStory(t)
	from, to := relay(s.network, "from"), relay(s.network, "to")
	kernel.Receive(to.Gate("in"), func(packet) { s.note("arrived") })
	s.must(from.Gate("out").Connect(to.Gate("in"), &kernel.Channel{Delay: kernel.Second, DataRate: 1000}))
	from.Gate("out").Send(packet(500))
	from.Gate("out").Send(packet(2000))
	s.expect("1.5s arrived", "3.5s arrived")
}

func TestReconnectingWhileRunningRedirectsOnlyLaterMessages(t *testing.T) {
	s := newStory(t)
	box := relay(s.network, "box")
	out, old, fresh := relay(box, "from").Gate("out"), s.sink(s.network, "old"), s.sink(s.network, "new")
	s.must(out.Connect(box.Gate("out"), nil))
	s.must(box.Gate("out").Connect(old.Gate("in"), &kernel.Channel{Delay: 5 * kernel.Second}))
	out.Send("one")
	box.NewTimer(func() {
		box.Gate("out").Disconnect()
		s.must(box.Gate("out").Connect(fresh.Gate("in"), nil))
		out.HandOver("two")
	}).At(kernel.Second)
	s.expect("1s new got two", "5s old got one")
}

func TestWrongConnectionsAreRefused(t *testing.T) {
	s := newStory(t)
	a, b := relay(s.network, "a"), relay(s.network, "b")
	s.must(a.Gate("out").Connect(b.Gate("in"), nil))
	for want, err := range map[string]error{
		"net.a.out is already connected to":  a.Gate("out").Connect(a.Gate("in"), nil),
		"net.b.in is already connected from": b.Gate("out").Connect(b.Gate("in"), nil),
		"would close a loop":                 b.Gate("in").Connect(a.Gate("out"), nil),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestUndeliverableMessagesFailTheRun(t *testing.T) {
	s := newStory(t)
	s.sink(s.network, "a").Gate("in").Send(42)
	s.expectFailure("gate net.a.in does not take a int")

	s = newStory(t)
	out := relay(s.network, "a").Gate("out")
	s.must(out.Connect(s.sink(s.network, "b").Gate("in"), nil))
	out.HandOver("heard")
	out.Disconnect()
	out.HandOver("lost")
	s.expectFailure("a message ended at gate net.a.out, which is not connected")
}
