package roadmap

import (
	"slices"

	"github.com/passerby-sim/passerby/ned"
)

// ReadPlaces reads the points of a file, which must be nodes of the layers.
func (m *Map) ReadPlaces(file ned.File, allowed Layers) ([]Node, error) {
	groups, err := m.readNodes(file, false, allowed)
	return slices.Concat(groups...), err
}

// ReadRoutes reads the lines of a file, whose points must be nodes.
func (m *Map) ReadRoutes(file ned.File) ([][]Node, error) { return m.readNodes(file, true, AllLayers) }

func (m *Map) readNodes(file ned.File, lines bool, allowed Layers) (groups [][]Node, err error) {
	shapes, err := readWKT(file)
	if err != nil {
		return nil, err
	}
	for _, s := range shapes {
		if s.isLine != lines {
			continue
		}
		if lines && len(s.points) < 2 {
			return nil, file.Origin(s.line).Errorf("a route needs at least two stops")
		}
		nodes := make([]Node, len(s.points))
		for i, p := range s.points {
			var known bool
			if nodes[i], known = m.byWritten[p]; !known {
				return nil, file.Origin(s.line).Errorf("%v is no point of the map; copy the coordinates of one exactly", p)
			}
			if !m.In(nodes[i], allowed) {
				return nil, file.Origin(s.line).Errorf("%v lies on a part of the map that okMaps leaves out", p)
			}
		}
		groups = append(groups, nodes)
	}
	switch {
	case groups != nil:
		return groups, nil
	case lines:
		return nil, file.Origin(0).Errorf("holds no LINESTRING")
	}
	return nil, file.Origin(0).Errorf("holds no POINT")
}
