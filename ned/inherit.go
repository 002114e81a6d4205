package ned

import (
	"slices"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/ned/internal/syntax"
)

// paramDecl is a parameter of a type, declared in NED or in Go.
type paramDecl struct {
	name     string
	nedKind  string // "double", "int" and so on; empty if declared in Go
	unit     string
	volatile bool
	inGo     *Param
	origin   Origin
}

func (d *paramDecl) textual() bool {
	return d.nedKind == "string" || d.inGo != nil && d.inGo.Textual()
}

// gateDecl is a gate or gate vector of a type.
type gateDecl struct {
	kernel.GateSpec
	halves []*kernel.GateSpec
	size   *syntax.Expr
	loose  bool // may stay unconnected
	origin Origin
}

var directions = map[string]kernel.Direction{"input": kernel.Input, "output": kernel.Output, "inout": kernel.Inout}

func (t *nedType) param(name string) int {
	return slices.IndexFunc(t.params, func(d *paramDecl) bool { return d.name == name })
}

func (t *nedType) gate(name string) int {
	return slices.IndexFunc(t.gates, func(d *gateDecl) bool { return d.Name == name })
}

// complete gathers what a type declares and inherits.
func (l *library) complete(t *nedType) error {
	if t.completing {
		return t.origin().Errorf("%s inherits from itself", t.name)
	}
	if t.lineage != nil {
		return nil
	}
	t.completing = true
	whole := *t // a failure leaves t as it was
	err := l.gather(&whole, t)
	if err == nil {
		*t = whole
	}
	t.completing = false
	return err
}

func (l *library) gather(t, self *nedType) error {
	if t.goType != nil {
		t.lineage = []*nedType{self}
		return l.adopt(t, t.goType)
	}
	if len(t.decl.Extends) > 1 && !t.isInterface() {
		return t.origin().Errorf("%s can extend only one type", t.name)
	}
	for _, name := range t.decl.Extends {
		base, err := l.lookUp(name, self)
		if err != nil {
			return err
		}
		if base.isChannel() != t.isChannel() || base.isInterface() != t.isInterface() || t.decl.Kind == "simple" && base.decl.Kind != "simple" {
			return t.source.origin(name.Pos).Errorf("a %s cannot extend the %s %s", t.decl.Kind, base.decl.Kind, base.name)
		}
		if len(t.lineage)+len(base.lineage) >= MaxDepth {
			return t.origin().Errorf("%s has more than %d base types", t.name, MaxDepth)
		}
		t.lineage, t.behaviour = append(t.lineage, base.lineage...), base.behaviour
		t.interfaces = append(t.interfaces, base.interfaces...)
		t.params, t.gates = append(t.params, base.params...), append(t.gates, base.gates...)
	}
	t.lineage = append(t.lineage, self)
	if t.isInterface() {
		t.interfaces = append(t.interfaces, self)
	}
	if sections := t.decl.Submodules != nil || t.decl.Connections != nil; sections && t.decl.Kind != "module" && t.decl.Kind != "network" {
		return t.origin().Errorf("a %s cannot have submodules or connections", t.decl.Kind)
	}
	if err := l.findBehaviour(t); err != nil {
		return err
	}
	if err := t.declareParams(); err != nil {
		return err
	}
	if err := t.declareGates(t.decl.Body.Gates, t.source); err != nil {
		return err
	}
	return l.checkLikes(t, self)
}

// findBehaviour links a NED type to the Go type named by @class or, for a
// simple module that inherits none, by its own name.
func (l *library) findBehaviour(t *nedType) error {
	name := syntax.Find(t.decl.Body.Properties(), "class").Text()
	if name == "" && t.decl.Kind == "simple" && t.behaviour == nil {
		name = t.decl.Name
	}
	if name == "" {
		return nil
	}
	goType := l.catalog.Type(name)
	if goType == nil {
		return t.origin().Errorf("%s needs a Go type named %s, and none is registered", t.name, name)
	}
	return l.adopt(t, goType)
}

