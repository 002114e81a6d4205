package ned

import (
	"fmt"

	"github.com/passerby-sim/passerby/kernel"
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
	free  int // no earlier element is free
}

func newPorts(in *instance) *ports {
	p := &ports{typ: in.typ, vectors: make([]portVector, len(in.gateSizes))}
	for i, size := range in.gateSizes {
		p.vectors[i].taken = make([]halves, size)
	}
	return p
}

func (f *family) portsOf(i int) *ports {
	if f.ports == nil {
		f.ports = make([]*ports, f.count)
	}
	if f.ports[i] == nil {
		f.ports[i] = newPorts(f.runOf(i))
	}
	return f.ports[i]
}

func (p *ports) sizes() []int {
	sizes := make([]int, len(p.vectors))
	for i, v := range p.vectors {
		sizes[i] = len(v.taken)
	}
	return sizes
}

// firstFree is the element that "++" means; it may be one past the end.
func (v *portVector) firstFree() int {
	for v.free < len(v.taken) && v.taken[v.free] != 0 {
		v.free++
	}
	return v.free
}

// id is the [kernel.Gate.ID] that a gate will get, once all sizes are final.
func (p *ports) id(decl, index int, half halves) int32 {
	for i, v := range p.vectors[:decl] {
		index += len(v.taken) * len(p.typ.gates[i].halves)
	}
	if p.typ.gates[decl].Direction == kernel.Inout && half == outHalf {
		index += len(p.vectors[decl].taken)
	}
	return int32(index)
}

// firstLoose names a gate that should be connected and is not, or returns "".
func (p *ports) firstLoose() string {
	for i, v := range p.vectors {
		decl := p.typ.gates[i]
		for index, taken := range v.taken {
			switch {
			case decl.loose || taken == decl.directions():
			case decl.Vector:
				return fmt.Sprintf("%s[%d]", decl.Name, index)
			default:
				return decl.Name
			}
		}
	}
	return ""
}
