package ned

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/ned/internal/syntax"
)

// family is a submodule of an instance: one module, or a vector of them.
type family struct {
	owner  *instance
	name   string
	origin Origin
	config *Setting
	// Either NED declares it, within a type, or the design adds it.
	decl   *syntax.Submodule
	within *nedType
	group  *Group

	count   int // -1 until known, -2 while being worked out
	byIndex map[int]*instance
	// runs are the first elements of stretches that have the same type and
	// the same declared gates.
	runs  []*instance
	ports []*ports // by element; nil until a connection touches it
}

const (
	countUnknown = -1
	countPending = -2
)

// listFamilies notes the instance's submodules without looking into them.
func (in *instance) listFamilies() error {
	var all []*family
	for _, t := range in.typ.lineage {
		for _, decl := range t.decl.Submodules {
			all = append(all, &family{
				name: decl.Name, decl: decl, within: t, origin: t.source.origin(decl.Pos), config: in.config.Get(decl.Name),
			})
		}
	}
	if in.parent == nil {
		for _, g := range in.planner.design.Groups {
			all = append(all, &family{name: g.Name, group: g, origin: g.Settings.Origin, config: g.Settings})
		}
	}
	for _, f := range all {
		if earlier := in.family(f.name); earlier != nil {
			return f.origin.Errorf("the name %s is already taken at %s", f.name, earlier.origin.Place())
		}
		f.owner, f.count = in, countUnknown
		in.families = append(in.families, f)
	}
	return nil
}

func (in *instance) family(name string) *family {
	for _, f := range in.families {
		if f.name == name {
			return f
		}
	}
	return nil
}

func (in *instance) familyNames() (names []string) {
	for _, f := range in.families {
		names = append(names, f.name)
	}
	return names
}

// impliedSize lets a list of elements set the parameter that sizes their vector.
func (in *instance) impliedSize(param string) *Setting {
	for _, f := range in.families {
		if f.decl != nil && f.config != nil && f.config.Shape == List && f.decl.Size.BareName() == param {
			return &Setting{Text: strconv.Itoa(len(f.config.Items)), Origin: f.config.Origin}
		}
	}
	return nil
}

func (f *family) isVector() bool { return f.group != nil || f.decl.Size != nil }

func (f *family) size() (int, error) {
	switch {
	case f.count == countPending:
		return 0, f.origin.Errorf("the size of %s depends on itself", f.name)
	case f.count >= 0:
		return f.count, nil
	}
	f.count = countPending
	size, origin, err := 1, f.origin, error(nil)
	if f.group != nil {
		size, origin = f.group.Count, f.group.CountOrigin
	} else if f.decl.Size != nil {
		size, err = scope{self: f.owner, lexical: f.owner}.integer(f.decl.Size)
	}
	switch {
	case err != nil:
		return 0, origin.Errorf("%w", err)
	case size < 0 || size > MaxModules:
		return 0, origin.Errorf("expected from 0 to %d elements in %s, got %d", MaxModules, f.name, size)
	case f.config == nil || f.config.Shape != List:
	case !f.isVector():
		return 0, f.config.Origin.Errorf("expected one module, got a list")
	case len(f.config.Items) != size:
		return 0, f.config.Origin.Errorf("expected %d elements, got %d", size, len(f.config.Items))
	}
	f.count = size
	return size, nil
}

// exactly returns element i for references to it, shared with no other.
func (f *family) exactly(i int) (*instance, error) {
	if f.byIndex == nil {
		f.byIndex = map[int]*instance{}
	}
	in, known := f.byIndex[i]
	if known && in == nil {
		return nil, f.origin.Errorf("the type of %s depends on itself", f.name)
	}
	if known {
		return in, nil
	}
	f.byIndex[i] = nil
	in, err := f.newElement(i)
	f.byIndex[i] = in
	return in, err
}

// findRuns chooses the type of every element.
func (f *family) findRuns() error {
	size, err := f.size()
	for i := 0; i < size && err == nil; {
		var in *instance
		if in, err = f.newElement(i); err == nil {
			f.runs = append(f.runs, in)
			i = max(in.sameUntil, i+1)
		}
	}
	return err
}

// runOf returns the instance that stands for element i.
func (f *family) runOf(i int) *instance {
	return f.runs[sort.Search(len(f.runs), func(run int) bool { return f.runs[run].index > i })-1]
}

// newElement works out whether element i exists, its type and its gates.
func (f *family) newElement(i int) (*instance, error) {
	in := &instance{
		planner: f.owner.planner, parent: f.owner, name: f.name, index: i, sameUntil: math.MaxInt32,
		origin: f.origin, typeOrigin: f.origin, config: f.config,
	}
	if err := in.planner.admit(in); err != nil {
		return nil, err
	}
	if !f.isVector() {
		in.index = kernel.Scalar
	} else if f.config != nil && f.config.Shape == List && i < len(f.config.Items) {
		in.config, in.sameUntil = f.config.Items[i], i+1
	}
	var err error
	if f.group != nil {
		in.isSlot = true
		err = in.chooseType([]assignment{}, nil, f.group.Type)
	} else {
		in.body, in.bodySource = &f.decl.Body, f.within.source
		err = in.findType(f.decl.Type, f.within)
		if err == nil && f.decl.Condition != nil {
			var wanted bool
			if wanted, err = (scope{self: in, lexical: f.owner}).boolean(f.decl.Condition); !wanted {
				in.typ = nil
			}
		}
	}
	if err == nil && in.typ != nil {
		err = in.takeShape("module")
	}
	if err != nil {
		return nil, f.origin.Errorf("%w", err)
	}
	return in, nil
}

