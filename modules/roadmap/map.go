// Package roadmap reads maps from WKT files and finds shortest paths on them.
//
// A map is turned so that y points down, and shifted to start at (0, 0), as in
// the ONE. Its nodes are also numbered as the ONE numbers them, because random
// choices of nodes go by number.
package roadmap

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/modules/internal/jdk"
	"github.com/passerby-sim/passerby/ned"
)

// Node is a point of a map, numbered from 0.
type Node int32

// Layers is a set of a map's files.
type Layers uint64

// AllLayers has every file.
const AllLayers = ^Layers(0)

// MaxLayers is how many files a map can have.
const MaxLayers = 64

// Layer is the set of one file, counted from 0.
func Layer(file int) Layers { return 1 << file }

// Map is a connected graph of two-way roads. It does not change.
type Map struct {
	// Size is the far corner.
	Size geo.Vec

	written   []point // as in the files
	byWritten map[point]Node
	positions []geo.Vec
	layers    []Layers
	neighbors [][]Node // in order of first mention
}

// Len is the number of nodes.
func (m *Map) Len() int { return len(m.positions) }

// Position is where a node lies.
func (m *Map) Position(n Node) geo.Vec { return m.positions[n] }

// Neighbors lists the nodes that a road leads to. Do not modify the list.
func (m *Map) Neighbors(n Node) []Node { return m.neighbors[n] }

// In reports whether any of the layers has the node.
func (m *Map) In(n Node, layers Layers) bool { return m.layers[n]&layers != 0 }

// HasAny reports whether any of the layers has a node.
func (m *Map) HasAny(layers Layers) bool {
	return slices.ContainsFunc(m.layers, func(each Layers) bool { return each&layers != 0 })
}

// Describe gives a node's coordinates as its file has them.
func (m *Map) Describe(n Node) string { return m.written[n].String() }

func (p point) String() string {
	return "(" + strconv.FormatFloat(p.x, 'f', -1, 64) + " " + strconv.FormatFloat(p.y, 'f', -1, 64) + ")"
}

// Read joins the lines of several files where they share a point.
func Read(files []ned.File) (*Map, error) {
	if len(files) == 0 || len(files) > MaxLayers {
		return nil, fmt.Errorf("expected from 1 to %d map files, got %d", MaxLayers, len(files))
	}
	m := &Map{byWritten: map[point]Node{}}
	var mentions []mention
	for layer, file := range files {
		shapes, err := readWKT(file)
		if err != nil {
			return nil, err
		}
		for _, s := range shapes {
			if s.isLine {
				m.addLine(s.points, Layer(layer))
			}
			for len(mentions) < len(m.written) {
				mentions = append(mentions, mention{int32(layer), int32(s.line)})
			}
		}
	}
	if len(m.written) < 2 {
		return nil, errors.New("the map files hold no LINESTRING with two different points")
	}
	if stray, reached := m.strayNode(); stray >= 0 {
		return nil, files[mentions[stray].file].Origin(int(mentions[stray].line)).Errorf(
			"the map is not connected: %s lies apart from the %d of its %d points that hang together; join or remove that part",
			m.Describe(stray), reached, len(m.written))
	}
	m.renumber()
	m.place()
	return m, nil
}

// mention is where a node first appears.
type mention struct{ file, line int32 }

func (m *Map) addLine(points []point, layer Layers) {
	previous := Node(-1)
	for _, p := range points {
		node, known := m.byWritten[p]
		if !known {
			node = Node(len(m.written))
			m.byWritten[p] = node
			m.written, m.layers, m.neighbors = append(m.written, p), append(m.layers, 0), append(m.neighbors, nil)
		}
		m.layers[node] |= layer
		if previous >= 0 && previous != node && !m.adjacent(previous, node) {
			m.neighbors[node] = append(m.neighbors[node], previous)
			m.neighbors[previous] = append(m.neighbors[previous], node)
		}
		previous = node
	}
}

func (m *Map) adjacent(a, b Node) bool {
	if len(m.neighbors[a]) > len(m.neighbors[b]) {
		a, b = b, a
	}
	return slices.Contains(m.neighbors[a], b)
}

// strayNode finds a node outside the largest connected part, or gives -1, and
// the size of that part.
func (m *Map) strayNode() (stray Node, largest int) {
	seen := make([]bool, len(m.written))
	var firsts []Node
	main := 0
	for first := range Node(len(m.written)) {
		if seen[first] {
			continue
		}
		seen[first] = true
		part := []Node{first}
		for i := 0; i < len(part); i++ {
			for _, neighbor := range m.neighbors[part[i]] {
				if !seen[neighbor] {
					seen[neighbor], part = true, append(part, neighbor)
				}
			}
		}
		if len(part) > largest {
			largest, main = len(part), len(firsts)
		}
		firsts = append(firsts, first)
	}
	return append(slices.Delete(firsts, main, main+1), -1)[0], largest
}

// renumber puts the nodes in the order of a Java Hashtable keyed by "x,y".
func (m *Map) renumber() {
	hashes := make([]int32, len(m.written))
	var key []byte
	for i, p := range m.written {
		key = jdk.AppendDouble(append(jdk.AppendDouble(key[:0], p.x), ','), p.y)
		hashes[i] = jdk.StringHash(string(key))
	}
	order := jdk.HashtableOrder(hashes)
	m.written, m.layers, m.neighbors = permuted(m.written, order), permuted(m.layers, order), permuted(m.neighbors, order)
	numbers := make([]Node, len(order))
	for number, old := range order {
		numbers[old] = Node(number)
	}
	for number, neighbors := range m.neighbors {
		m.byWritten[m.written[number]] = Node(number)
		for i, old := range neighbors {
			neighbors[i] = numbers[old]
		}
	}
}

func permuted[T any](items []T, order []int32) []T {
	result := make([]T, len(items))
	for i, old := range order {
		result[i] = items[old]
	}
	return result
}

func (m *Map) place() {
	left, top := math.Inf(1), math.Inf(-1)
	for _, p := range m.written {
		left, top = min(left, p.x), max(top, p.y)
	}
	m.positions = make([]geo.Vec, len(m.written))
	for i, p := range m.written {
		position := geo.Vec{X: p.x - left, Y: top - p.y}
		m.positions[i], m.Size = position, geo.Vec{X: max(m.Size.X, position.X), Y: max(m.Size.Y, position.Y)}
	}
}
