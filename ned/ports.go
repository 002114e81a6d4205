package ned

import (
	"fmt"
	"slices"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/ned/internal/syntax"
)

// halves is a set of the directions of a gate.
type halves uint8

const (
	inHalf     halves = 1 << kernel.Input
	outHalf    halves = 1 << kernel.Output
	bothHalves        = inHalf | outHalf
)

func (d *gateDecl) directions() halves {
	if d.Direction == kernel.Inout {
		return bothHalves
	}
	return 1 << d.Direction
}

// ports tracks which gates of one module are connected, on one side.
type ports struct {
	typ     *nedType
	vectors []portVector // by declaration
}

type portVector struct {
	taken []halves
	first [12]halves        // holds taken while it is short
	free  [bothHalves]int32 // for each set of halves: no earlier element has it free
}

func newPorts(in *instance) ports {
	p := ports{typ: in.typ, vectors: make([]portVector, len(in.gateSizes))}
	for i, size := range in.gateSizes {
		v := &p.vectors[i]
		v.taken = append(v.first[:0], make([]halves, size)...)
	}
	return p
}

func (f *family) portsOf(i int) *ports {
	if f.ports == nil {
		f.ports = make([]ports, f.count)
	}
	if f.ports[i].typ == nil {
		f.ports[i] = newPorts(f.runOf(i))
	}
	return &f.ports[i]
}

// gateSizeNow counts the elements of a gate vector, with those that "++" has
// added so far.
func (in *instance) gateSizeNow(decl int) int {
	if in.parent != nil {
		// Only a reference to one element knows which element's gates are meant.
		if f, i := in.parent.family(in.name), max(in.index, 0); f != nil && f.ports != nil && f.byIndex[i] == in {
			return len(f.portsOf(i).vectors[decl].taken)
		}
	}
	return in.gateSizes[decl]
}

func (p *ports) appendSizes(sizes []int) []int {
	for i := range p.vectors {
		sizes = append(sizes, len(p.vectors[i].taken))
	}
	return sizes
}

// firstFree is the element that "++" means; it may be one past the end.
func (v *portVector) firstFree(wanted halves) int {
	free := &v.free[wanted-1]
	for int(*free) < len(v.taken) && v.taken[*free]&wanted != 0 {
		*free++
	}
	return int(*free)
}

// id is the [kernel.Gate.ID] that a gate will get, once all sizes are final.
func (p *ports) id(s socket) int32 {
	id := int(s.index)
	for i := range s.decl {
		id += len(p.vectors[i].taken) * len(p.typ.gates[i].halves)
	}
	if p.typ.gates[s.decl].Direction == kernel.Inout && s.halves == outHalf {
		id += len(p.vectors[s.decl].taken)
	}
	return int32(id)
}

// firstLoose names a gate that should be connected and is not, or returns "".
func (p *ports) firstLoose(annotated []*syntax.Gate) string {
	for i, v := range p.vectors {
		decl := p.typ.gates[i]
		loose := decl.loose || slices.ContainsFunc(annotated, func(g *syntax.Gate) bool { return g.Name == decl.Name && isLoose(g) })
		for index, taken := range v.taken {
			switch {
			case loose || taken == decl.directions():
			case decl.Vector:
				return fmt.Sprintf("%s[%d]", decl.Name, index)
			default:
				return decl.Name
			}
		}
	}
	return ""
}
