package ned

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/ned/internal/syntax"
)

// Description is all that Go and NED declare of a module type or interface.
type Description struct {
	Name string
	// Kind is the NED keyword: simple, module, network or moduleinterface.
	Kind string
	Doc  string
	// Like names the interfaces whose slots the type fits.
	Like []string
	// Params leaves out those that NED fixes.
	Params []*Param
	// Gates are written as in NED: "inout port[]".
	Gates      []string
	Signals    []kernel.AnySignal
	Submodules []Submodule
}

// IsInterface tells the kinds of slot from the types that fill them.
func (d *Description) IsInterface() bool { return d.Kind == "moduleinterface" }

// Submodule describes a part of a compound type.
type Submodule struct {
	Name   string
	Vector bool
	// Like is the interface of a slot, or empty.
	Like string
	// Type is the submodule's type. For a slot it is the default, and may be empty.
	Type string
}

// Describe lists the module types and their interfaces by name.
func (c *Catalog) Describe() (all []*Description, _ error) {
	l, err := newLibrary(c, nil)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(l.types)) {
		if t := l.types[name]; !t.isChannel() {
			d, err := l.describe(t)
			if err != nil {
				return nil, err
			}
			all = append(all, d)
		}
	}
	return all, nil
}

func (l *library) describe(t *nedType) (*Description, error) {
	if err := l.complete(t); err != nil {
		return nil, err
	}
	d := &Description{Name: t.name, Kind: t.decl.Kind, Doc: t.source.commentAbove(t.decl.Pos.Offset)}
	if t.behaviour != nil {
		if d.Signals = t.behaviour.Signals; d.Doc == "" || t.behaviour.Name == t.name {
			d.Doc = strings.TrimSpace(t.behaviour.Doc + " " + d.Doc)
		}
	}
	for _, like := range t.interfaces {
		if like != t && !slices.Contains(d.Like, like.name) {
			d.Like = append(d.Like, like.name)
		}
	}
	for _, decl := range t.params {
		if p, settable := t.describeParam(decl); settable {
			d.Params = append(d.Params, p)
		}
	}
	for _, g := range t.gates {
		d.Gates = append(d.Gates, g.String())
	}
	for _, base := range t.lineage {
		for _, sub := range base.decl.Submodules {
			named, err := l.lookUp(sub.Type.Name, base)
			if err != nil {
				return nil, err
			}
			described := Submodule{Name: sub.Name, Vector: sub.Size != nil, Type: named.name}
			if sub.Type.Slot {
				choice, _ := sub.Type.Choice.Default()
				described.Like, described.Type = named.name, base.source.textOf(choice)
			}
			d.Submodules = append(d.Submodules, described)
		}
	}
	return d, nil
}

var kindsInNED = map[string]ParamKind{"bool": BoolParam, "int": IntParam, "double": FloatParam, "string": StringParam}

func (t *nedType) describeParam(decl *paramDecl) (_ *Param, settable bool) {
	kind, known := kindsInNED[decl.nedKind]
	if !known || decl.volatile {
		kind = VolatileParam
	}
	p := Param{Name: decl.name, Kind: kind, Unit: decl.unit, Required: true, Tag: `one:"-"`}
	if decl.inGo != nil {
		p = *decl.inGo
	}
	for _, base := range t.lineage {
		for _, written := range base.decl.Body.Params {
			if written.Name != decl.name {
				continue
			}
			p.Doc = cmp.Or(base.source.commentBeside(written.Pos.Offset), p.Doc)
			if value, isDefault := written.Value.Default(); isDefault {
				p.Default, p.Required = base.source.textOf(value), false
			} else if value != nil {
				return nil, false
			}
		}
	}
	return &p, true
}

func (d *gateDecl) String() string {
	text := [...]string{kernel.Input: "input ", kernel.Output: "output ", kernel.Inout: "inout "}[d.Direction] + d.Name
	if d.Vector {
		text += "[]"
	}
	return text
}

// textOf gives an expression, which may be nil, as a scenario would write it.
func (s *source) textOf(e *syntax.Expr) string {
	switch {
	case e == nil:
		return ""
	case e.First.String != nil && e.Rest == nil:
		return syntax.Unquote(*e.First.String)
	}
	return strings.TrimSpace(s.text[e.Pos.Offset:e.EndPos.Offset])
}

// commentAbove joins the comment lines that end just before a declaration.
func (s *source) commentAbove(offset int) (text string) {
	lines := strings.Split(s.text[:offset], "\n")
	for _, line := range slices.Backward(lines[:len(lines)-1]) {
		comment, isComment := strings.CutPrefix(strings.TrimSpace(line), "//")
		if !isComment {
			break
		}
		text = strings.TrimSpace(strings.TrimSpace(comment) + " " + text)
	}
	return text
}

var trailingComment = regexp.MustCompile(`^.*?;[ \t]*//(.*)`)

// commentBeside is the comment that ends the line of a declaration.
func (s *source) commentBeside(offset int) string {
	if found := trailingComment.FindStringSubmatch(s.text[offset:]); found != nil {
		return strings.TrimSpace(found[1])
	}
	return ""
}
