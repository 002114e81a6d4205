package ned

import (
	"math"
	"sort"
	"strconv"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/ned/internal/syntax"
)

// family is a submodule of an instance: one module, or a vector of them.
type family struct {
	owner    *instance
	position int32 // among the owner's families
	name     string
	origin   Origin
	config   *Setting
	// Either NED declares it, within a type, or the design adds it.
	decl   *syntax.Submodule
	within *nedType
	group  *Group

	count   int // -1 until known, -2 while being worked out
	byIndex map[int]*instance
	// runs are the first elements of stretches that have the same type and
	// the same declared gates.
	runs  []*instance
	ports []ports // by element; zero until a connection touches it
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
	if all != nil {
		in.familyByName = make(map[string]*family, len(all))
	}
	for _, f := range all {
		if earlier := in.family(f.name); earlier != nil {
			return f.origin.Errorf("the name %s is already taken at %s", f.name, earlier.origin.Place())
		}
		if in.typ.param(f.name) >= 0 {
			return f.origin.Errorf("the name %s is already taken by a parameter of %s", f.name, in.typ.name)
		}
		f.owner, f.position, f.count = in, int32(len(in.families)), countUnknown
		in.families, in.familyByName[f.name] = append(in.families, f), f
	}
	return nil
}

func (in *instance) family(name string) *family { return in.familyByName[name] }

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
			return &Setting{Text: strconv.Itoa(len(f.config.Items)), Origin: f.config.Origin, Layer: f.config.Layer}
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
	size, err := f.findSize()
	if f.count = size; err != nil {
		f.count = countUnknown
	}
	return size, err
}

func (f *family) findSize() (int, error) {
	size, origin, err := 1, f.sizeOrigin(), error(nil)
	if f.group != nil {
		size = f.group.Count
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
	return size, nil
}

// sizeIfPresent is 0 for a submodule, or a whole vector, that is left out.
func (f *family) sizeIfPresent() (int, error) {
	size, err := f.size()
	if size == 0 || f.isVector() && (f.decl == nil || f.decl.Condition == nil) {
		return size, err
	}
	if first, known := f.byIndex[0]; known && first == nil && f.isVector() {
		return size, nil // the element itself is asking
	}
	first, err := f.exactly(0)
	if err != nil || first.typ == nil && (size == 1 || first.sameUntil >= size) {
		return 0, err
	}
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
	if f.byIndex[i] = in; err != nil {
		delete(f.byIndex, i)
	}
	return in, err
}

// findRuns chooses the type of every element.
func (f *family) findRuns() error {
	count, err := f.size()
	if err != nil {
		return err
	}
	var least size // refused before connections make room for the gates
	for i := 0; i < count; {
		in, err := f.newElement(i)
		if err != nil {
			return err
		}
		until := min(max(in.sameUntil, i+1), count)
		if least, err = least.plus(until-i, in.ownSize()); err != nil {
			return f.sizeOrigin().Errorf("%w", err)
		}
		f.runs, i = append(f.runs, in), until
	}
	return nil
}

func (f *family) sizeOrigin() Origin {
	if f.group != nil {
		return f.group.CountOrigin
	}
	return f.origin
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
		err = in.chooseType(nil, nil, f.group.Type)
	} else {
		in.body, in.bodySource = &f.decl.Body, f.within.source
		err = in.findTypeIf(f.decl.Condition, f.decl.Type, f.within)
	}
	if err == nil && in.typ != nil {
		err = in.takeShape("module")
	}
	if err != nil {
		return nil, f.origin.Errorf("%w", err)
	}
	return in, nil
}
