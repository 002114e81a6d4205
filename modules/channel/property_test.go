package channel_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/passerby-sim/passerby/cmd/simtest"
)

var (
	allPairs = simtest.Set("connectionManagers[0].type=AllPairs")
	traffic  = simtest.Set("traffic=[{interval: [0.5s, 4s], size: [0B, 4kB]}]")
)

func drawEngine(t *rapid.T) simtest.Option {
	if tick := rapid.SampledFrom([]float64{0, 0, 0.25, 3}).Draw(t, "tick"); tick > 0 {
		return simtest.Ticks(tick)
	}
	return simtest.Events()
}

func sameContacts(t *rapid.T, got, want []simtest.Contact) {
	near := func(x, y float64) bool { return x == y || math.Abs(x-y) < 1e-6 }
	for i := range max(len(got), len(want)) {
		if i >= min(len(got), len(want)) || got[i].A != want[i].A || got[i].B != want[i].B || !near(got[i].Up, want[i].Up) || !near(got[i].Down, want[i].Down) {
			t.Fatalf("got %v,\nwant %v", got[i:min(i+3, len(got))], want[i:min(i+3, len(want))])
		}
	}
}

func TestTheGridFindsTheContactsThatAllPairsFinds(t *testing.T) {
	simtest.Check(t, func(t *rapid.T) {
		s, engine := drawScene(t), drawEngine(t)
		cells := simtest.Set("connectionManagers[0].cellSizeMult=" + rapid.SampledFrom([]string{"0", "1", "5"}).Draw(t, "cellSizeMult"))
		sameContacts(t, s.run(t, engine, cells).ContactsByPair(), s.run(t, engine, allPairs).ContactsByPair())
	})
}

func TestEventLinksAgreeWithSampledPositions(t *testing.T) {
	simtest.Check(t, func(t *rapid.T) {
		s := drawScene(t)
		got := s.run(t)
		times := every(0.3701)
		for _, c := range got.Contacts {
			const moment = 1e-5
			times = append(times, c.Up-moment, c.Up+moment, c.Down-moment, c.Down+moment)
			if c.Down-c.Up < 1e-9 && c.Up > 0 && s.nodes[c.A].activeTimes == nil && s.nodes[c.B].activeTimes == nil {
				t.Fatalf("a contact takes no time: %v", c)
			}
		}
		s.checkLinks(t, got.Contacts, got.Tracks, slices.DeleteFunc(times, func(time float64) bool { return time < 0 || time > sceneDuration }))
	})
}

func TestTickLinksAgreeWithThePositionsAtEachTick(t *testing.T) {
	simtest.Check(t, func(t *rapid.T) {
		s, tick := drawScene(t), rapid.SampledFrom([]float64{0.5, 1, 7}).Draw(t, "tick")
		// A host that is deleted between two ticks goes with the clock of the first.
		times := slices.DeleteFunc(every(tick), func(time float64) bool {
			return slices.ContainsFunc(s.nodes, func(n node) bool { return time < n.deletedAt && n.deletedAt < time+tick })
		})
		s.checkLinks(t, s.run(t, simtest.Ticks(tick)).Contacts, s.run(t).Tracks, times)
	})
}

// Each edge of a contact is late by less than a tick, so the time in which the
// engines disagree about a link shrinks with the tick.
func TestTickContactsConvergeOnEventContacts(t *testing.T) {
	simtest.Check(t, func(t *rapid.T) {
		s := drawScene(t)
		exact := s.run(t).Contacts
		for _, tick := range []float64{1, 1.0 / 8, 1.0 / 64} {
			ticked, disagreement := s.run(t, simtest.Ticks(tick)).Contacts, 0.0
			for _, c := range slices.Concat(exact, ticked) {
				disagreement += min(c.Down, sceneDuration) - c.Up
			}
			for _, c := range exact {
				for _, d := range ticked {
					if c.A == d.A && c.B == d.B {
						disagreement -= 2 * max(min(c.Down, d.Down, sceneDuration)-max(c.Up, d.Up), 0)
					}
				}
			}
			if bound := 2*tick*float64(len(exact)) + 1e-6; disagreement > bound {
				t.Fatalf("with %v s ticks the links differ for %v s, more than %v s", tick, disagreement, bound)
			}
		}
	})
}

func TestConnectedGatesGiveTheResultsOfDirectSends(t *testing.T) {
	simtest.Check(t, func(t *rapid.T) {
		s, engine := drawScene(t), drawEngine(t)
		which := rapid.SampledFrom([]string{"**", "n0_.**"}).Draw(t, "which")
		s.run(t, engine, traffic, simtest.Set(which+".sendDirect=false")).Expect(t, s.run(t, engine, traffic).Lines()...)
	})
}

// The record fails a run in which a transfer ends twice, or without a start.
func TestEveryTransferIsCompletedAbortedOrStillOpen(t *testing.T) {
	simtest.Check(t, func(t *rapid.T) {
		s := drawScene(t)
		got := s.run(t, drawEngine(t), traffic, drawPHY(t),
			simtest.Set("**.ttl="+rapid.SampledFrom([]string{"inf", "9s"}).Draw(t, "ttl")),
			simtest.Set("**.bufferSize="+rapid.SampledFrom([]string{"inf", "6kB"}).Draw(t, "bufferSize")))
		busyUntil := map[int]float64{}
		for _, transfer := range got.Transfers {
			if transfer.Start < busyUntil[transfer.From] {
				t.Fatalf("%+v starts before the sender's last has ended", transfer)
			}
			busyUntil[transfer.From] = transfer.End
			// Under ticks a transfer may outlive its link by an update.
			const longestTick = 3
			if !slices.ContainsFunc(got.Contacts, func(c simtest.Contact) bool {
				return c.A == min(transfer.From, transfer.To) && c.B == max(transfer.From, transfer.To) &&
					c.Up <= transfer.Start && min(transfer.End, sceneDuration) <= c.Down+longestTick
			}) {
				t.Fatalf("%+v is not within a contact", transfer)
			}
		}
	})
}

func drawPHY(t *rapid.T) simtest.Option {
	return simtest.Set(rapid.SampledFrom([][]string{
		nil,
		{"**.phy.type=InterferenceLimitedInterface"},
		{"**.phy.type=DistanceCapacityInterface", "**.transmitSpeeds=[3kBps, 1kBps, 0Bps]"},
	}).Draw(t, "phy")...)
}

func TestTheTickLengthHasNoEffectOnEvents(t *testing.T) {
	simtest.Check(t, func(t *rapid.T) {
		s, phy := drawScene(t), drawPHY(t)
		timed := simtest.Set("**.ttl=20s", "**.scanInterval="+rapid.SampledFrom([]string{"0s", "1.5s"}).Draw(t, "scanInterval"))
		s.run(t, traffic, phy, timed, simtest.Set("tick=13s")).Expect(t, s.run(t, traffic, phy, timed, simtest.Set("tick=1ms")).Lines()...)
	})
}
