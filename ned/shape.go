package ned

import (
	"fmt"
	"slices"

	"github.com/passerby-sim/passerby/ned/internal/syntax"
)

// findTypeIf is findType for a submodule that a condition may leave out. Its
// slot then needs no type, unless the condition asks for it.
func (in *instance) findTypeIf(condition *syntax.Expr, ref *syntax.TypeRef, within *nedType) error {
	typeErr := in.findType(ref, within)
	if condition == nil || typeErr != nil && !ref.Slot {
		return typeErr
	}
	wanted, err := scope{self: in, lexical: in.parent}.boolean(condition)
	switch {
	case typeErr != nil && (wanted || in.typeAsked || err != nil):
		return typeErr
	case err != nil:
		return within.source.origin(condition.Pos).Errorf("%w", err)
	case !wanted:
		in.typ = nil
	}
	return nil
}

// findType resolves the type as NED gives it: by name, or as a slot.
func (in *instance) findType(ref *syntax.TypeRef, within *nedType) error {
	named, err := in.planner.library.lookUp(ref.Name, within)
	if in.isSlot = ref.Slot; err != nil || !ref.Slot {
		in.typ = named
		return err
	}
	if !named.isInterface() {
		return within.source.origin(ref.Name.Pos).Errorf("%s is no interface", named.name)
	}
	written, err := in.written("typename")
	if err != nil {
		return err
	}
	if ref.Choice != nil {
		written = slices.Insert(written, 0, nedAssignment(ref.Choice, scope{in, in.parent, in.loops}, within.source))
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
		return in.untyped(slot)
	case chosen == nil:
		chosen = in.fromScenario(&Setting{Text: fallback})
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
	} else if setting == nil && in.config != nil && len(in.config.Items) > 0 {
		return in.untyped(slot) // or else its settings would be lost in silence
	}
	return err
}

func (in *instance) untyped(slot *nedType) error {
	return in.blame().Errorf("%s needs a type%s", in.path(), in.planner.library.suggestFor("", slot))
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
		size, sizeScope, origin := g.size, scope{self: in, lexical: in}, g.origin
		for _, resized := range in.bodyGates() {
			if resized.Name == g.Name && resized.Size != nil {
				size, sizeScope.lexical, origin = resized.Size, in.parent, in.bodySource.origin(resized.Pos)
			}
		}
		count, err := 1, error(nil)
		if size != nil {
			count, err = sizeScope.integer(size)
		} else if g.Vector {
			count = 0
		}
		if err != nil {
			return origin.Errorf("%w", err)
		}
		if count < 0 || count > MaxModules || !g.Vector && size != nil {
			return origin.Errorf("gate %s cannot have the size %d", g.Name, count)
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
		if slices.Contains(known, item.Name) {
			continue
		}
		hint := Suggest(item.Name, slices.Concat(known, in.reservedKeys()))
		err := item.Origin.Errorf("%s has no parameter or submodule %s%s", in.typ.name, item.Name, hint)
		if err = in.planner.tolerate(err); err != nil {
			return err
		}
	}
	return nil
}

func (in *instance) reservedKeys() []string {
	if in.parent == nil {
		return in.planner.design.Reserved
	}
	if f := in.parent.family(in.name); f != nil && f.group != nil {
		return f.group.Reserved
	}
	return nil
}

// ownSize leaves out what is inside the instance.
func (in *instance) ownSize() size {
	own := size{modules: 1}
	for i, count := range in.gateSizes {
		own.gates += count * len(in.typ.gates[i].halves)
	}
	return own
}