// adopt gives t the behaviour, parameters and gates of a Go type.
func (l *library) adopt(t *nedType, goType *Type) error {
	t.behaviour = goType
	for _, p := range goType.Params {
		decl := &paramDecl{name: p.Name, unit: p.Unit, volatile: p.Kind == VolatileParam, inGo: p}
		if at := t.param(p.Name); at >= 0 {
			t.params[at] = decl
		} else {
			t.params = append(t.params, decl)
		}
	}
	if goType.Like != "" {
		like := l.types[goType.Like]
		if like == nil || !like.isInterface() {
			return Origin{}.Errorf("type %s is like %s, which is no interface", goType.Name, goType.Like)
		}
		if err := l.complete(like); err != nil {
			return err
		}
		t.interfaces = append(t.interfaces, like.interfaces...)
		for _, g := range like.gates {
			if t.gate(g.Name) < 0 {
				t.gates = append(t.gates, g)
			}
		}
	}
	if goType.Gates == "" {
		return nil
	}
	s, err := parseSource(File{Path: "gates of " + goType.Name}, "simple T { gates: "+goType.Gates+" }")
	if err != nil {
		return err
	}
	return t.declareGates(s.types[0].Body.Gates, s)
}

func (t *nedType) declareParams() error {
	for _, p := range t.decl.Body.Params {
		at, origin := t.param(p.Name), t.source.origin(p.Pos)
		switch {
		case p.Property != nil || isPattern(p.Name):
		case p.Type == "" && at < 0:
			return origin.Errorf("%s has no parameter %s%s", t.name, p.Name, Suggest(p.Name, t.paramNames()))
		case p.Type != "" && at >= 0 && t.params[at].inGo == nil:
			return origin.Errorf("parameter %s is already declared at %s", p.Name, t.params[at].origin.Place())
		case at < 0:
			unit := syntax.Find(slices.Concat(p.Properties, p.After), "unit").Text()
			t.params = append(t.params, &paramDecl{name: p.Name, nedKind: p.Type, unit: unit, volatile: p.Volatile, origin: origin})
		}
	}
	return nil
}

func (t *nedType) paramNames() (names []string) {
	for _, d := range t.params {
		names = append(names, d.name)
	}
	return names
}

func (t *nedType) gateNames() (names []string) {
	for _, d := range t.gates {
		names = append(names, d.Name)
	}
	return names
}

func (t *nedType) declareGates(gates []*syntax.Gate, s *source) error {
	for _, g := range gates {
		at := t.gate(g.Name)
		decl := gateDecl{GateSpec: kernel.GateSpec{Name: g.Name, Direction: directions[g.Direction], Vector: g.Vector}}
		switch {
		case at >= 0 && (g.Direction == "" || decl.GateSpec == t.gates[at].GateSpec):
			decl = *t.gates[at]
		case at >= 0:
			return s.origin(g.Pos).Errorf("gate %s is already declared differently", g.Name)
		case g.Direction == "":
			return s.origin(g.Pos).Errorf("%s has no gate %s", t.name, g.Name)
		default:
			decl.halves = decl.Halves()
			at, t.gates = len(t.gates), append(t.gates, nil)
		}
		if g.Size != nil {
			decl.size = g.Size
		}
		decl.loose = decl.loose || isLoose(g)
		decl.origin = s.origin(g.Pos)
		t.gates[at] = &decl
	}
	return nil
}

func isLoose(g *syntax.Gate) bool {
	return syntax.Find(g.Properties, "loose") != nil || syntax.Find(g.Properties, "directIn") != nil
}

// checkLikes holds a type to the interfaces that it claims.
func (l *library) checkLikes(t, self *nedType) error {
	for _, name := range t.decl.Like {
		like, err := l.lookUp(name, self)
		if err != nil {
			return err
		}
		origin := t.source.origin(name.Pos)
		if !like.isInterface() {
			return origin.Errorf("%s is no interface", like.name)
		}
		for _, p := range like.params {
			if t.param(p.name) < 0 {
				return origin.Errorf("%s lacks the parameter %s of %s", t.name, p.name, like.name)
			}
		}
		for _, g := range like.gates {
			if at := t.gate(g.Name); at < 0 || t.gates[at].GateSpec != g.GateSpec {
				return origin.Errorf("%s lacks the gate %s as %s declares it", t.name, g.Name, like.name)
			}
		}
		t.interfaces = append(t.interfaces, like.interfaces...)
	}
	return nil
}
