package roadmap_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/modules/roadmap"
)

// dijkstra settles nodes by distance, then y, then x, and replaces a predecessor
// only for a strictly shorter way. It gives the predecessors.
func dijkstra(m *roadmap.Map, allowed roadmap.Layers, from roadmap.Node) map[roadmap.Node]roadmap.Node {
	distances, previous, open := map[roadmap.Node]float64{from: 0}, map[roadmap.Node]roadmap.Node{from: -1}, []roadmap.Node{from}
	for len(open) > 0 {
		node := slices.MinFunc(open, func(a, b roadmap.Node) int {
			p, q := m.Position(a), m.Position(b)
			return cmp.Or(cmp.Compare(distances[a], distances[b]), cmp.Compare(p.Y, q.Y), cmp.Compare(p.X, q.X))
		})
		open = slices.DeleteFunc(open, func(n roadmap.Node) bool { return n == node })
		for _, next := range m.Neighbors(node) {
			distance := distances[node] + m.Position(node).Distance(m.Position(next))
			if known, seen := distances[next]; m.In(next, allowed) && (!seen || distance < known) {
				distances[next], previous[next], open = distance, node, append(open, next)
			}
		}
	}
	return previous
}

// randomLattice has a comb of roads that holds it together, and most other sides
// and some diagonals of its cells, spread over two files.
func randomLattice(random *rand.Rand, spacing, jitter float64) (first, second string) {
	const side = 9
	var points [side][side]string
	for x := range side {
		for y := range side {
			points[x][y] = fmt.Sprint((float64(x)+jitter*random.Float64())*spacing, (float64(y)+jitter*random.Float64())*spacing)
		}
	}
	var files [2]strings.Builder
	density := random.Float64()
	road := func(x, y, toX, toY int, chance float64) {
		if toX < side && toY < side && random.Float64() < chance {
			fmt.Fprintf(&files[random.IntN(2)], "LINESTRING (%s, %s)\n", points[x][y], points[toX][toY])
		}
	}
	for x := range side {
		road(x, 0, x+1, 0, 1)
		for y := range side {
			road(x, y, x, y+1, 1)
			road(x, y, x+1, y, density)
			road(x, y, x+1, y+1, density/4)
			road(x, y, x+2, y, density/8)
		}
	}
	return files[0].String(), files[1].String()
}

func TestTheFinderTakesDijkstrasPaths(t *testing.T) {
	for name, shape := range map[string]struct{ spacing, jitter float64 }{
		"irregular": {70, 0.9}, "exact ties": {50, 0}, "ties that rounding decides": {0.1, 0},
	} {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(12) {
				random := rand.New(rand.NewPCG(seed, 0))
				m := mustRead(t)(read(randomLattice(random, shape.spacing, shape.jitter)))
				for _, allowed := range []roadmap.Layers{roadmap.AllLayers, roadmap.Layer(1)} {
					finder := roadmap.NewFinder(m, allowed)
					for range 10 {
						comparePaths(t, m, finder, allowed, roadmap.Node(random.IntN(m.Len())))
					}
				}
			}
		})
	}
}

func comparePaths(t *testing.T, m *roadmap.Map, finder *roadmap.Finder, allowed roadmap.Layers, from roadmap.Node) {
	t.Helper()
	previous := dijkstra(m, allowed, from)
	for to := range roadmap.Node(m.Len()) {
		var want []geo.Vec
		if _, reached := previous[to]; reached {
			for node := to; node >= 0; node = previous[node] {
				want = slices.Insert(want, 0, m.Position(node))
			}
		}
		if got := finder.AppendPath(nil, from, to); !slices.Equal(got, want) {
			t.Fatalf("from %s to %s got\n%v\nwant\n%v", m.Describe(from), m.Describe(to), got, want)
		}
	}
}
