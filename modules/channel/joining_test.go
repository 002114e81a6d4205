package channel_test

import (
	"slices"
	"testing"

	"go.uber.org/fx"
	"pgregory.net/rapid"

	"github.com/passerby-sim/passerby/cmd/simtest"
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/ned"
)

// joinAt adds, at each time, a host like the one with the address that goes with it.
func joinAt(times []float64, like []int) []simtest.Option {
	var builder *ned.Builder
	type services struct {
		fx.In
		Builder *ned.Builder `optional:"true"` // only a run has one
	}
	options := []simtest.Option{simtest.With(fx.Invoke(func(s services) { builder = s.Builder }))}
	for i, time := range times {
		options = append(options, simtest.At(time, func(network *kernel.Module) error {
			_, err := builder.AddLike(simtest.World(network).Hosts()[like[i]].Module)
			return err
		}))
	}
	return options
}

func TestAHostThatJoinsFindsItsNeighbours(t *testing.T) {
	const posts = "{duration: 10s, groups: {post: {nic: [{range: 10m, phy: {transmitSpeed: 1kBps}}]}}}"
	options := append(joinAt([]float64{2.5, 6.5}, []int{0, 0}), simtest.DeleteAt(4, 0))
	simtest.Run(t, posts, options...).Expect(t, "2.5 up post0 post1", "4 down post0 post1", "6.5 up post1 post2")
	simtest.SameLines(t, simtest.Run(t, posts, append(options, simtest.Ticks(1))...).Lines("up"), "3 up post0 post1", "7 up post1 post2")
}

// Enough join for the grid to be laid out anew.
func TestTheGridAndAllPairsAgreeAsHostsJoinAndLeave(t *testing.T) {
	simtest.Check(t, func(t *rapid.T) {
		s := drawScene(t)
		like := rapid.SliceOfN(rapid.IntRange(0, len(s.nodes)-1), 1, 3*len(s.nodes)).Draw(t, "like")
		times := rapid.SliceOfN(rapid.Float64Range(0, sceneDuration), len(like), len(like)).Draw(t, "times")
		options := slices.Clip(append(joinAt(times, like), drawEngine(t)))
		grid := s.run(t, options...)
		allPairs := s.run(t, append(options, simtest.Set("connectionManagers[0].type=AllPairs"))...)
		sameContacts(t, grid.ContactsByPair(), allPairs.ContactsByPair())
	})
}