// findType resolves the type as NED gives it: by name, or as a slot.
func (in *instance) findType(ref *syntax.TypeRef, within *nedType) error {
	named, err := in.planner.library.lookUp(ref.Name, within)
	if in.isSlot = ref.Slot; err != nil || !ref.Slot {
		in.typ = named
		return err
	}
	if !named.isInterface() {
		return fmt.Errorf("%s is no interface", named.name)
	}
	written, err := in.written("typename")
	if err != nil {
		return err
	}
	if ref.Choice != nil {
		own := assignment{expr: ref.Choice, scope: scope{in, in.parent, in.loops}, origin: within.source.origin(ref.Choice.Pos)}
		written = slices.Insert(written, 0, own)
	}
	return in.chooseType(written, named, "")
}

// chooseType fills a slot. An empty name leaves the submodule out.
func (in *instance) chooseType(written []assignment, slot *nedType, fallback string) error {
	setting := in.config.Get(TypeKey)
	if in.config != nil && in.config.Shape == Single {
		setting = in.config
	}
	chosen, err := in.decide(TypeKey, written, setting)
	switch {
	case err != nil:
		return err
	case chosen == nil && fallback == "":
		return in.blame().Errorf("%s needs a type%s", in.path(), in.planner.library.suggestFor("", slot))
	case chosen == nil:
		chosen = &assignment{setting: &Setting{Text: fallback}}
	}
	v, err := chosen.compile(true)
	if err != nil {
		return err
	}
	if v.term.Random() {
		return v.origin.Errorf("a type name cannot be volatile")
	}
	result, _ := v.term.Eval(nil) // a constant cannot fail
	name, err := result.AsString()
	if err != nil {
		return v.origin.Errorf("%w", err)
	}
	if in.typeOrigin = v.origin; name != "" {
		in.typ, err = in.planner.library.choose(name, slot, v.origin)
	}
	return err
}

// takeShape prepares an instance whose type is known: it checks the names set
// on it and sizes its gates.
func (in *instance) takeShape(kind string) error {
	if in.typ.isInterface() || in.typ.isChannel() != (kind == "channel") {
		return fmt.Errorf("%s is a %s, not a %s", in.typ.name, in.typ.decl.Kind, kind)
	}
	if err := in.listFamilies(); err != nil {
		return err
	}
	if err := in.checkNames(); err != nil {
		return err
	}
	for _, g := range in.typ.gates {
		size, sizeScope := g.size, scope{self: in, lexical: in}
		for _, resized := range in.bodyGates() {
			if resized.Name == g.Name && resized.Size != nil {
				size, sizeScope.lexical = resized.Size, in.parent
			}
		}
		count, err := 1, error(nil)
		if size != nil {
			count, err = sizeScope.integer(size)
		} else if g.Vector {
			count = 0
		}
		if err != nil {
			return err
		}
		if count < 0 || count > MaxModules || !g.Vector && size != nil {
			return fmt.Errorf("gate %s cannot have the size %d", g.Name, count)
		}
		in.gateSizes = append(in.gateSizes, count)
	}
	return nil
}

func (in *instance) bodyGates() []*syntax.Gate {
	if in.body == nil {
		return nil
	}
	return in.body.Gates
}

// checkNames refuses settings, in NED or the scenario, for what the type lacks.
func (in *instance) checkNames() error {
	known := in.typ.paramNames()
	if in.body != nil {
		for _, p := range in.body.Params {
			if p.Property == nil && !isPattern(p.Name) && (p.Type != "" || in.typ.param(p.Name) < 0) {
				return in.bodySource.origin(p.Pos).Errorf("%s has no parameter %s%s", in.typ.name, p.Name, Suggest(p.Name, known))
			}
		}
		for _, g := range in.body.Gates {
			if in.typ.gate(g.Name) < 0 {
				return in.bodySource.origin(g.Pos).Errorf("%s has no gate %s", in.typ.name, g.Name)
			}
		}
	}
	if in.config == nil || in.config.Shape == Single && in.isSlot {
		return nil
	}
	if in.config.Shape != Mapping {
		return in.config.Origin.Errorf("expected the settings of a %s, as key: value", in.typ.name)
	}
	if known = append(known, in.familyNames()...); in.isSlot {
		known = append(known, TypeKey)
	}
	for _, item := range in.config.Items {
		if !slices.Contains(known, item.Name) {
			if in.parent == nil {
				known = append(known, in.planner.design.Reserved...)
			}
			return item.Origin.Errorf("%s has no parameter or submodule %s%s", in.typ.name, item.Name, Suggest(item.Name, known))
		}
	}
	return nil
}
