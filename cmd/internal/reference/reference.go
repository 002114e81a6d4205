// Package reference lays out the declarations of module types, for a terminal
// and as a Markdown page.
package reference

import (
	"slices"
	"strings"

	"github.com/passerby-sim/passerby/ned"
	"github.com/passerby-sim/passerby/ned/scenario"
)

// section is the types that fit one interface, or with none those that fit none.
type section struct {
	like  string
	types []*ned.Description
}

func (s section) title() string {
	if s.like == "" {
		return "Types that fill no slot"
	}
	return "Types like " + s.like
}

func sections(types []*ned.Description) (all []section) {
	for _, t := range types {
		if fitting := typesLike(t.Name, types); fitting != nil {
			all = append(all, section{t.Name, fitting})
		}
	}
	return append(all, section{"", typesLike("", types)})
}

func typesLike(like string, types []*ned.Description) (fitting []*ned.Description) {
	for _, t := range types {
		if !t.IsInterface() && (slices.Contains(t.Like, like) || like == "" && t.Like == nil) {
			fitting = append(fitting, t)
		}
	}
	return fitting
}

// row is a parameter as both layouts show it.
type row struct {
	name, kind, initial, key, help string
}

func rows(t *ned.Description) (all []row) {
	for _, p := range t.Params {
		r := row{p.Name, p.TypeName(), p.Default, scenario.SettingsKey(p), p.Help()}
		switch {
		case p.Required || p.Default != "":
		case p.List:
			r.initial = "[]"
		default:
			r.initial = `""`
		}
		all = append(all, r)
	}
	return all
}

// fact is a list that a type has besides its parameters.
type fact struct {
	label string
	items []string
}

func facts(t *ned.Description) []fact {
	var submodules, signals []string
	for _, sub := range t.Submodules {
		submodules = append(submodules, declaration(sub))
	}
	for _, signal := range t.Signals {
		signals = append(signals, signal.Name()+" ("+strings.TrimPrefix(signal.Payload().String(), "*")+")")
	}
	all := []fact{{"Submodules", submodules}, {"Gates", t.Gates}, {"Signals", signals}}
	return slices.DeleteFunc(all, func(f fact) bool { return f.items == nil })
}

func declaration(sub ned.Submodule) string {
	if sub.Vector {
		sub.Name += "[]"
	}
	if sub.Like == "" {
		return sub.Name + ": " + sub.Type
	}
	return sub.Name + ": <" + sub.Type + "> like " + sub.Like
}
