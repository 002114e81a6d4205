package scenario

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/passerby-sim/passerby/ned"
)

// Limits on includes, and on variants that extend others.
const (
	maxIncludeDepth = 32
	maxFiles        = 1000
)

// native is a stack of native scenario files.
type native struct {
	// The layers, from the bottom. Each is a mapping.
	files, variantLayers, overrides []*ned.Setting

	name     string
	variant  string
	variants variants
	read     map[string]bool // by path
}

func newNative() *native { return &native{variants: variants{}, read: map[string]bool{}} }

func (n *native) add(file ned.File) error {
	n.name = cmp.Or(n.name, strings.TrimSuffix(filepath.Base(file.Path), filepath.Ext(file.Path)))
	return n.addWithIncludes(file, nil)
}

// addWithIncludes puts a file on top of those that it includes.
func (n *native) addWithIncludes(file ned.File, includers []string) error {
	top, err := parseNative(file)
	if err != nil {
		return err
	}
	path := filepath.Clean(file.Path)
	n.read[path], includers = true, append(includers, path)
	includes, err := texts(top.Get(includeKey))
	if err != nil {
		return err
	}
	for _, include := range includes {
		if err := n.include(include.Origin.Resolve(include.Text), includers); err != nil {
			return include.Origin.Errorf("%w", err)
		}
	}
	n.files = append(n.files, without(top, includeKey, variantsKey))
	return n.variants.add(top.Get(variantsKey))
}

func (n *native) include(file ned.File, includers []string) error {
	switch path := filepath.Clean(file.Path); {
	case slices.Contains(includers, path):
		return fmt.Errorf("the files include one another: %s", strings.Join(append(includers, path), " -> "))
	case n.read[path]:
		return nil // a second time it would undo what was layered on it
	case len(includers) > maxIncludeDepth || len(n.read) >= maxFiles:
		return fmt.Errorf("includes nest more than %d deep, or take more than %d files", maxIncludeDepth, maxFiles)
	case !IsNative(path):
		return fmt.Errorf("expected a .yaml or .toml file, got %q; passerby check --yaml converts the ONE's settings", file.Path)
	}
	return n.addWithIncludes(file, includers)
}

// texts reads a key that takes a name or a list of names. The key may be nil.
func texts(s *ned.Setting) ([]*ned.Setting, error) {
	if s == nil || s.Text == removal {
		return nil, nil
	}
	items := []*ned.Setting{s}
	if s.Shape == ned.List {
		items = s.Items
	}
	for _, item := range items {
		if item.Shape != ned.Single || item.Text == "" {
			return nil, item.Origin.Errorf("expected a name, or a list of names")
		}
	}
	return items, nil
}

var keySteps = strings.NewReplacer("[", ".", "]", "")

func (n *native) set(key, value string) error {
	origin := ned.Origin{File: setFlag, Key: key}
	setting, err := parseYAML(value, origin)
	if err != nil {
		return err
	}
	if setting == nil {
		return origin.Errorf(noValue)
	}
	steps := strings.Split(keySteps.Replace(key), ".")
	switch {
	case steps[0] == includeKey || steps[0] == variantsKey:
		return origin.Errorf("only a file can have this key")
	case strings.Contains(key, "*") || strings.Contains(key, ".."):
		steps = []string{rulesKey, key}
	}
	for _, step := range slices.Backward(steps) {
		if step == "" || len(steps) > maxNesting || strings.Contains(step, delimiter) {
			return origin.Errorf("expected a key such as groups.cars.nic[0].range")
		}
		outer := mapping(origin)
		outer.Put(step, setting)
		setting = outer
	}
	n.overrides = append(n.overrides, setting)
	return nil
}

func (n *native) withVariant(name string) (_ format, err error) {
	chosen := *n
	chosen.variant = name
	chosen.variantLayers, err = n.variants.layersOf(single(name, ned.Origin{File: variantFlag}))
	return &chosen, err
}

// merged adds up the layers. Unlike other lists, those of NED files are joined.
func (n *native) merged() (*ned.Setting, error) {
	all, nedFiles := newLayers(), &ned.Setting{Shape: ned.List}
	for _, layer := range slices.Concat(n.files, n.variantLayers, n.overrides) {
		named, err := texts(layer.Get(nedKey))
		if err != nil {
			return nil, err
		}
		if named != nil {
			nedFiles.Items, nedFiles.Origin = append(nedFiles.Items, named...), layer.Get(nedKey).Origin
		}
		if err := all.add(without(layer, nedKey)); err != nil {
			return nil, err
		}
	}
	top, err := all.merged()
	if err == nil {
		top.Put(nedKey, nedFiles)
	}
	return top, err
}
