package roadmap

import (
	"strings"

	"github.com/passerby-sim/passerby/ned"
)

// Library lets the groups of a run share maps and finders.
type Library struct {
	maps    map[string]*Map
	finders map[finderKey]*Finder
}

type finderKey struct {
	on      *Map
	allowed Layers
}

// NewLibrary is the fx constructor of the service.
func NewLibrary() *Library {
	return &Library{maps: map[string]*Map{}, finders: map[finderKey]*Finder{}}
}

// Load is [Read], done once for each list of files.
func (l *Library) Load(files []ned.File) (m *Map, err error) {
	var key strings.Builder
	for _, file := range files {
		key.WriteString(file.Path + "\x00")
	}
	if m = l.maps[key.String()]; m == nil {
		m, err = Read(files)
		l.maps[key.String()] = m
	}
	return m, err
}

// Finder is [NewFinder], done once for each map and set of layers.
func (l *Library) Finder(m *Map, allowed Layers) *Finder {
	key := finderKey{m, allowed}
	if l.finders[key] == nil {
		l.finders[key] = NewFinder(m, allowed)
	}
	return l.finders[key]
}
