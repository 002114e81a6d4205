package ned

import (
	"github.com/passerby-sim/passerby/ned/internal/expr"
	"github.com/passerby-sim/passerby/ned/internal/syntax"
)

// loopVariable is a list of the for loops in force, innermost first.
type loopVariable struct {
	name  string
	value int
	reads int
	outer *loopVariable
	// indices has the expressions of the loop's body; nil for those that have
	// to be evaluated in full.
	indices map[*syntax.Expr]expr.Index
}

// Variable implements expr.Loops.
func (s scope) Variable(name string) *int {
	if v := s.loop(name); v != nil {
		return &v.value
	}
	return nil
}

// index is integer, quickly, for the names of a connection within a loop.
func (s scope) index(e *syntax.Expr) (int, error) {
	if s.loops == nil {
		return s.integer(e)
	}
	compiled, known := s.loops.indices[e]
	if !known {
		compiled = expr.CompileIndex(e, s)
		s.loops.indices[e] = compiled
	}
	if compiled != nil {
		if whole, ok := compiled(); ok {
			return int(whole), nil
		}
	}
	return s.integer(e)
}

func (s scope) loop(name string) *loopVariable {
	v := s.loops
	for v != nil && v.name != name {
		v = v.outer
	}
	return v
}

func (v *loopVariable) totalReads() (reads int) {
	for ; v != nil; v = v.outer {
		reads += v.reads
	}
	return reads
}
