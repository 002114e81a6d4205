package scenario

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/passerby-sim/passerby/ned"
)

// variants has, for each name, the mappings that files give it, from the bottom.
type variants map[string][]*ned.Setting

// A variant's name becomes part of the names of results.
var variantNameSyntax = regexp.MustCompile(`^[\pL\d_][\pL\d_.-]*$`)

func (v variants) add(all *ned.Setting) error {
	if all == nil || all.Text == removal {
		return nil
	}
	if all.Shape != ned.Mapping {
		return all.Origin.Errorf("expected a mapping from each variant's name to its settings")
	}
	for _, each := range all.Items {
		if each.Shape != ned.Mapping || !variantNameSyntax.MatchString(each.Name) {
			return each.Origin.Errorf("expected a name of letters, digits, _, - and ., with the variant's settings under it")
		}
		if misplaced := cmp.Or(each.Get(includeKey), each.Get(variantsKey)); misplaced != nil {
			return misplaced.Origin.Errorf("belongs at the top of a file")
		}
		v[each.Name] = append(v[each.Name], each)
	}
	return nil
}

// layersOf lists a variant on top of those that it extends, each of them once.
func (v variants) layersOf(name *ned.Setting) ([]*ned.Setting, error) {
	e := extension{variants: v, applied: map[string]bool{}}
	err := e.apply(name, nil)
	return e.layers, err
}

type extension struct {
	variants variants
	applied  map[string]bool
	layers   []*ned.Setting
}

func (e *extension) apply(name *ned.Setting, heirs []string) error {
	chain := slices.Concat(heirs, []string{name.Text})
	switch {
	case e.variants[name.Text] == nil:
		return name.Origin.Errorf("there is no variant %s%s", name.Text, e.variants.suggest(name.Text))
	case slices.Contains(heirs, name.Text):
		return name.Origin.Errorf("the variants extend one another: %s", strings.Join(chain, " -> "))
	case e.applied[name.Text]:
		return nil
	case len(heirs) > maxIncludeDepth || len(e.applied) >= maxFiles:
		return name.Origin.Errorf("variants extend others more than %d deep, or more than %d in all", maxIncludeDepth, maxFiles)
	}
	e.applied[name.Text] = true
	var own []*ned.Setting
	for _, layer := range e.variants[name.Text] {
		bases, err := texts(layer.Get(extendsKey))
		if err != nil {
			return err
		}
		for _, base := range bases {
			if err := e.apply(base, chain); err != nil {
				return err
			}
		}
		own = append(own, without(layer, extendsKey))
	}
	e.layers = append(e.layers, own...)
	return nil
}

func (v variants) names() []string { return slices.Sorted(maps.Keys(v)) }

func (v variants) suggest(wrong string) string {
	if near := ned.Suggest(wrong, v.names()); near != "" || len(v) == 0 {
		return near
	}
	return "; expected one of " + strings.Join(v.names(), ", ")
}
