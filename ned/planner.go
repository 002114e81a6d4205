package ned

import (
	"slices"
	"strconv"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/ned/internal/syntax"
)

// Limits on a network, far above real use. They turn a slip into a quick error.
const (
	MaxModules     = 20_000_000
	MaxDepth       = 100
	MaxConnections = 50_000_000 // also counts loop iterations that connect nothing
	maxGates       = 200_000_000
	maxInstances   = 10_000_000 // modules that have to be planned one by one
)

// Design says which network to build and how to configure it.
type Design struct {
	// Files are NED files besides the registered ones.
	Files []File
	// Network is the name of the top module's type.
	Network *Setting
	// Settings is the mapping for the top module.
	Settings *Setting
	// Reserved are keys beside those of Settings that the caller has dealt with.
	// They only serve to suggest what a wrong key may have meant.
	Reserved []string
	// Groups are added to the top module, after its own submodules.
	Groups []*Group
	// Rules set parameters by pattern, over Settings of the same or a lower
	// layer. The first match wins.
	Rules []*Rule
	// Seed decides the parameters that are drawn at random.
	Seed int64
}

// Group is a vector of modules with the same settings.
type Group struct {
	Name        string
	Count       int
	CountOrigin Origin
	// Type applies unless Settings names one.
	Type     string
	Settings *Setting
	// Reserved is as in [Design].
	Reserved []string
}

// planner holds what is shared while one design is resolved.
type planner struct {
	design      *Design
	library     *library
	patterns    map[*syntax.Param]Pattern
	expressions expressions
	rulesFor    map[string][]int // by the name of a parameter: those whose last step matches it
	ruleUsed    []bool
	exceptions  map[string]*Setting
	faults      Faults
	instances   int
	wirings     int
}

// Plan resolves a design. Each fault in it comes back as an [*Error].
func (c *Catalog) Plan(d *Design) (*Plan, error) {
	l, err := newLibrary(c, d.Files)
	if err != nil {
		return nil, err
	}
	p := &planner{
		design: d, library: l, patterns: map[*syntax.Param]Pattern{}, expressions: expressions{},
		ruleUsed: make([]bool, len(d.Rules)), rulesFor: map[string][]int{}, exceptions: map[string]*Setting{},
	}
	plan, err := p.planNetwork()
	if p.faults.Add(err); p.faults.Err() == nil {
		p.checkRulesUsed()
	}
	if err := p.faults.Err(); err != nil {
		return nil, err
	}
	plan.Exceptions = p.listExceptions()
	return plan, nil
}

func (p *planner) planNetwork() (_ *Plan, err error) {
	name := p.design.Network
	network := &instance{planner: p, index: kernel.Scalar, config: p.design.Settings}
	if network.typ, err = p.library.choose(name.Text, nil, name.Origin); err != nil {
		return nil, err
	}
	network.name, network.origin = network.typ.decl.Name, network.typ.origin()
	if err := network.takeShape("module"); err != nil {
		return nil, name.Origin.Errorf("%w", err)
	}
	return network.plan()
}

// tolerate notes a fault and lets planning go on to find others, until there
// are enough.
func (p *planner) tolerate(err error) error {
	if p.faults.Add(err); p.faults.Full() {
		return err
	}
	return nil
}

func (p *planner) pattern(assigned *syntax.Param, s *source) (Pattern, error) {
	if p.patterns[assigned] == nil {
		pattern, err := ParsePattern(assigned.Name)
		if err != nil {
			return nil, s.origin(assigned.Pos).Errorf("%w", err)
		}
		p.patterns[assigned] = pattern
	}
	return p.patterns[assigned], nil
}

func (p *planner) admit(in *instance) error {
	depth := 0
	for each := in; each != nil; each = each.parent {
		depth++
	}
	if depth > MaxDepth {
		return in.origin.Errorf("%s contains itself, or modules nest more than %d deep", in.parent.typ.name, MaxDepth)
	}
	if p.instances++; p.instances > maxInstances {
		return in.origin.Errorf("more than %d modules differ from one another", maxInstances)
	}
	return nil
}

