package roadmap

import (
	"math"
	"slices"

	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/modules/internal/frontier"
)

const landmarks = 8

// Finder finds shortest paths within some layers of a map. It is not safe for
// concurrent use.
//
// Its paths are those of Dijkstra's algorithm as the ONE runs it: of two equally
// short ways to a node, the one counts whose last step starts nearer to the
// source, then at the smaller y, then at the smaller x. Stated that way the
// result does not depend on the order of the search, so the search can be A*,
// led by the distances to a few landmarks.
type Finder struct {
	on      *Map
	allowed Layers
	edges   [][]edge // to allowed nodes; nil until first used
	marks   [][landmarks]float64
	visits  []visit
	search  uint32
	goal    [landmarks]float64
	open    frontier.Heap
}

type edge struct {
	length float64
	to     Node
}

type visit struct {
	distance float64
	previous Node
	search   uint32 // the entry counts only in that search
}

// NewFinder makes a finder. Paths may start at any node, but go on only
// through those of the allowed layers.
func NewFinder(m *Map, allowed Layers) *Finder { return &Finder{on: m, allowed: allowed} }

func (f *Finder) prepare() {
	m := f.on
	f.edges, f.visits = make([][]edge, m.Len()), make([]visit, m.Len())
	total := 0
	for _, neighbors := range m.neighbors {
		total += len(neighbors)
	}
	all := make([]edge, 0, total)
	landmark := Node(0)
	for from, neighbors := range m.neighbors {
		first := len(all)
		for _, to := range neighbors {
			if m.In(to, f.allowed) {
				all, landmark = append(all, edge{m.positions[from].Distance(m.positions[to]), to}), to
			}
		}
		f.edges[from] = all[first:]
	}
	f.placeLandmarks(landmark)
}

// placeLandmarks puts each as far as it can from those before it. Nodes that a
// landmark cannot reach keep the distance 0, which bounds nothing.
func (f *Finder) placeLandmarks(landmark Node) {
	f.marks = make([][landmarks]float64, f.on.Len())
	marks := make([][landmarks]float64, f.on.Len())
	nearest := slices.Repeat([]float64{math.Inf(1)}, f.on.Len())
	// The first round only finds the edge of the map.
	for round := -1; round < landmarks; round++ {
		f.explore(landmark, -1)
		farthest := -1.0
		for node, v := range f.visits {
			if v.search != f.search {
				continue
			}
			spacing := v.distance
			if round >= 0 {
				marks[node][round] = v.distance
				nearest[node] = min(nearest[node], v.distance)
				spacing = nearest[node]
			}
			if spacing > farthest {
				farthest, landmark = spacing, Node(node)
			}
		}
	}
	f.marks = marks
}

// AppendPath appends the positions along the shortest path, both ends included.
// It appends nothing if there is no path.
func (f *Finder) AppendPath(path []geo.Vec, from, to Node) []geo.Vec {
	if f.edges == nil {
		f.prepare()
	}
	f.goal = f.marks[to]
	if f.explore(from, to); f.visits[to].search != f.search {
		return path
	}
	start := len(path)
	for node := to; node >= 0; node = f.visits[node].previous {
		path = append(path, f.on.positions[node])
	}
	slices.Reverse(path[start:])
	return path
}

// remaining is a lower bound on the distance to the goal. It is shrunk a little,
// so that rounding cannot make it too large.
func (f *Finder) remaining(node Node) float64 {
	bound := 0.0
	for i, distance := range &f.marks[node] {
		if gap := math.Abs(distance - f.goal[i]); gap > bound {
			bound = gap
		}
	}
	return bound*(1-1e-9) - 1e-6
}

// explore settles every node that could lie on a shortest path to the goal; for
// a negative goal, every node.
func (f *Finder) explore(from, goal Node) {
	if f.search++; f.search == 0 {
		clear(f.visits)
		f.search++
	}
	f.visits[from] = visit{previous: -1, search: f.search}
	f.open = append(f.open[:0], frontier.Candidate{Node: int32(from)})
	for len(f.open) > 0 {
		next := f.open.Pop()
		node := Node(next.Node)
		if goal >= 0 && f.visits[goal].search == f.search && next.Estimate > f.visits[goal].distance {
			return
		}
		if next.Distance == f.visits[node].distance && node != goal {
			f.expand(node, goal)
		}
	}
}

func (f *Finder) expand(node, goal Node) {
	here := f.visits[node]
	for _, e := range f.edges[node] {
		if e.to == here.previous {
			continue
		}
		if to, distance, improved := f.relax(node, e, goal); improved {
			f.open.Push(frontier.Candidate{Estimate: distance + f.remaining(to), Distance: distance, Node: int32(to)})
		}
	}
}

// relax follows an edge, and the road beyond it for as long as that has no
// junction. It reports where it stopped, if that node is now nearer.
func (f *Finder) relax(from Node, e edge, goal Node) (to Node, distance float64, improved bool) {
	for distance = f.visits[from].distance; ; {
		to, distance = e.to, distance+e.length
		v := &f.visits[to]
		if v.search == f.search && distance >= v.distance {
			if distance == v.distance && distance > f.visits[from].distance && f.comesFirst(from, v.previous) {
				v.previous = from
			}
			return to, 0, false
		}
		*v = visit{distance, from, f.search}
		onward := f.edges[to]
		switch {
		case len(onward) != 2 || to == goal:
			return to, distance, true
		case onward[0].to == from:
			from, e = to, onward[1]
		case onward[1].to == from:
			from, e = to, onward[0]
		default:
			return to, distance, true
		}
	}
}

// comesFirst is the order in which Dijkstra's algorithm would settle two nodes.
func (f *Finder) comesFirst(a, b Node) bool {
	if da, db := f.visits[a].distance, f.visits[b].distance; da != db {
		return da < db
	}
	pa, pb := f.on.positions[a], f.on.positions[b]
	return pa.Y < pb.Y || pa.Y == pb.Y && pa.X < pb.X
}
