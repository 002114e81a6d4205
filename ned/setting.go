package ned

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Origin is where a value was written.
type Origin struct {
	// File is the file's name, or a flag such as "--set"; empty for a default.
	File         string
	Line, Column int
	// Key is the name that the file gives the value.
	Key string
	// Dir is the folder that relative paths in the value start from.
	Dir string
	// FS holds that folder; nil is the operating system's.
	FS fs.FS
}

// Place is "file:line:column", as far as they are known.
func (o Origin) Place() string {
	switch {
	case o.Line == 0:
		return o.File
	case o.Column == 0:
		return fmt.Sprintf("%s:%d", o.File, o.Line)
	}
	return fmt.Sprintf("%s:%d:%d", o.File, o.Line, o.Column)
}

// Errorf blames the value written here. An error that already has an origin
// is closer to the cause and is returned as it is.
func (o Origin) Errorf(format string, args ...any) error {
	err := fmt.Errorf(format, args...)
	if located, ok := errors.AsType[*Error](err); ok {
		return located
	}
	return &Error{o, err}
}

// Error is a fault in the user's input.
type Error struct {
	Origin Origin
	Err    error
}

func (e *Error) Error() string {
	parts := []string{e.Origin.Place(), e.Origin.Key, e.Err.Error()}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ": ")
}

func (e *Error) Unwrap() error { return e.Err }

// Shape tells the three forms of a Setting apart.
type Shape uint8

// A setting is one value, a list, or a mapping from names.
const (
	Single Shape = iota
	List
	Mapping
)

// Setting is a tree of configuration. The mapping for a module holds its
// parameters, its submodules and, in a slot, the key "type". A single value in
// place of that mapping is the type; a list gives the elements of a vector.
//
// The text of a parameter is a NED expression, unless the parameter is a string
// or a file: those are taken as they stand.
type Setting struct {
	// Name is the key within the enclosing mapping.
	Name   string
	Shape  Shape
	Text   string
	Items  []*Setting
	Origin Origin
	// Layer counts from 1 and is higher for a later file or override. A setting
	// that code has made has none.
	Layer int
}

// CompareLayers is positive if a lies over b. What has no layer lies over all.
func CompareLayers(a, b *Setting) int {
	return cmp.Compare(cmp.Or(a.Layer, math.MaxInt), cmp.Or(b.Layer, math.MaxInt))
}

// TypeKey is the key that chooses the type for a slot.
const TypeKey = "type"

// Get finds a key of a mapping, or returns nil. The receiver may be nil.
func (s *Setting) Get(name string) *Setting {
	if s == nil || s.Shape != Mapping {
		return nil
	}
	for _, item := range s.Items {
		if item.Name == name {
			return item
		}
	}
	return nil
}

// Put adds a key to a mapping, or replaces it.
func (s *Setting) Put(name string, value *Setting) {
	value.Name = name
	if old := s.Get(name); old != nil {
		*old = *value
	} else {
		s.Items = append(s.Items, value)
	}
}

// Suggest returns "; did you mean X?" for the [Nearest] name, or "".
func Suggest(wrong string, known []string) string {
	if near := Nearest(wrong, known); near != "" {
		return "; did you mean " + near + "?"
	}
	return ""
}

// Nearest finds the known name that a wrong one is a likely slip for, or "".
func Nearest(wrong string, known []string) string {
	best, least := "", len(wrong)/3+2
	for _, name := range slices.Sorted(slices.Values(known)) {
		if len(wrong) > 2*len(name)+4 {
			continue
		}
		distance := levenshtein.ComputeDistance(strings.ToLower(wrong), strings.ToLower(name))
		// On a tie the same length suggests two letters swapped.
		if distance < least || distance == least && best != "" && len(name) == len(wrong) && len(best) != len(wrong) {
			best, least = name, distance
		}
	}
	return best
}
