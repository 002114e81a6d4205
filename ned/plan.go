package ned

import (
	"errors"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"sort"

	"github.com/passerby-sim/passerby/kernel"
)

// Plan is a resolved module: all that is needed to build it, any number of
// times. It does not change.
type Plan struct {
	// Type is the qualified name of the module's type.
	Type string
	// TypeOrigin is where the type was chosen.
	TypeOrigin Origin
	Values     []Value
	Properties []Property
	Parts      []Part
	// Exceptions are the design's settings that prevail over its rules. Only
	// the network's plan has them.
	Exceptions []Exception

	name      string
	origin    Origin
	behaviour *Type
	params    reflect.Value // a pointer to the behaviour's struct
	inputs    []Input
	gates     []*kernel.GateSpec
	wires     []wire
	size      size
}

// size counts a module with everything inside it.
type size struct{ modules, gates int }

// plus adds so many of another size, and holds the sum to the limits.
func (s size) plus(count int, other size) (size, error) {
	sum := size{s.modules + count*other.modules, s.gates + count*other.gates}
	switch {
	case sum.modules > MaxModules:
		return s, fmt.Errorf("the network would have more than %d modules", MaxModules)
	case sum.gates > maxGates:
		return s, fmt.Errorf("the network would have more than %d gates", maxGates)
	}
	return sum, nil
}

// Value is a parameter's effective value, written as an expression.
type Value struct {
	Name, Text string
	Origin     Origin
}

// Signals lists those that the module's Go type declares.
func (p *Plan) Signals() []kernel.AnySignal {
	if p.behaviour == nil {
		return nil
	}
	return p.behaviour.Signals
}

// Input is a file that a parameter names.
type Input struct {
	File File
	// Setting holds the path as it was written; nil if a NED file gave it.
	Setting *Setting
}

// Inputs lists the files that the parameters of the module, and of those inside
// it, name. A file comes once for each place that names it.
func (p *Plan) Inputs() (inputs []Input) {
	for each := range p.Distinct() {
		inputs = append(inputs, each.inputs...)
	}
	return inputs
}

// Distinct yields the plan and those inside it, each once.
func (p *Plan) Distinct() iter.Seq[*Plan] {
	return func(yield func(*Plan) bool) {
		seen := map[*Plan]bool{}
		var visit func(*Plan) bool
		visit = func(each *Plan) bool {
			if seen[each] {
				return true
			}
			seen[each] = true
			return yield(each) && !slices.ContainsFunc(each.Parts, func(part Part) bool { return !visit(part.Plan) })
		}
		visit(p)
	}
}

// Property is an annotation in NED, such as @statistic[delay](record=mean).
type Property struct {
	Name, Index string
	Keys        map[string][]string
	Origin      Origin
}

// Part is a submodule, or a stretch of a vector whose elements share a plan.
type Part struct {
	Name string
	// First is the first index, or [kernel.Scalar].
	First, Count int
	Plan         *Plan
}

// wire is a connection between gates of the module and of its children.
type wire struct {
	from, to terminal
	channel  *kernel.Channel
}

type terminal struct {
	child int32 // position among the children; ownGate for the module itself
	gate  int32 // the gate's ID
}

const ownGate = -1

// Of finds the plan of a module within the network that p describes, or nil if
// the module was added while running.
func (p *Plan) Of(m *kernel.Module) *Plan {
	if m.Parent() == nil {
		return p
	}
	parent := p.Of(m.Parent())
	if parent == nil {
		return nil
	}
	parts := parent.Parts
	first := slices.IndexFunc(parts, func(part Part) bool { return part.Name == m.Name() })
	if first < 0 {
		return nil
	}
	parts = parts[first:]
	at := sort.Search(len(parts), func(i int) bool { return parts[i].Name != m.Name() || parts[i].First > m.Index() }) - 1
	if at < 0 || m.Index() >= parts[at].First+parts[at].Count {
		return nil
	}
	return parts[at].Plan
}

// explainStart gives an error from Start the place of its module or parameter.
func (p *Plan) explainStart(err error) error {
	if failure, ok := errors.AsType[*kernel.Error](err); ok {
		if plan := p.Of(failure.Module); plan != nil {
			return plan.explain(failure.Module, failure.Err)
		}
	}
	return err
}

func (p *Plan) explain(m *kernel.Module, err error) error {
	invalid, ok := errors.AsType[*ParamError](err)
	if !ok {
		return p.origin.Errorf("%s (%s): %w", m.Path(), p.Type, err)
	}
	var origin Origin
	for _, v := range p.Values {
		if v.Name == invalid.Param {
			origin = v.Origin
		}
	}
	if failure, ok := errors.AsType[*openError](err); ok {
		for _, input := range p.inputs {
			if input.File.Path == failure.path && input.Setting != nil {
				origin = input.Setting.Origin // one item of a list
			}
		}
	}
	return p.blame(invalid.Param, origin).Errorf("%w", invalid.Err)
}

// blame points at the module's own place for a parameter that nobody set.
func (p *Plan) blame(param string, origin Origin) Origin {
	if origin.File == "" {
		origin = p.origin
		origin.Key = qualify(origin.Key, param)
	}
	return origin
}
