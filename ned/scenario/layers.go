package scenario

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	koanfmaps "github.com/knadh/koanf/maps"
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
	// replaced are the paths to clear before the newest layer is merged.
	replaced []string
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
	l.replaced = nil
	// koanf's own Delete indexes all keys anew at each call.
	return l.values.Load(confmap.Provider(l.itemsOf("", top, true), ""), nil, koanf.WithMergeFunc(func(layer, values map[string]any) error {
		for _, path := range l.replaced {
			koanfmaps.Delete(values, strings.Split(path, delimiter))
		}
		koanfmaps.Merge(layer, values)
		return nil
	}))
}

// removal is the text of a key that is set to null.
const removal = "\x00"

func join(path, name string) string {
	return strings.TrimPrefix(path+delimiter+name, delimiter)
}

// itemsOf converts a list or mapping, which may merge with what lies beneath.
func (l *layers) itemsOf(path string, s *ned.Setting, merges bool) map[string]any {
	items := map[string]any{}
	for i, item := range s.Items {
		name := item.Name
		if s.Shape == ned.List {
			name = strconv.Itoa(i)
		}
		at := join(path, name)
		item, itemMerges := l.makeWay(at, item, merges && l.values.Exists(at))
		switch {
		case item.Shape != ned.Single:
			items[name] = l.itemsOf(at, item, itemMerges)
		case item.Text != removal:
			items[name] = item.Text
		}
	}
	return items
}

// makeWay clears what a new setting replaces, and notes the setting.
func (l *layers) makeWay(path string, s *ned.Setting, present bool) (_ *ned.Setting, merges bool) {
	old, known := l.notes[path]
	if !known {
		old.order = len(l.notes)
	}
	switch {
	case present && s.Shape == ned.Mapping && old.shape != ned.Single:
		l.notes[path] = note{old.shape, old.origin, old.order, l.count}
		return s, true
	case present && s.Shape == ned.Mapping && s.Get(ned.TypeKey) == nil:
		// "router: X" is short for "router: {type: X}", and merges like it.
		s = &ned.Setting{Shape: ned.Mapping, Origin: s.Origin, Items: slices.Clone(s.Items)}
		s.Put(ned.TypeKey, single(l.values.String(path), old.origin))
	}
	if present {
		l.replaced = append(l.replaced, path)
	}
	shape := s.Shape
	if shape == ned.Mapping && s.Get("0") != nil {
		shape = ned.List // begun by its first element, as in --set reports[0]=X
	}
	l.notes[path] = note{shape, s.Origin, old.order, l.count}
	return s, false
}

// merged returns the tree that all layers add up to.
func (l *layers) merged() (*ned.Setting, error) { return l.tree("", l.values.Raw()) }

func (l *layers) tree(path string, items map[string]any) (*ned.Setting, error) {
	s := l.noted(path)
	names := slices.SortedFunc(maps.Keys(items), func(a, b string) int {
		return cmp.Compare(l.notes[join(path, a)].order, l.notes[join(path, b)].order)
	})
	for i, name := range names {
		if s.Shape == ned.List {
			if name = strconv.Itoa(i); items[name] == nil {
				stray := l.notes[join(path, names[len(names)-1])].origin
				return nil, stray.Errorf("%s is a list, whose elements are [0], [1] and so on; it has no [%d]", s.Origin.Key, i)
			}
		}
		item := l.noted(join(path, name))
		switch value := items[name].(type) {
		case string:
			item.Text = value
		case map[string]any:
			var err error
			if item, err = l.tree(join(path, name), value); err != nil {
				return nil, err
			}
		}
		item.Name = name
		s.Items = append(s.Items, item)
	}
	return s, nil
}

func (l *layers) noted(path string) *ned.Setting {
	n := l.notes[path]
	return &ned.Setting{Shape: n.shape, Origin: n.origin, Layer: n.layer}
}