// plan works out everything inside an instance whose gates have their sizes.
func (in *instance) plan() (*Plan, error) {
	plan := &Plan{Type: in.typ.name, TypeOrigin: in.typeOrigin, name: in.typ.decl.Name, behaviour: in.typ.behaviour, origin: in.blame(), size: in.ownSize()}
	if plan.behaviour != nil {
		plan.params = plan.behaviour.newParams()
	}
	for _, decl := range in.typ.params {
		if err := in.planner.tolerate(in.planParam(plan, decl)); err != nil {
			return nil, err
		}
	}
	for i, g := range in.typ.gates {
		for _, half := range g.halves {
			plan.gates = append(plan.gates, slices.Repeat([]*kernel.GateSpec{half}, in.gateSizes[i])...)
		}
	}
	plan.Properties = in.properties()
	var untyped error
	for _, f := range in.families {
		if err := f.findRuns(); err != nil {
			in.planner.faults.Add(untyped)
			untyped = err
		}
	}
	if untyped != nil {
		return nil, untyped
	}
	wiring, err := in.connect()
	if err != nil {
		return nil, err
	}
	for _, f := range in.families {
		if err := in.planner.tolerate(f.planElements(plan)); err != nil {
			return nil, err
		}
	}
	if in.planner.faults.list == nil {
		plan.wires = wiring.wires(plan)
	}
	return plan, nil
}

func (in *instance) properties() (properties []Property) {
	for body := range in.bodies() {
		for _, p := range body.Properties() {
			properties = append(properties, Property{p.Name, p.Index, p.Keys(), body.source.origin(p.Pos)})
		}
	}
	return properties
}

func (in *instance) planParam(plan *Plan, decl *paramDecl) error {
	if decl.inGo == nil {
		// A parameter that only NED knows may stay unset until it is read.
		if chosen, err := in.assignmentFor(decl); chosen == nil && err == nil {
			return nil
		}
	}
	v, err := in.value(decl.name)
	if err != nil {
		return in.blame().Errorf("%w", err)
	}
	if decl.inGo != nil && slices.Contains(plan.behaviour.Params, decl.inGo) {
		if err := decl.inGo.decode(v, plan.params.Elem()); err != nil {
			return plan.blame(decl.name, v.origin).Errorf("%w", err)
		}
		plan.inputs = append(plan.inputs, decl.inGo.inputs(v, plan.params.Elem())...)
	}
	plan.Values = append(plan.Values, Value{decl.name, v.term.String(), v.origin})
	return nil
}

// planElements plans a family, sharing a plan wherever elements are alike.
func (f *family) planElements(into *Plan) error {
	type shared struct {
		plan  *Plan
		until int
	}
	byGateSizes := map[string]shared{}
	var sizes []int
	var key []byte
	for i := 0; i < f.count; {
		run := f.runOf(i)
		until := max(min(run.sameUntil, f.count), i+1)
		if run.typ == nil {
			i = until
			continue
		}
		if sizes, key = sizes[:0], key[:0]; f.ports == nil {
			sizes = append(sizes, run.gateSizes...)
		} else {
			sizes, until = f.portsOf(i).appendSizes(sizes), i+1
		}
		for _, size := range sizes {
			key = append(strconv.AppendInt(key, int64(size), 10), ' ')
		}
		same := byGateSizes[string(key)]
		if i >= same.until {
			in, err := f.newElement(i)
			if err != nil {
				return err
			}
			in.gateSizes = slices.Clone(sizes)
			if same.plan, err = in.plan(); err != nil {
				return err
			}
			same.until = max(in.sameUntil, i+1)
			byGateSizes[string(key)] = same
		}
		until = min(until, same.until)
		if err := into.add(f, i, until-i, same.plan); err != nil {
			return err
		}
		i = until
	}
	return nil
}

func (p *Plan) add(f *family, first, count int, plan *Plan) (err error) {
	if p.size, err = p.size.plus(count, plan.size); err != nil {
		return f.sizeOrigin().Errorf("%w", err)
	}
	if !f.isVector() {
		first = kernel.Scalar
	}
	if last := len(p.Parts) - 1; last >= 0 && p.Parts[last].Plan == plan && p.Parts[last].First+p.Parts[last].Count == first {
		p.Parts[last].Count += count
	} else {
		p.Parts = append(p.Parts, Part{f.name, first, count, plan})
	}
	return nil
}
