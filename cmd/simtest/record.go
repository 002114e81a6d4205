package simtest

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/passerby-sim/passerby/cmd/simulator"
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/channel"
	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/modules/mobility"
	"github.com/passerby-sim/passerby/modules/routing"
	"github.com/passerby-sim/passerby/modules/world"
)

// Record is what happened in a run.
type Record struct {
	*simulator.Result
	Network *kernel.Module
	// Contacts and Transfers are in the order in which they began.
	Contacts  []Contact
	Transfers []Transfer
	// Tracks has each host's announced motions, by address.
	Tracks []Track

	log []entry
}

// Contact is the life of a link between two hosts; A has the lower address.
type Contact struct {
	A, B    int
	Manager string
	// Down is infinite if the link outlasts the run.
	Up, Down float64
}

// Transfer is a message on its way from one address to another.
type Transfer struct {
	ID       string
	From, To int
	// End is infinite if the transfer outlasts the run.
	Start, End float64
	Complete   bool
}

// Track is a host's motions in order.
type Track []geo.Motion

// PositionAt is where the track is at a time.
func (t Track) PositionAt(time float64) geo.Vec {
	return t[max(sort.Search(len(t), func(i int) bool { return t[i].At > time })-1, 0)].PositionAt(time)
}

type entry struct {
	time  float64
	words []string
}

// World is that of a standard network.
func World(network *kernel.Module) *world.World {
	w, _ := kernel.Enclosing[*world.World](network)
	return w
}

func (r *Record) listen(network *kernel.Module) {
	r.Network = network
	mobility.StateChanged.Subscribe(network, func(s *mobility.State) {
		for len(r.Tracks) <= s.Host.Address {
			r.Tracks = append(r.Tracks, nil)
		}
		r.Tracks[s.Host.Address] = append(r.Tracks[s.Host.Address], s.Motion)
	})
	r.listenToLinks()
	r.listenToMessages()
}

// note logs an event and returns its time.
func (r *Record) note(words ...string) float64 {
	now := World(r.Network).Now()
	r.log = append(r.log, entry{now, words})
	return now
}

func (r *Record) listenToLinks() {
	open := map[*channel.Link]int{}
	channel.LinkUp.Subscribe(r.Network, func(l *channel.Link) {
		a, b := l.Hosts()
		open[l] = len(r.Contacts)
		r.Contacts = append(r.Contacts, Contact{a.Address, b.Address, l.First.ManagerName(), r.note("up", a.Name, b.Name), math.Inf(1)})
	})
	channel.LinkDown.Subscribe(r.Network, func(l *channel.Link) {
		a, b := l.Hosts()
		r.Contacts[open[l]].Down = r.note("down", a.Name, b.Name)
		delete(open, l)
	})
}

func (r *Record) listenToMessages() {
	note := func(event string, t routing.Transfer) float64 {
		return r.note(event, t.ID, t.Sender().Name, t.Holder().Name)
	}
	open := map[*routing.Copy]int{}
	end := func(event string, complete bool) func(routing.Transfer) {
		return func(t routing.Transfer) {
			at, started := open[t.Copy]
			if !started {
				r.Network.Failf("a transfer of %s to %s is %s, but was not under way", t.ID, t.Holder(), event)
				return
			}
			r.Transfers[at].End, r.Transfers[at].Complete = note(event, t), complete
			delete(open, t.Copy)
		}
	}
	routing.Started.Subscribe(r.Network, func(t routing.Transfer) {
		open[t.Copy] = len(r.Transfers)
		r.Transfers = append(r.Transfers, Transfer{t.ID, t.Sender().Address, t.Holder().Address, note("started", t), math.Inf(1), false})
	})
	routing.Relayed.Subscribe(r.Network, end("relayed", true))
	routing.Aborted.Subscribe(r.Network, end("aborted", false))
	routing.Delivered.Subscribe(r.Network, func(t routing.Transfer) { note("delivered", t) })
	routing.Created.Subscribe(r.Network, func(c *routing.Copy) { r.note("created", c.ID, c.From.Name, c.To.Name) })
	routing.Removed.Subscribe(r.Network, func(removal routing.Removal) {
		event := "removed"
		if removal.Dropped {
			event = "dropped"
		}
		r.note(event, removal.ID, removal.Holder().Name)
	})
}

// ContactsByPair lists the contacts pair by pair, and those of a pair in order,
// so that it does not matter which of two links of one instant came first.
func (r *Record) ContactsByPair() []Contact {
	return slices.SortedStableFunc(slices.Values(r.Contacts), func(c, d Contact) int {
		return cmp.Or(cmp.Compare(c.A, d.A), cmp.Compare(c.B, d.B), cmp.Compare(c.Manager, d.Manager))
	})
}

// Lines is the log of the named events, or of all, with times to the microsecond:
//
//	TIME up|down HOST HOST
//	TIME created ID SOURCE DESTINATION
//	TIME started|relayed|delivered|aborted ID SENDER RECEIVER
//	TIME dropped|removed ID HOST
func (r *Record) Lines(events ...string) (lines []string) {
	for _, e := range r.log {
		if len(events) == 0 || slices.Contains(events, e.words[0]) {
			time := strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(e.time, 'f', 6, 64), "0"), ".")
			lines = append(lines, time+" "+strings.Join(e.words, " "))
		}
	}
	return lines
}

// Expect fails the test unless the whole log is these lines.
func (r *Record) Expect(t T, want ...string) {
	t.Helper()
	SameLines(t, r.Lines(), want...)
}

// SameLines fails the test unless it got the lines that it wants.
func SameLines(t T, got []string, want ...string) {
	t.Helper()
	if slices.Equal(got, want) {
		return
	}
	same := 0
	for same < min(len(got), len(want)) && got[same] == want[same] {
		same++
	}
	excerpt := func(lines []string) string {
		return strings.Join(lines[max(same-5, 0):min(same+10, len(lines))], "\n\t")
	}
	t.Fatalf("line %d differs; got\n\t%s\nwant\n\t%s", same+1, excerpt(got), excerpt(want))
}
