package scenario

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/knadh/koanf/providers/confmap"
	"github.com/knadh/koanf/v2"

	"github.com/passerby-sim/passerby/ned"
)

// delimiter joins the steps of a path in koanf. Users' keys may hold dots.
const delimiter = "\x1f"

// layers merges trees of settings. Mappings merge key by key; lists and single
// values are replaced. koanf holds the values, with a list as a mapping from
// indices, and the notes hold what koanf has no place for.
type layers struct {
	values *koanf.Koanf
	notes  map[string]note
	count  int
}

type note struct {
	shape  ned.Shape
	origin ned.Origin
	order  int // of first mention
	layer  int // of last mention
}

func newLayers() *layers {
	return &layers{values: koanf.New(delimiter), notes: map[string]note{}}
}

// add puts a mapping on top. A single value with the text
// [removal] takes its key out.
func (l *layers) add(top *ned.Setting) error {
	l.count++
	if _, known := l.notes[""]; !known {
		l.notes[""] = note{shape: ned.Mapping, origin: top.Origin}
	}
	return l.values.Load(confmap.Provider(l.itemsOf("", top), ""), nil)
}

// removal is the text of a key that is set to null.
const removal = "\x00"

func join(path, name string) string {
	return strings.TrimPrefix(path+delimiter+name, delimiter)
}

func (l *layers) itemsOf(path string, s *ned.Setting) map[string]any {
	items := map[string]any{}
	for i, item := range s.Items {
		name := item.Name
		if s.Shape == ned.List {
			name = strconv.Itoa(i)
		}
		at := join(path, name)
		item = l.makeWay(at, item)
		switch {
		case item.Shape != ned.Single:
			items[name] = l.itemsOf(at, item)
		case item.Text != removal:
			items[name] = item.Text
		}
	}
	return items
}

// makeWay clears what a new setting replaces, and notes the setting.
func (l *layers) makeWay(path string, s *ned.Setting) *ned.Setting {
	old, known := l.notes[path]
	if !known {
		old.order = len(l.notes)
	}
	present := known && l.values.Exists(path)
	switch {
	case present && s.Shape == ned.Mapping && old.shape != ned.Single:
		return s
	case present && s.Shape == ned.Mapping && s.Get(ned.TypeKey) == nil:
		// "router: X" is short for "router: {type: X}", and merges like it.
		s = &ned.Setting{Shape: ned.Mapping, Origin: s.Origin, Items: slices.Clone(s.Items)}
		s.Put(ned.TypeKey, single(l.values.String(path), old.origin))
	}
	if present {
		l.values.Delete(path)
	}
	l.notes[path] = note{s.Shape, s.Origin, old.order, l.count}
	return s
}

// merged returns the tree that all layers add up to.
func (l *layers) merged() (*ned.Setting, error) { return l.tree("", l.values.Raw()) }

func (l *layers) tree(path string, items map[string]any) (*ned.Setting, error) {
	s := &ned.Setting{Shape: l.notes[path].shape, Origin: l.notes[path].origin}
	names := slices.SortedFunc(maps.Keys(items), func(a, b string) int {
		return cmp.Compare(l.notes[join(path, a)].order, l.notes[join(path, b)].order)
	})
	for i, name := range names {
		at := join(path, name)
		if s.Shape == ned.List {
			if at = join(path, strconv.Itoa(i)); items[strconv.Itoa(i)] == nil {
				stray := l.notes[join(path, names[len(names)-1])].origin
				return nil, stray.Errorf("%s is a list with no element [%d]", s.Origin.Key, i)
			}
			name = strconv.Itoa(i)
		}
		item := &ned.Setting{Origin: l.notes[at].origin}
		switch value := items[name].(type) {
		case string:
			item.Text = value
		case map[string]any:
			var err error
			if item, err = l.tree(at, value); err != nil {
				return nil, err
			}
		}
		item.Name = name
		s.Items = append(s.Items, item)
	}
	return s, nil
}

// newestFirst orders the keys of a mapping by layer, the top one first.
func (l *layers) newestFirst(path string, s *ned.Setting) []*ned.Setting {
	return slices.SortedStableFunc(slices.Values(s.Items), func(a, b *ned.Setting) int {
		return cmp.Compare(l.notes[join(path, b.Name)].layer, l.notes[join(path, a.Name)].layer)
	})
}
