package ned

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/passerby-sim/passerby/ned/internal/syntax"
)

// nedType is a module, channel or interface type, declared in NED or in Go.
type nedType struct {
	name   string // qualified
	decl   *syntax.Type
	source *source
	outer  *nedType // of an inner type
	goType *Type    // if declared in Go

	// Filled in by library.complete.
	completing bool
	lineage    []*nedType // from the first base to the type itself
	behaviour  *Type
	interfaces []*nedType
	params     []*paramDecl
	gates      []*gateDecl
}

func (t *nedType) origin() Origin { return t.source.origin(t.decl.Pos) }

func (t *nedType) isInterface() bool { return strings.HasSuffix(t.decl.Kind, "interface") }
func (t *nedType) isChannel() bool   { return strings.HasPrefix(t.decl.Kind, "channel") }

// library is every type that one design can use.
type library struct {
	catalog *Catalog
	types   map[string]*nedType
	// byShortName has each list in the order of the qualified names.
	byShortName map[string][]*nedType
}

func newLibrary(c *Catalog, files []File) (*library, error) {
	sources, err := readSources(slices.Clone(c.sources), files)
	if err != nil {
		return nil, err
	}
	l := &library{catalog: c, types: map[string]*nedType{}, byShortName: map[string][]*nedType{}}
	for _, s := range sources {
		if err := l.declare(s.types, s.pkg, s, nil); err != nil {
			return nil, err
		}
	}
	for _, t := range c.types {
		if l.types[t.Name] == nil {
			l.types[t.Name] = fromGo(t)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(l.types)) {
		t := l.types[name]
		l.byShortName[t.decl.Name] = append(l.byShortName[t.decl.Name], t)
	}
	return l, nil
}

func fromGo(t *Type) *nedType {
	return &nedType{name: t.Name, goType: t, source: &source{}, decl: &syntax.Type{Kind: "simple", Name: t.Name}}
}

func (l *library) declare(decls []*syntax.Type, prefix string, s *source, outer *nedType) error {
	for _, decl := range decls {
		t := &nedType{name: qualify(prefix, decl.Name), decl: decl, source: s, outer: outer}
		if earlier := l.types[t.name]; earlier != nil {
			return t.origin().Errorf("%s is already declared at %s", t.name, earlier.origin().Place())
		}
		l.types[t.name] = t
		if err := l.declare(decl.Inner, t.name, s, t); err != nil {
			return err
		}
	}
	return nil
}

func qualify(prefix, name string) string {
	if prefix == "" {
		return name
	}
	return prefix + "." + name
}

// lookUp resolves a name written inside a type: inner types first, then exact
// imports, the same package, wildcard imports and qualified names.
func (l *library) lookUp(name *syntax.Name, within *nedType) (*nedType, error) {
	var candidates []string
	for t := within; t != nil; t = t.outer {
		candidates = append(candidates, qualify(t.name, name.Text)) // its lineage may not be known yet
		for _, base := range slices.Backward(t.lineage) {
			candidates = append(candidates, qualify(base.name, name.Text))
		}
	}
	s := within.source
	for _, imported := range s.imports {
		if strings.HasSuffix(imported, "."+name.Text) {
			candidates = append(candidates, imported)
		}
	}
	candidates = append(candidates, qualify(s.pkg, name.Text))
	for _, t := range l.named(name.Text) {
		if slices.ContainsFunc(s.imports, func(pattern string) bool { return imports(pattern, t.name) }) {
			candidates = append(candidates, t.name)
		}
	}
	for _, candidate := range append(candidates, name.Text) {
		if t := l.types[candidate]; t != nil {
			return t, l.complete(t)
		}
	}
	return nil, s.origin(name.Pos).Errorf("unknown type %s%s", name.Text, l.suggest(name.Text))
}

// imports matches an import with wildcards: * stays within one part of the
// name, ** does not.
func imports(pattern, name string) bool {
	if !strings.Contains(pattern, "**") {
		pattern, name = strings.ReplaceAll(pattern, ".", "/"), strings.ReplaceAll(name, ".", "/")
	}
	matches, _ := path.Match(pattern, name) // the grammar admits no malformed pattern
	return matches
}

// named lists the types with this name, qualified or not.
func (l *library) named(name string) []*nedType {
	if t := l.types[name]; t != nil && t.decl.Name != name {
		return []*nedType{t}
	}
	return l.byShortName[name]
}

func (l *library) suggest(name string) string {
	if elsewhere := l.named(name); elsewhere != nil {
		return "; import " + elsewhere[0].name
	}
	return Suggest(name, slices.Collect(maps.Keys(l.types)))
}

// choose resolves a name given by a scenario or for a slot, where no import is
// needed. With a slot's interface, only types that are like it count.
func (l *library) choose(name string, slot *nedType, at Origin) (*nedType, error) {
	candidates := l.named(name)
	if candidates == nil {
		return nil, l.unknown(name, slot, at)
	}
	var fitting []*nedType
	for _, t := range candidates {
		if err := l.complete(t); err != nil {
			return nil, err
		}
		if !t.isInterface() && (slot == nil || slices.Contains(t.interfaces, slot)) {
			fitting = append(fitting, t)
		}
	}
	switch {
	case slices.Contains(fitting, l.types[name]):
		return l.types[name], nil
	case len(fitting) == 1:
		return fitting[0], nil
	case len(fitting) > 1:
		return nil, at.Errorf("%s may be %s or %s; write the full name", name, fitting[0].name, fitting[1].name)
	case slot == nil:
		return nil, at.Errorf("%s is an interface, not a type that can be built", name)
	}
	return nil, at.Errorf("%s does not fit here: it is not like %s", name, slot.name)
}

func (l *library) suggestFor(name string, slot *nedType) string {
	var fitting []string
	for _, t := range l.types {
		if l.complete(t) == nil && (slot == nil || slices.Contains(t.interfaces, slot)) && !t.isInterface() {
			fitting = append(fitting, t.decl.Name)
		}
	}
	if near := Suggest(name, fitting); near != "" || slot == nil || fitting == nil {
		return near
	}
	return "; expected one of " + strings.Join(slices.Sorted(slices.Values(fitting)), ", ")
}
